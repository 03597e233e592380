// Exponential shadow maps (Annen et al. 2008). blur.glsl makes what this reads.

// The kernel row holds the blur's scale, and whether the form is receive-only.
float gnomon_esm(GnomonSite site) {
    vec4 kernel = gnomon_data(site.light + GNOMON_LIGHT_KERNEL);
    float exponent = gnomon_data(site.view + GNOMON_VIEW_SPLIT).w;
    // The share of the way from the light to the map's far end.
    float z = 1.0 - site.depth;
    if (site.perspective) {
        float offset = gnomon_data(site.view + GNOMON_VIEW_SCALE).z;
        z = offset / (offset - site.depth);
    }
    GnomonQuad quad = gnomon_atlas_quad(vec4(site.rect.xy, site.rect.zw / kernel.x), vec2(0.0, 0.0), site.texel / kernel.x);
    float lit = kernel.y != 0.0 ? 1.0 - exp(exponent * z) * gnomon_blend_quad(quad.depths, quad.share)
                                : gnomon_blend_quad(exp(min(exponent * (quad.depths - z), 80.0)), quad.share);
    return clamp(lit, 0.0, 1.0);
}
