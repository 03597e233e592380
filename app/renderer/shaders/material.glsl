// Set 1: one glTF material. Mirrors materials.cpp.

const uint kBaseColor = 0u, kMetallicRoughness = 1u, kNormal = 2u, kOcclusion = 3u, kEmissive = 4u;
const uint kTransmission = 5u, kCutOut = 6u, kSeeThrough = 7u, kVast = 8u;

// A bit for each of the above, so that a pipeline holds only the maps that it reads.
layout(constant_id = 0) const uint kFeatures = 0u;
#define HAS(feature) ((kFeatures & (1u << (feature))) != 0u)

layout(set = 1, binding = 0) uniform MaterialBlock {
    vec4 base_color;
    vec3 emissive;
    float alpha_cutoff;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    vec4 uv_rows[12];  // two for each map: a row of its transform, then its UV set
    bool unlit;
    int index;
    float transmission;
    bool blended;
    bool double_sided;
} material;

layout(set = 1, binding = 1) uniform sampler2D base_color_map;
layout(set = 1, binding = 2) uniform sampler2D metallic_roughness_map;
layout(set = 1, binding = 3) uniform sampler2D normal_map;
layout(set = 1, binding = 4) uniform sampler2D occlusion_map;
layout(set = 1, binding = 5) uniform sampler2D emissive_map;
layout(set = 1, binding = 6) uniform sampler2D transmission_map;

layout(location = 0) in vec4 vertex_uvs;
layout(location = 1) in vec4 vertex_color;

vec2 map_uv(uint map) {
    vec4 u = material.uv_rows[2u * map];
    vec4 v = material.uv_rows[2u * map + 1u];
    vec3 uv = vec3(u.w == 0.0 ? vertex_uvs.xy : vertex_uvs.zw, 1.0);
    return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}

// Alpha is the share of the pixel that the surface covers.
vec4 base_color() {
    vec4 color = material.base_color * vertex_color;
    if (HAS(kBaseColor)) color *= texture(base_color_map, map_uv(kBaseColor));
    return clamp(vec4(color.rgb, material.blended ? color.a : 1.0), 0.0, 1.0);
}

float transmission() {
    if (!HAS(kSeeThrough)) return 0.0;
    return material.transmission * (HAS(kTransmission) ? texture(transmission_map, map_uv(kTransmission)).r : 1.0);
}

// What is left of the light that crosses the surface.
vec3 transmittance() {
    vec4 color = base_color();
    return 1.0 - color.a + color.a * transmission() * color.rgb;
}

// Tested at the top level, so that foliage neither thins with distance nor leaves its shadow.
bool cut_away() {
    if (!HAS(kCutOut)) return false;
    float alpha = material.base_color.a * vertex_color.a;
    if (HAS(kBaseColor)) alpha *= textureLod(base_color_map, map_uv(kBaseColor), 0.0).a;
    return alpha < material.alpha_cutoff;
}
