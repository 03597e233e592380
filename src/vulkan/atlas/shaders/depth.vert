// Pulls a caster's positions, so that one indirect draw serves every mesh.
#version 460
#include "draw_constants.glsl"

#ifdef ALPHA_CUT
#include "../../casters/shaders/alpha_map.glsl"

layout(location = 0) out vec3 cutout;
layout(location = 1) flat out float cutoff;
layout(location = 2) flat out uvec3 map;
#endif

void main() {
    Caster caster = casters.at[gl_InstanceIndex];
    vec3 point = mesh_position(caster, arena, gl_VertexIndex);
    gl_Position = clip_from_anchor * vec4(place_point(caster, point, anchor_high.xyz, anchor_low.xyz), 1.0);
#ifdef ALPHA_CUT
    cutout = cutout_of(caster, arena, gl_VertexIndex);
    cutoff = caster.cutoff;
    map = alpha_map_of(caster, arena);
#endif
}
