#version 460
// The atlas or the pool. Each view spends its depth range differently, so relief and outlines,
// which need no scale, show more than depth itself.
#define SHADOWS_GNOMON
#include "debug_target.glsl"

float depth_at(vec2 pixel) {
    return gnomon_debug_depth(clamp((pixel - debug.corner.xy) / debug.size.xy, 0.0, 0.99999));
}

vec3 debug_color(ivec2 texel, vec4 shown) {
    vec2 pixel = vec2(texel) + 0.5;
    if (clamp(pixel, debug.corner.xy, debug.corner.xy + debug.size.xy) != pixel) return vec3(0.04);
    float depth = depth_at(pixel);
    if (!(depth > 0.0)) return vec3(0.10, 0.11, 0.14);
    vec2 reach = vec2(max(debug.size.z, 1.0), 0.0);  // pixels to a neighbouring texel
    vec2 before = depth - vec2(depth_at(pixel - reach.xy), depth_at(pixel - reach.yx));
    vec2 after = vec2(depth_at(pixel + reach.xy), depth_at(pixel + reach.yx)) - depth;
    vec2 slope = mix(after, before, lessThan(abs(before), abs(after)));
    float steepness = length(slope) + 1e-4 * depth;
    float outline = smoothstep(4.0, 24.0, length(max(after - before, 0.0)) / steepness);
    float relief = dot(slope / steepness, vec2(0.6, 0.8));
    return vec3((0.3 + 0.5 * pow(min(depth, 1.0), 0.4) + 0.14 * relief) * (1.0 - 0.6 * outline));
}
