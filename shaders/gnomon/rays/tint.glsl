// What a translucent triangle does to one ray. Crossing an edge must count once, not twice or never,
// so these edges are exact, unlike those of opaque triangles.

// Twice the area that an edge sweeps round the ray. Its neighbour gets exactly the negative, since
// both work it out with the ends in one order, and it is never zero.
float gnomon_swept_area(vec2 from, vec2 to) {
    bool forward = from.x < to.x || (from.x == to.x && from.y < to.y);
    vec2 low = forward ? from : to;
    vec2 along = (forward ? to : from) - low;
    float area = low.x * along.y - low.y * along.x;
    area = area == 0.0 ? 1e-36 : area;
    return forward ? area : -area;
}

vec3 gnomon_tint_of_triangle(GnomonBundle ray, GnomonContact contact, GnomonSpace space, GnomonTriangle triangle) {
    GnomonPoints points = gnomon_points_of(triangle, space.start);
    vec3 aside = gnomon_square_to(space.unit) * space.scale;
    vec3 x = gnomon_heights_of(points, aside);
    vec3 y = gnomon_heights_of(points, cross(space.unit, aside));
    vec2 p = vec2(x.x, y.x);
    vec2 q = vec2(x.y, y.y);
    vec2 r = vec2(x.z, y.z);
    vec3 weights = vec3(gnomon_swept_area(q, r), gnomon_swept_area(r, p), gnomon_swept_area(p, q));
    bool inside = gnomon_least(weights) > 0.0 || gnomon_largest(weights) < 0.0;
    weights = gnomon_shares(weights);
    float depth = dot(weights, gnomon_heights_of(points, gnomon_depth_axis(space)));
    vec3 tint = vec3(1.0);
    if (inside && depth > 0.0 && depth < ray.far) {
        if (!gnomon_is_excused(GNOMON_ONE_RAY, ray, contact, triangle, space.start)) {
            tint = gnomon_tint_at(triangle, weights);
        }
    }
    return tint;
}
