// Places casters' vertices, and counts what is drawn.
#include "../../shaders/addresses.glsl"
#include "caster_records.glsl"

void count_drawn(Totals totals, uint casters, uint triangles) {
    atomicAdd(totals.at[0].casters, casters);
    if (atomicAdd(totals.at[0].triangles_low, triangles) > ~triangles) {
        atomicAdd(totals.at[0].triangles_high, 1u);
    }
}

// Where a caster is from a view's anchor. Each position is a pair of floats, so this is exact far
// from zero and does not depend on the host's origin, which would disturb cached depth.
vec3 from_anchor(vec3 high, vec3 low, vec3 anchor_high, vec3 anchor_low) {
    precise vec3 offset = (high - anchor_high) + (low - anchor_low);
    return offset;
}

vec3 load3(Floats floats, uint first) {
    return vec3(floats.at[first], floats.at[first + 1u], floats.at[first + 2u]);
}

vec3 mesh_position(CasterRecord caster, uvec2 arena, uint vertex) {
    Floats positions = Floats(caster.posed != uvec2(0u) ? caster.posed : arena);
    return load3(positions, caster.positions + vertex * (caster.flags >> 16));
}

mat3 linear_part(CasterRecord caster) {
    return transpose(mat3(caster.rows[0].xyz, caster.rows[1].xyz, caster.rows[2].xyz));
}

vec3 position_high(CasterRecord caster) {
    return vec3(caster.rows[0].w, caster.rows[1].w, caster.rows[2].w);
}

// The same to the last bit wherever it is called, so that a vertex always lands on the same texels.
float exact_dot(vec3 a, vec3 b, float start) {
    precise float sum = fma(a.x, b.x, fma(a.y, b.y, fma(a.z, b.z, start)));
    return sum;
}

// From the mesh's space to the world's axes about an anchor.
vec3 place_point(CasterRecord caster, vec3 point, vec3 anchor_high, vec3 anchor_low) {
    vec3 local = point - caster.centre;
    vec3 offset = from_anchor(position_high(caster), caster.position_low, anchor_high, anchor_low);
    precise vec3 placed = offset + vec3(exact_dot(caster.rows[0].xyz, local, 0.0),
                                        exact_dot(caster.rows[1].xyz, local, 0.0),
                                        exact_dot(caster.rows[2].xyz, local, 0.0));
    return placed;
}

// Half the sides of the axis-aligned box around a transformed one.
vec3 reach_of(mat3 linear, vec3 half_size) {
    return mat3(abs(linear[0]), abs(linear[1]), abs(linear[2])) * half_size;
}
