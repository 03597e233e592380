// Pulls a caster's positions, so that one indirect draw serves every mesh.
#version 460
#include "draw_constants.glsl"

#ifdef ALPHA_CUT
#include "../../casters/shaders/alpha_map.glsl"

layout(location = 0) out vec3 cutout;
layout(location = 1) flat out float cutoff;
layout(location = 2) flat out uvec3 map;
layout(location = 3) out vec3 color;
#endif

void main() {
    CasterRecord caster = draw.casters.at[gl_InstanceIndex];
    vec3 point = mesh_position(caster, draw.arena, gl_VertexIndex);
    gl_Position = draw.clip_from_anchor * vec4(place_point(caster, point, draw.anchor_high.xyz, draw.anchor_low.xyz), 1.0);
#ifdef ALPHA_CUT
    cutout = cutout_of(caster, draw.arena, gl_VertexIndex);
    cutoff = caster.cutoff;
    map = alpha_map_of(caster, draw.arena);
    color = map.z == kNone ? tint_color_of(draw.arena, map.x, gl_VertexIndex) : vec3(1.0);
#endif
}
