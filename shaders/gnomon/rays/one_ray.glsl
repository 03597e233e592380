// Whether a quad blocks one ray.
//
// The ray's line passes an edge on one side or the other by the sign of a triple product, and that
// product is the weight of the corner opposite. Each edge is moved outwards by what rounding could
// do. Neighbours then overlap, so no ray slips through a shared edge, a T-junction, or the seam
// between two casters.

// `products` are of the edges opposite corners 0, 1 and 2, and `margins` are their rounding.
bool gnomon_is_inside(vec3 products, vec3 margins) {
    return gnomon_least(products * (products.x + products.y + products.z < 0.0 ? -1.0 : 1.0) + margins) > 0.0;
}

bool gnomon_quad_blocks(GnomonBundle ray, GnomonContact contact, GnomonSpace space, uint instance, uint quad, uint flags) {
    GnomonCorners corners = gnomon_corners_of(quad, vec3(0.0));
    vec3 first = corners.first - space.start;
    vec3 diagonal = corners.third - corners.first;
    vec3 to_second = corners.second - corners.first;
    vec3 to_fourth = corners.fourth - corners.first;
    vec3 past_second = corners.second - corners.third;
    vec3 past_fourth = corners.fourth - corners.third;
    vec3 moment = cross(space.unit, first);
    vec3 far_moment = moment + cross(space.unit, diagonal);

    vec3 reach = abs(first) + 0.5 * abs(space.start) + max(abs(diagonal), max(abs(to_second), abs(to_fourth)));
    vec3 size = abs(space.unit) * GNOMON_ULPS;
    vec3 slop = size.yzx * reach.zxy + size.zxy * reach.yzx - contact.erosion / space.scale;
    float shared_product = dot(moment, diagonal);
    float shared_margin = dot(slop, abs(diagonal));
    vec3 weights = vec3(dot(far_moment, past_second), shared_product, -dot(moment, to_second));
    vec3 other = vec3(dot(far_moment, past_fourth), -dot(moment, to_fourth), shared_product);

    // Threads stay together for the rest, whichever triangle each has met.
    uint met = (gnomon_is_inside(weights, vec3(dot(slop, abs(past_second)), shared_margin, dot(slop, abs(to_second)))) ? 1u : 0u) |
               (gnomon_is_inside(other, vec3(dot(slop, abs(past_fourth)), dot(slop, abs(to_fourth)), shared_margin)) ? 2u : 0u);
    bool blocks = false;
    if (met != 0u) {
        vec3 along = gnomon_depth_axis(space);
        vec4 depths = dot(along, first) + vec4(0.0, dot(along, to_second), dot(along, diagonal), dot(along, to_fourth));
        GnomonTriangle triangle = GnomonTriangle(instance, 2u * quad + (met == 2u ? 1u : 0u));
        while (met != 0u && !blocks) {
            met &= met - 1u;
            vec3 shares = gnomon_shares(abs(gnomon_is_second(triangle) ? other : weights) + 1e-37);
            float depth = dot(shares, gnomon_at_corners(triangle, depths));
            blocks = depth > 0.0 && depth < ray.far;
            if (blocks && (flags & GNOMON_IS_CUT_OUT) != 0u) {
                GnomonMaterial material = gnomon_material_of(triangle);
                blocks = gnomon_alpha_at(material, shares) >= material.cutoff;
            }
            if (blocks && gnomon_is_doubtful(ray, contact, flags, depth)) {
                blocks = !gnomon_is_excused(GNOMON_ONE_RAY, ray, contact, triangle, space.start);
            }
            triangle.index++;
        }
    }
    return blocks;
}
