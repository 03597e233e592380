// Combines the methods that the shader holds.

// As gnomon_transmittance, but never from a mask.
vec3 gnomon_look_up(uint light, GnomonReceiver receiver) {
    float mapped = 1.0;
#ifdef GNOMON_ATLAS
    mapped = gnomon_look_up_maps(light, receiver);
#endif
    vec3 passed = vec3(mapped);
#ifdef GNOMON_RAYS
    if (GNOMON_RAYS) {
        passed = gnomon_trace(light, receiver, mapped);
    }
#endif
    return passed;
}

// Whether the bytes are of this version's planner.
bool gnomon_versions_match() {
    bool match = true;
#ifdef GNOMON_ATLAS
    bool reads_maps = GNOMON_ATLAS;
#ifdef GNOMON_MASKS
    reads_maps = any(bvec3(reads_maps, GNOMON_PAGES, GNOMON_MASKS));
#endif
    match = !reads_maps || gnomon_maps_match();
#endif
#ifdef GNOMON_RAYS
    match = match && (!GNOMON_RAYS || gnomon_words_match());
#endif
    return match;
}

// How much of a light reaches the receiver, in linear red, green and blue, each from 0 to 1. `light`
// is LightId::index. Multiply that light's direct term by it, and nothing else. Bytes from another
// version's planner give 0.
vec3 gnomon_transmittance(uint light, GnomonReceiver receiver) {
    vec3 passed = vec3(0.0);
    bool settled = !gnomon_versions_match();
#ifdef GNOMON_ATLAS
    if (!settled) {
        uint below = gnomon_map_horizon(light, receiver);
        if (below != 0u) {
            passed = vec3(gnomon_lighten(below, 0.0));
            settled = true;
        }
    }
#endif
#ifdef GNOMON_MASKS
    if (GNOMON_MASKS && !settled) {
        uint layer = gnomon_mask_layer(light, receiver);
        if (layer != 0u) {
            passed = gnomon_look_up_mask(layer, receiver);
            settled = true;
        }
    }
#endif
    if (!settled) {
        passed = gnomon_look_up(light, receiver);
    }
    return passed;
}

// The same as one number: its Rec. 709 luminance, put so that a grey comes back unchanged.
float gnomon_visibility(uint light, GnomonReceiver receiver) {
    vec3 passed = gnomon_transmittance(light, receiver);
    return passed.g + 0.2126 * (passed.r - passed.g) + 0.0722 * (passed.b - passed.g);
}
