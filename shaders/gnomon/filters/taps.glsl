// How filters read a map, of either kind. Offsets are in texels from the receiver.

GnomonQuad gnomon_quad(GnomonSite site, vec2 offset) {
#ifdef GNOMON_PAGES
    if (site.paged) {
        return gnomon_page_quad(site, offset);
    }
#endif
    GnomonQuad quad = gnomon_atlas_quad(site.rect, site.texel, offset);
    // Or an empty texel would block a plane that dips past the far end.
    quad.depths = mix(vec4(GNOMON_EMPTY), quad.depths, greaterThan(quad.depths, vec4(0.0)));
    return quad;
}

// One texel, which may be far away. xy: the offset of its centre; z: its depth.
vec3 gnomon_texel(GnomonSite site, vec2 offset) {
#ifdef GNOMON_PAGES
    if (site.paged) {
        return gnomon_page_texel(site, offset);
    }
#endif
    return gnomon_atlas_texel(site, offset);
}

// The greatest multiple of an offset at which gnomon_texel has an answer.
float gnomon_room(GnomonSite site, vec2 way) {
#ifdef GNOMON_PAGES
    if (site.paged) {
        return gnomon_page_room(site, way);
    }
#endif
    return gnomon_atlas_room(site, way);
}

// A bilinear comparison: the lit share of four texels.
float gnomon_compare(GnomonSite site, vec2 offset) {
    GnomonQuad quad = gnomon_quad(site, offset);
    return gnomon_blend_quad(step(quad.depths, gnomon_plane_at(quad, site.depth, site.slope)), quad.share);
}

// How much nearer the light than the receiver one texel is, if it blocks it; otherwise 0.
float gnomon_gap(GnomonSite site, vec2 offset) {
    vec3 texel = gnomon_texel(site, offset);
    float gap = texel.z - site.depth;
    return gap > dot(site.slope, texel.xy) ? max(gap, 0.0) : 0.0;
}

// The penumbra's radius in texels, along each axis, for each unit of gap. For a sun that is
// gap x tan(angular radius). For a sphere it is R x (1 / blocker - 1 / receiver) in tangents, and
// depth is linear in 1 / distance, so one factor serves both.
vec2 gnomon_spread(GnomonSite site) {
    vec4 scale = gnomon_data(site.view + GNOMON_VIEW_SCALE);
    return gnomon_data(site.light + GNOMON_LIGHT_SIZE).x * site.zoom * scale.xy / abs(scale.w);
}
