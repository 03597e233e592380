// Cuts a caster by its alpha map.
#version 460
#include "draw_constants.glsl"
#include "../../casters/shaders/alpha_map.glsl"

layout(location = 0) in vec3 cutout;
layout(location = 1) flat in float cutoff;
layout(location = 2) flat in uvec3 map;

void main() {
    if (alpha_at(arena, map, cutout) < cutoff) {
        discard;
    }
}
