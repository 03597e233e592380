// Poses and places a vertex. Every pass uses it, so all agree on where a surface is.
layout(location = 0) uniform mat4 clip_from_world;
layout(location = 1) uniform uint object;

layout(location = 0) in vec4 position_and_weight;
layout(location = 1) in vec3 rest_normal;

out vec3 position;
out vec3 shading_normal;
flat out vec3 albedo;

void main() {
    vec3 rest = position_and_weight.xyz;
    float weight = position_and_weight.w;
    mat4 model = world.objects[object].model;
    if (world.objects[object].motion == kSkinned) {
        model *= (1.0 - weight) * world.joints[0] + weight * world.joints[1];
    } else if (world.objects[object].motion == kDisplaced) {
        rest = displaced(rest, weight, world.time);
    }
    position = (model * vec4(rest, 1.0)).xyz;
    shading_normal = mat3(model) * rest_normal;
    albedo = world.objects[object].colour;
    gl_Position = clip_from_world * vec4(position, 1.0);
}
