// Receivers of the baseline: a normal offset, then 5x5 PCF. Mirrors classic_shadows.cpp.

struct ClassicView {
    mat4 clip_from_origin;
    float texel;      // metres; for a lamp, at a distance of 1
    float far_depth;  // suns: the view depth at which the next cascade takes over
    float layer;      // negative: not drawn
    uint cube;
};

layout(set = 2, binding = 0, std430) readonly buffer ClassicBlock { ClassicView classic_views[]; };
layout(set = 2, binding = 1) uniform sampler2DArrayShadow sun_maps;
layout(set = 2, binding = 2) uniform sampler2DArrayShadow lamp_maps;
layout(set = 2, binding = 3) uniform sampler2DArrayShadow more_lamp_maps;
const float kLampLayers = 448.0;

// A 5x5 tent from nine bilinear comparisons (Castano 2013).
float classic_pcf(sampler2DArrayShadow maps, vec3 point, float layer) {
    vec2 size = vec2(textureSize(maps, 0).xy);
    vec2 texel = point.xy * size + 0.5;
    vec2 s = fract(texel);
    vec2 centre = floor(texel) - 0.5;
    vec2 weights[3] = {4.0 - 3.0 * s, vec2(7.0), 1.0 + 3.0 * s};
    vec2 offsets[3] = {(3.0 - 2.0 * s) / weights[0] - 2.0, (3.0 + s) / 7.0, s / weights[2] + 2.0};
    float sum = 0.0;
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
            vec2 uv = (centre + vec2(offsets[x].x, offsets[y].y)) / size;
            sum += weights[x].x * weights[y].y * texture(maps, vec4(uv, layer, point.z));
        }
    }
    return sum / 144.0;
}

uint classic_view_index(Light light, vec3 position) {
    uint index = light.shadow;
    if (light.type == kSun) {
        float depth = dot(position, frame.forward);
        for (uint i = 0u; i < 3u; ++i) index += uint(depth > classic_views[light.shadow + i].far_depth);
    } else if (classic_views[index].cube != 0u) {
        vec3 offset = position - light.position;
        vec3 size = abs(offset);
        int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
        index += 2u * uint(axis) + uint(offset[axis] < 0.0);
    }
    return index;
}

float classic_visibility(Light light, vec3 position, vec3 normal) {
    ClassicView view = classic_views[classic_view_index(light, position)];
    if (view.layer < 0.0) return 1.0;
    float texel = view.texel * (view.clip_from_origin * vec4(position, 1.0)).w;
    vec3 to_light = light.type == kSun ? -light.direction : normalize(light.position - position);
    float sine = length(cross(normal, to_light));
    vec3 lifted = position + (normal * (1.5 * sine) + to_light * 0.75) * texel;
    vec4 clip = view.clip_from_origin * vec4(lifted, 1.0);
    if (any(greaterThanEqual(abs(clip.xy), clip.ww))) return 1.0;
    vec3 point = vec3(clip.xy / clip.w * 0.5 + 0.5, max(clip.z / clip.w, 0.0));
    if (light.type == kSun) return classic_pcf(sun_maps, point, view.layer);
    return view.layer < kLampLayers ? classic_pcf(lamp_maps, point, view.layer)
                                    : classic_pcf(more_lamp_maps, point, view.layer - kLampLayers);
}
