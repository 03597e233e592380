// Runs a light's filter at a site.

bool gnomon_uses(uint kind, uint filter_bit) {
    return (GNOMON_FILTERS & filter_bit) != 0u && kind == filter_bit;
}

float gnomon_lighten(uint light, float lit) {
    vec4 options = gnomon_data(light + GNOMON_LIGHT_FILTER);
    return max(mix(options.y, 1.0, lit), options.z);
}

// The code of filters that are not `possible` folds away.
float gnomon_filter(GnomonSite site, vec2 pixel, uint possible) {
    vec4 options = gnomon_data(site.light + GNOMON_LIGHT_FILTER);
    uint kind = uint(options.x) & possible;
    float lit = 1.0;
    if (gnomon_uses(kind, GNOMON_PCF)) {
        lit = gnomon_pcf(site);
        if (GNOMON_SOFT_LIGHTS && gnomon_data(site.light + GNOMON_LIGHT_SIZE).x > 0.0) {
            lit = gnomon_soft(site, pixel, lit);
        }
    }
    if (gnomon_uses(kind, GNOMON_HARD)) {
        lit = gnomon_compare(site, vec2(0.0, 0.0));
    }
    if (gnomon_uses(kind, GNOMON_SQUARE)) {
        lit = gnomon_square(site);
    }
    if (gnomon_uses(kind, GNOMON_PCSS)) {
        lit = gnomon_pcss(site, pixel);
    }
    if (gnomon_uses(kind, GNOMON_ESM)) {
        lit = gnomon_esm(site);
    }
    lit = gnomon_lighten(site.light, lit);
    if (options.w > 0.0) {
        vec2 from_centre = 2.0 * (site.texel - site.rect.xy) / site.rect.zw - 1.0;
        lit = mix(lit, 1.0, smoothstep(1.0 - options.w, 1.0, dot(from_centre, from_centre)));
    }
    return lit;
}
