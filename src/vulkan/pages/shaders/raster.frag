// The pool is no depth attachment, since compute shaders write it too.
#version 460
#include "kernel.glsl"
#include "clusters.glsl"
#include "page_view.glsl"
#include "triangle.glsl"
#include "cut.glsl"

layout(location = 0) in vec4 cutout;
layout(location = 1) flat in float cutoff;
layout(location = 2) flat in uvec3 map;
layout(location = 3) flat in vec3 plane;
layout(location = 4) flat in vec2 limits;
layout(location = 5) flat in ivec2 corner;
layout(location = 6) flat in ivec4 rect;
layout(location = 7) in vec3 inside;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy) - corner;
    if (clamp(texel, rect.xy, rect.zw) == texel && all(greaterThanEqual(inside, vec3(0.0))) &&
        !is_cut_away(map, cutoff, cutout)) {
        imageAtomicMax(pool, corner + texel, stored_depth(plane, limits, vec2(texel)));
    }
}
