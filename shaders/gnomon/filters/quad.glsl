// The four texels around a place in a map.
struct GnomonQuad {
    vec4 depths;  // in the order of a gather: (0, 1), (1, 1), (1, 0), (0, 0)
    vec2 share;   // the place, from texel (0, 0) towards texel (1, 1)
    vec2 first;   // the centre of texel (0, 0), from the receiver
};

// The depth of a texel in which nothing was drawn.
const float GNOMON_EMPTY = -1e30;

float gnomon_blend_quad(vec4 values, vec2 share) {
    vec2 rows = values.wx + (values.zy - values.wx) * share.x;
    return rows.x + (rows.y - rows.x) * share.y;
}

// The depths at a quad's texels of the plane that has this depth at the receiver.
vec4 gnomon_plane_at(GnomonQuad quad, float depth, vec2 slope) {
    return depth + dot(slope, quad.first) + vec4(slope.y, slope.x + slope.y, slope.x, 0.0);
}

float gnomon_least_depth(GnomonQuad quad) {
    return min(min(quad.depths.x, quad.depths.y), min(quad.depths.z, quad.depths.w));
}

// The plane that best fits a quad. xy: its slope; z: its depth at the receiver.
vec3 gnomon_fit_plane(GnomonQuad quad) {
    vec4 rises = quad.depths - quad.depths.w;
    vec2 slope = 0.5 * vec2(rises.y + rises.z - rises.x, rises.x + rises.y - rises.z);
    return vec3(slope, quad.depths.w + 0.25 * (rises.x + rises.y + rises.z) - dot(slope, quad.first + 0.5));
}
