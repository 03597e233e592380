// Combines the methods that the shader holds.

// As gnomon_visibility, but never from a mask. Masks are made of this.
float gnomon_look_up(uint light, GnomonReceiver receiver) {
    float lit = 1.0;
#ifdef GNOMON_ATLAS
    lit *= gnomon_look_up_maps(light, receiver);
#endif
    return lit;
}

// How much of a light reaches the receiver, from 0 to 1. `light` is LightId::index. Multiply that
// light's direct term by it, and nothing else. Bytes from another version's planner give 0.
float gnomon_visibility(uint light, GnomonReceiver receiver) {
#ifdef GNOMON_ATLAS
    if (!gnomon_maps_match()) {
        return 0.0;
    }
#endif
#ifdef GNOMON_MASKS
    uint layer = gnomon_mask_layer(light, receiver);
    if (GNOMON_MASKS && layer != 0u) {
        return gnomon_look_up_mask(layer, receiver);
    }
#endif
    return gnomon_look_up(light, receiver);
}
