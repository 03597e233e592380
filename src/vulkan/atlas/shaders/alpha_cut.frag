// Cuts a caster by its alpha map.
#version 460
#include "draw_constants.glsl"
#include "../../casters/shaders/alpha_map.glsl"

layout(location = 0) in vec3 cutout;
layout(location = 1) flat in float cutoff;
layout(location = 2) flat in uvec3 map;
layout(location = 3) in vec3 color;

void main() {
    float alpha = map.z == kNone ? tint_blocks(draw.arena, map.x, cutout, color) : alpha_at(draw.arena, map, cutout);
    if (alpha < cutoff) {
        discard;
    }
}
