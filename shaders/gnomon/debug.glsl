// For debug displays: where a shadow comes from. Include it after gnomon/vulkan.glsl.

struct GnomonDebug {
    bool found;    // some map holds the receiver
    uint level;    // the cascade, the cube face, or a number that grows with the page's level
    bool redrawn;  // this frame
    vec2 texel;    // in the atlas or the pool
};

GnomonDebug gnomon_debug(uint light, GnomonReceiver receiver) {
    vec4 entry = light < uint(gnomon_data(GNOMON_HEAD).y) ? gnomon_data(GNOMON_LIGHTS + light) : vec4(0.0);
    if (entry.z != 0.0) {
        GnomonSite site = gnomon_page_site(uint(entry.z), receiver);
        bool redrawn = (gnomon_page_find(site.light, site.page).y & GNOMON_PAGE_REDRAWN) != 0u;
        return GnomonDebug(site.inside, uint(site.page.level + 128), redrawn, site.rect.xy + site.texel + 1.0);
    }
    if (entry.x != 0.0) {
        GnomonPatch seen = gnomon_patch(receiver);
        GnomonViews views = gnomon_views(uint(entry.x), receiver, seen);
        for (uint view = views.next; view < views.end; view += GNOMON_VIEW_ROWS) {
            GnomonSite site = gnomon_site(uint(entry.x), view, 1.0, receiver, seen);
            vec4 drawn = gnomon_data(view + GNOMON_VIEW_REDRAWN);
            if (site.inside) {
                vec2 texel = site.rect.xy + site.texel;
                bool redrawn = clamp(texel, drawn.xy, drawn.xy + drawn.zw) == texel;
                return GnomonDebug(true, (view - views.first) / GNOMON_VIEW_ROWS, redrawn, texel);
            }
        }
    }
    return GnomonDebug(false, 0u, false, vec2(0.0));
}

// The pool if the back end has one, and otherwise the atlas: 0 where empty, and up to 1 towards the
// light.
float gnomon_debug_depth(vec2 uv) {
    if (gnomon_data(GNOMON_FRAME).w == 0.0) {
        return textureLod(gnomon_atlas, uv, 0.0).x;
    }
    float depth = intBitsToFloat(gnomon_page_order(textureLod(gnomon_pool, uv, 0.0)).x);
    return depth <= GNOMON_PAGE_EMPTY || depth == 0.0 ? 0.0 : 0.55 + 0.45 * tanh(0.3 * asinh(4.0 * depth));
}
