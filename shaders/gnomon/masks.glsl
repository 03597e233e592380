// Screen-space masks, which the Vulkan back end resolves ahead of shading.

// The layer that holds this light's visibility at this receiver, plus one; or 0 if none does.
uint gnomon_mask_layer(uint light, GnomonReceiver receiver) {
    if (!receiver.opaque) {
        return 0u;
    }
    uint layers = uint(gnomon_map_entry(light, receiver).y);
    return (layers >> (receiver.camera % 4u * GNOMON_MASK_BITS)) % (1u << GNOMON_MASK_BITS);
}

// `layer` is as gnomon_mask_layer gave it.
vec3 gnomon_look_up_mask(uint layer, GnomonReceiver receiver) {
    uint camera = GNOMON_CAMERAS + receiver.camera * GNOMON_CAMERA_ROWS;
    vec2 corner = vec2(gnomon_data(camera + GNOMON_CAMERA_RIGHT).w, gnomon_data(camera + GNOMON_CAMERA_UP).w);
    return gnomon_mask(ivec2(receiver.pixel - corner), layer - 1u).yzw;
}
