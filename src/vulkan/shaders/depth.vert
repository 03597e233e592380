// Pulls a caster's positions, so that one indirect draw serves every mesh.
#version 460
#include "draw_constants.glsl"

#ifdef ALPHA_CUT
layout(location = 0) out vec3 cutout;  // u, v, alpha
layout(location = 1) flat out float cutoff;
layout(location = 2) flat out uvec3 map;  // first texel word or kNone, packed size, packed modes
#endif

vec3 load3(Floats floats, uint first) {
    return vec3(floats.at[first], floats.at[first + 1u], floats.at[first + 2u]);
}

void main() {
    uint index = gl_InstanceIndex;
    uvec2 posed = casters.at[index].posed;
    Floats positions = Floats(posed != uvec2(0u) ? posed : arena);
    vec3 local = load3(positions, casters.at[index].positions + gl_VertexIndex * casters.at[index].stride) -
                 casters.at[index].centre;
    vec4 rows[3] = casters.at[index].rows;
    // The same caster must land on the same texels in every pipeline.
    precise vec3 position =
        local * mat3(rows[0].xyz, rows[1].xyz, rows[2].xyz) +
        from_anchor(vec3(rows[0].w, rows[1].w, rows[2].w), casters.at[index].position_low,
                    anchor_high.xyz, anchor_low.xyz);
    gl_Position = clip_from_anchor * vec4(position, 1.0);

#ifdef ALPHA_CUT
    cutout = load3(Floats(arena), casters.at[index].cutouts + 3u * gl_VertexIndex);
    cutoff = casters.at[index].cutoff;
    uint header = casters.at[index].alpha_map;
    map = uvec3(kNone, 0u, 0u);
    if (header != kNone) {
        map = uvec3(header + 2u, Words(arena).at[header], Words(arena).at[header + 1u]);
    }
#endif
}
