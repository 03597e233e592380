// Screen-space masks, which the Vulkan back end resolves ahead of shading.

// Whether a traced light's shadow here turns on what depth does not show: whether the surface is a
// solid's, and how it curves. Such receivers trace for themselves, and most find at once that they are dark.
bool gnomon_is_near_horizon(uint light, GnomonReceiver receiver) {
    uvec4 head = gnomon_words(GNOMON_WORDS_HEAD);
    uint source = head.w + light * GNOMON_SOURCE_ROWS;
    uvec4 place = light < head.y ? gnomon_words(source + GNOMON_SOURCE_PLACE) : uvec4(0u);
    bool near = false;
    if ((place.w & GNOMON_TRACES_OPAQUE) != 0u) {
        // Heights over the horizon are in the measure of this, as is the light's radius.
        vec3 way = gnomon_xyz(place) - ((place.w & GNOMON_IS_SUN) != 0u ? vec3(0.0) : receiver.position);
        float radius = (place.w & GNOMON_IS_SHAPED) == 0u
                           ? uintBitsToFloat(gnomon_words(source + GNOMON_SOURCE_REACH).y)
                           : length(gnomon_xyz(gnomon_words(source + GNOMON_SOURCE_WIDTH))) +
                                 length(gnomon_xyz(gnomon_words(source + GNOMON_SOURCE_HEIGHT)));
        vec2 heights = vec2(dot(receiver.normal, way), dot(receiver.smooth_normal, way));
        bool curved = abs(dot(receiver.normal, receiver.smooth_normal)) < 0.999995;
        float margin = radius + (curved ? 0.1 * length(way) : 0.0);
        near = receiver.thin ? curved && abs(heights.x) < margin : min(heights.x, heights.y) <= margin;
    }
    return near;
}

// The layer that holds this light's visibility at this receiver, plus one; or 0 if none does.
uint gnomon_mask_layer(uint light, GnomonReceiver receiver) {
    // A mask is made from depth alone, with no tolerance.
    uint layers = receiver.opaque && receiver.tolerance <= 0.0 ? uint(gnomon_map_entry(light, receiver).y) : 0u;
    uint layer = (layers >> (receiver.camera % 4u * GNOMON_MASK_BITS)) % (1u << GNOMON_MASK_BITS);
    return GNOMON_RAYS && layer != 0u && gnomon_is_near_horizon(light, receiver) ? 0u : layer;
}

// `layer` is as gnomon_mask_layer gave it.
vec3 gnomon_look_up_mask(uint layer, GnomonReceiver receiver) {
    uint camera = GNOMON_CAMERAS + receiver.camera * GNOMON_CAMERA_ROWS;
    vec2 corner = vec2(gnomon_data(camera + GNOMON_CAMERA_RIGHT).w, gnomon_data(camera + GNOMON_CAMERA_UP).w);
    return gnomon_mask(ivec2(receiver.pixel - corner), layer - 1u).yzw;
}
