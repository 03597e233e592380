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

// A far corner is rounded, here and by the camera, by a share of its distance, and that moves its whole
// triangle. So it sinks by as much, and a vast ground needs no bias, which would spoil small shadows.
vec4 project_sunk(CasterRecord caster, vec3 placed) {
    mat4 rows = transpose(draw.clip_from_anchor);
    vec3 sizes = abs(placed);
    float rounding = 2.5e-7 * max(max(sizes.x, sizes.y), sizes.z);
    if (rows[3].w != 0.0) {
        // Along a sun's rays, which keeps every outline; and farther, since they may graze. A
        // trifling share of the depth range is left to the bias, so that a manual one stays exact.
        vec4 clip = draw.clip_from_anchor * vec4(placed, 1.0);
        clip.z -= max(8.0 * rounding * dot(abs(rows[2].xyz), vec3(1.0)) - 1e-5, 0.0);
        return clip;
    }
    // From a lamp, across the caster's thinnest side. What is rounded by less than the near plane's
    // distance stays, so that neighbours meet exactly.
    float sink = 2.0 * rounding - abs(rows[2].w);
    if (sink > 0.0) {
        mat3 linear = linear_part(caster);
        vec3 h = caster.half_size;
        int thin = h.x <= min(h.y, h.z) ? 0 : h.y <= h.z ? 1 : 2;
        vec3 normal = cross(thin == 0 ? linear[1] : linear[0], thin == 2 ? linear[1] : linear[2]);
        normal /= max(max(abs(normal.x), abs(normal.y)), max(abs(normal.z), 1e-37));
        vec3 centre = place_point(caster, caster.centre, draw.anchor_high.xyz, draw.anchor_low.xyz);
        placed += sink * sign(dot(normal, centre)) * normal;
    }
    return draw.clip_from_anchor * vec4(placed, 1.0);
}

void main() {
    CasterRecord caster = draw.casters.at[gl_InstanceIndex];
    vec3 point = mesh_position(caster, draw.arena, gl_VertexIndex);
    gl_Position = project_sunk(caster, place_point(caster, point, draw.anchor_high.xyz, draw.anchor_low.xyz));
#ifdef ALPHA_CUT
    cutout = cutout_of(caster, draw.arena, gl_VertexIndex);
    cutoff = caster.cutoff;
    map = alpha_map_of(caster, draw.arena);
    color = map.z == kNone ? tint_color_of(draw.arena, map.x, gl_VertexIndex) : vec3(1.0);
#endif
}
