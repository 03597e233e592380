// Runs a light's filter at a site.

float gnomon_lighten(uint light, float lit) {
    vec4 options = gnomon_data(light + GNOMON_LIGHT_FILTER);
    return max(mix(options.y, 1.0, lit), options.z);
}

// The code of filters that are not `possible` folds away.
float gnomon_filter(GnomonSite given, GnomonReceiver receiver, uint possible) {
    GnomonSite site = given;
    vec4 options = gnomon_data(site.light + GNOMON_LIGHT_FILTER);
    uint kind = uint(options.x) & possible;
    // An exponential map holds no depths to settle on.
    if (site.automatic && kind != GNOMON_ESM) {
        site = gnomon_settle(site, receiver);
    }
    float lit = 1.0;
    GnomonQuad here = gnomon_quad(site, vec2(0.0));
    bool narrow = false;
    if ((GNOMON_FILTERS & GNOMON_PCF) != 0u && kind == GNOMON_PCF) {
        lit = gnomon_pcf(site, gnomon_compare_quad(site, here));
        narrow = true;
    }
    if ((GNOMON_FILTERS & GNOMON_HARD) != 0u && kind == GNOMON_HARD) {
        lit = gnomon_compare_quad(site, here);
        narrow = true;
    }
    if (narrow && site.automatic && gnomon_may_be_at_crease(site, here, lit)) {
        lit = gnomon_at_crease(site, receiver, here, lit);
    }
    if ((GNOMON_FILTERS & GNOMON_PCF) != 0u && GNOMON_SOFT_LIGHTS && kind == GNOMON_PCF &&
        gnomon_data(site.light + GNOMON_LIGHT_SIZE).x > 0.0) {
        lit = gnomon_soft(site, receiver, lit);
    }
    if ((GNOMON_FILTERS & GNOMON_SQUARE) != 0u && kind == GNOMON_SQUARE) {
        lit = gnomon_square(site);
    }
    if ((GNOMON_FILTERS & GNOMON_PCSS) != 0u && kind == GNOMON_PCSS) {
        lit = gnomon_pcss(site, receiver.pixel);
    }
    if ((GNOMON_FILTERS & GNOMON_ESM) != 0u && kind == GNOMON_ESM) {
        lit = gnomon_esm(site);
    }
    lit = gnomon_lighten(site.light, lit);
    if (options.w > 0.0) {
        vec2 from_centre = 2.0 * site.texel / site.rect.zw - 1.0;
        lit = mix(lit, 1.0, smoothstep(1.0 - options.w, 1.0, dot(from_centre, from_centre)));
    }
    return lit;
}
