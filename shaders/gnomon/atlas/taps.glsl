// Reads the atlas.

// Every read goes through this, so that no filter sees a neighbouring tile.
vec2 gnomon_confine(vec4 rect, vec2 texel) {
    return clamp(texel, rect.xy + 0.5, rect.xy + rect.zw - 0.51);
}

// The four texels around a place, in the order of a gather, and their bilinear weights.
struct GnomonQuad {
    vec4 depths;
    vec4 weights;
    vec2 first;  // the centre of the one with the lowest coordinates
};

GnomonQuad gnomon_quad(vec4 rect, vec2 texel) {
    vec2 place = gnomon_confine(rect, texel) - 0.5;
    vec2 corner = floor(place);
    vec2 far_share = place - corner;
    vec2 near_share = 1.0 - far_share;
    GnomonQuad quad;
#ifdef GNOMON_NO_GATHER
    ivec2 low = ivec2(corner);
    quad.depths = vec4(gnomon_load(low + ivec2(0, 1)), gnomon_load(low + 1),
                       gnomon_load(low + ivec2(1, 0)), gnomon_load(low));
#else
    quad.depths = gnomon_gather((corner + 1.0) * gnomon_data(GNOMON_HEAD).zw);
#endif
    quad.weights = vec4(near_share.x, far_share.x, far_share.x, near_share.x) *
                   vec4(far_share.y, far_share.y, near_share.y, near_share.y);
    quad.first = corner + 0.5;
    return quad;
}

// As gnomon_compare.
float gnomon_atlas_compare(GnomonSite site, vec2 offset) {
    GnomonQuad quad = gnomon_quad(site.rect, site.texel + offset);
    vec4 plane = site.depth + dot(site.slope, quad.first - site.texel) +
                 vec4(site.slope.y, site.slope.x + site.slope.y, site.slope.x, 0.0);
    // An empty texel holds 0, and must not block a plane that dips past the far end.
    return dot(step(quad.depths, max(plane, vec4(0.0, 0.0, 0.0, 0.0))), quad.weights);
}

// As gnomon_gap.
float gnomon_atlas_gap(GnomonSite site, vec2 offset) {
    vec2 texel = floor(gnomon_confine(site.rect, site.texel + offset));
    float depth = gnomon_load(ivec2(texel));
    float plane = site.depth + dot(site.slope, texel + 0.5 - site.texel);
    if (depth > max(plane, 0.0)) {
        return max(depth - site.depth, 0.0);
    }
    return 0.0;
}
