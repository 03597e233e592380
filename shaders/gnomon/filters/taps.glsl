// The two ways in which filters read a map.

// A bilinear comparison: the lit share of the four texels around an offset from the receiver.
float gnomon_compare(GnomonSite site, vec2 offset) {
#ifdef GNOMON_PAGES
    if (site.paged) {
        return gnomon_page_compare(site, offset);
    }
#endif
    return gnomon_atlas_compare(site, offset);
}

// How much nearer the light than the receiver one texel is, if it blocks it; otherwise 0.
float gnomon_gap(GnomonSite site, vec2 offset) {
#ifdef GNOMON_PAGES
    if (site.paged) {
        return gnomon_page_gap(site, offset);
    }
#endif
    return gnomon_atlas_gap(site, offset);
}

// The penumbra's radius in texels, along each axis, for each unit of gap. For a sun that is
// gap x tan(angular radius). For a sphere it is R x (1 / blocker - 1 / receiver) in tangents, and
// depth is linear in 1 / distance, so one factor serves both.
vec2 gnomon_spread(GnomonSite site) {
    vec4 scale = gnomon_data(site.view + GNOMON_VIEW_SCALE);
    return gnomon_data(site.light + GNOMON_LIGHT_SIZE).x * site.zoom * scale.xy / abs(scale.w);
}
