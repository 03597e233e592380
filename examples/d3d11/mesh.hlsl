// common/scene.h as this host sees it, and the vertex shader of every pass.
struct Light {
    float3 position;
    float range;
    float3 direction;
    float cone_angle;
    float3 colour;
    uint type;
};

struct Object {
    float4x4 model;
    float3 colour;
    uint motion;
    uint mesh;
};

cbuffer World : register(b2) {
    float4x4 joints[2];
    float4 eyes[2];
    Light lights[3];
    float time;
    uint show_visibility;
    Object objects[13];
};

cbuffer Draw : register(b0) {
    float4x4 clip_from_world;
    uint object;
    uint camera;
};

static const uint kSun = 0, kSpot = 1;
static const uint kSkinned = 2, kDisplaced = 3;

struct Surface {
    float4 pixel : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    nointerpolation float3 albedo : COLOR;
};

Surface place(float4 position_and_weight : POSITION, float3 normal : NORMAL) {
    float3 rest = position_and_weight.xyz;
    float weight = position_and_weight.w;
    float4x4 model = objects[object].model;
    if (objects[object].motion == kSkinned) {
        model = mul(model, (1.0 - weight) * joints[0] + weight * joints[1]);
    } else if (objects[object].motion == kDisplaced) {
        rest.z += weight * sin(4.0 * rest.x - 5.0 * time);
    }
    Surface surface;
    surface.position = mul(model, float4(rest, 1.0)).xyz;
    surface.normal = mul((float3x3)model, normal);
    surface.albedo = objects[object].colour;
    surface.pixel = mul(clip_from_world, float4(surface.position, 1.0));
    return surface;
}
