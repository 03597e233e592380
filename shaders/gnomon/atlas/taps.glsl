// Reads the atlas.

// Every read goes through this, so that no filter sees a neighbouring tile.
vec2 gnomon_confine(vec4 rect, vec2 texel) {
    return clamp(texel, vec2(0.5, 0.5), rect.zw - 0.51);
}

// As gnomon_quad, but an empty texel holds 0.
GnomonQuad gnomon_atlas_quad(vec4 rect, vec2 texel, vec2 offset) {
    vec2 place = gnomon_confine(rect, texel + offset) - 0.5;
    vec2 corner = floor(place);
    GnomonQuad quad;
#ifdef GNOMON_NO_GATHER
    ivec2 low = ivec2(rect.xy + corner);
    quad.depths = vec4(gnomon_load(low + ivec2(0, 1)), gnomon_load(low + 1),
                       gnomon_load(low + ivec2(1, 0)), gnomon_load(low));
#else
    quad.depths = gnomon_gather((rect.xy + corner + 1.0) * gnomon_data(GNOMON_HEAD).zw);
#endif
    quad.share = place - corner;
    quad.first = corner + 0.5 - texel;
    return quad;
}

// As gnomon_texel.
vec3 gnomon_atlas_texel(GnomonSite site, vec2 offset) {
    vec2 texel = floor(gnomon_confine(site.rect, site.texel + offset));
    float depth = gnomon_load(ivec2(site.rect.xy + texel));
    return vec3(texel + 0.5 - site.texel, depth > 0.0 ? depth : GNOMON_EMPTY);
}

// As gnomon_room.
float gnomon_atlas_room(GnomonSite site, vec2 way) {
    vec2 ahead = site.rect.zw * step(0.0, way) - site.texel;
    vec2 steps = abs(ahead) / max(abs(way), 1e-20);
    return min(steps.x, steps.y);
}
