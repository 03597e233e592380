// What a translucent quad does to one ray. Crossing an edge must count once, not twice or never,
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

vec3 gnomon_tint_of_quad(GnomonBundle ray, GnomonContact contact, GnomonSpace space, uint instance, uint quad) {
    GnomonView view = gnomon_view_of(space, quad);
    vec3 tint = vec3(1.0);
    for (uint index = 0u; index < 2u; index++) {
        GnomonTriangle triangle = GnomonTriangle(instance, quad, index == 1u);
        vec3 p = view.first;
        vec3 q = triangle.second ? view.third : view.second;
        vec3 r = triangle.second ? view.fourth : view.third;
        vec3 weights = vec3(gnomon_swept_area(q.xy, r.xy), gnomon_swept_area(r.xy, p.xy), gnomon_swept_area(p.xy, q.xy));
        bool inside = gnomon_least(weights) > 0.0 || gnomon_largest(weights) < 0.0;
        weights = gnomon_shares(weights);
        float depth = dot(weights, vec3(p.z, q.z, r.z));
        if (inside && depth > 0.0 && depth < ray.far) {
            if (!gnomon_is_excused(GNOMON_ONE_RAY, ray, contact, triangle, space.start)) {
                tint *= gnomon_tint_at(triangle, weights);
            }
        }
    }
    return tint;
}
