// Which texels of a triangle its caster's material leaves out.
#include "../../casters/shaders/alpha_map.glsl"

// For each corner, u, v, alpha and 1. A tinted caster has too much to interpolate, so its corners
// hold their own weights, and map.y says where the triangle's indices are.
struct Cut {
    mat3x4 corners;
    uvec3 map;
};

Cut cut_of(CasterRecord caster, Triangle triangle, uint cluster, uint index) {
    Cut cut = Cut(mat3x4(1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1), alpha_map_of(caster, frame.arena));
    if ((caster.flags & kTinted) != 0u) {
        cut.map.y = caster.first_index + 3u * (cluster * kClusterTriangles + index);
    } else if ((caster.flags & kAlphaCut) != 0u) {
        for (int i = 0; i < 3; i++) {
            cut.corners[i].xyz = cutout_of(caster, frame.arena, triangle.vertices[i]);
        }
    }
    return cut;
}

float tinted_alpha(uvec3 map, vec3 weights) {
    vec3 cutout = vec3(0.0);
    vec3 color = vec3(0.0);
    for (uint i = 0u; i < 3u; i++) {
        uint vertex = Words(frame.arena).at[map.y + i];
        cutout += weights[i] * load3(Floats(frame.arena), Words(frame.arena).at[map.x + kTintCutouts] + 3u * vertex);
        color += weights[i] * tint_color_of(frame.arena, map.x, vertex);
    }
    return tint_blocks(frame.arena, map.x, cutout, color);
}

// `sum` is of Cut::corners, by weights of any scale. They vanish only in a sliver, and dividing
// there would make a NaN, with which no comparison can be trusted.
bool is_cut_away(uvec3 map, float cutoff, vec4 sum) {
    vec3 cutout = sum.xyz / max(sum.w, 1e-30);
    return cutoff > 0.0 &&
           (sum.w < 1e-30 || (map.z == kNone ? tinted_alpha(map, cutout) : alpha_at(frame.arena, map, cutout)) < cutoff);
}
