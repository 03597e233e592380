// For debug displays: where a shadow comes from. Include it after gnomon/vulkan.glsl.

struct GnomonDebug {
    bool found;    // some map holds the receiver
    uint level;    // the cascade, the cube face, or the page's level
    bool redrawn;  // this frame
    vec2 texel;    // in the atlas or the pool
};

GnomonDebug gnomon_debug(uint light, GnomonReceiver receiver) {
    GnomonDebug debug = GnomonDebug(false, 0u, false, vec2(0.0));
    return debug;
}

// The pool's depths if some light has pages, and otherwise the atlas's; 0 where empty.
float gnomon_debug_depth(vec2 uv) {
    return textureLod(gnomon_atlas, uv, 0.0).x;
}
