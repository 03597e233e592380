// How filters read a map, of either kind. Offsets are in texels from the receiver.

// As gnomon_atlas_quad, but marking empty texels, which would block a plane that dips past the far end.
GnomonQuad gnomon_marked_quad(GnomonSite site, vec2 offset) {
    GnomonQuad quad = gnomon_atlas_quad(site.rect, site.texel, offset);
    quad.depths = mix(vec4(GNOMON_EMPTY), quad.depths, greaterThan(quad.depths, vec4(0.0)));
    return quad;
}

GnomonQuad gnomon_quad(GnomonSite site, vec2 offset) {
#ifdef GNOMON_PAGES
    return site.paged ? gnomon_page_quad(site, offset) : gnomon_marked_quad(site, offset);
#else
    return gnomon_marked_quad(site, offset);
#endif
}

// One texel, which may be far away. xy: the offset of its centre; z: its depth.
vec3 gnomon_texel(GnomonSite site, vec2 offset) {
#ifdef GNOMON_PAGES
    return site.paged ? gnomon_page_texel(site, offset) : gnomon_atlas_texel(site, offset);
#else
    return gnomon_atlas_texel(site, offset);
#endif
}

// The greatest multiple of an offset at which gnomon_texel has an answer.
float gnomon_room(GnomonSite site, vec2 way) {
#ifdef GNOMON_PAGES
    return site.paged ? gnomon_page_room(site, way) : gnomon_atlas_room(site, way);
#else
    return gnomon_atlas_room(site, way);
#endif
}

// A bilinear comparison: the lit share of four texels.
float gnomon_compare_quad(GnomonSite site, GnomonQuad quad) {
    return gnomon_blend_quad(step(quad.depths, gnomon_plane_at(quad, site.depth, site.slope)), quad.share);
}

float gnomon_compare(GnomonSite site, vec2 offset) {
    return gnomon_compare_quad(site, gnomon_quad(site, offset));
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
