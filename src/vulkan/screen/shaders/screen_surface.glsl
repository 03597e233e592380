// The surface at a pixel, from the depth buffer alone. Include it after gnomon/vulkan.glsl.

// How the position changes, up to scale, for a step of `move` in pixels and depth.
vec3 tangent(vec3 position, vec3 move) {
    vec4 change = screen.eye_from_pixel * vec4(move, 0.0);
    return change.xyz - position * change.w;
}

// The surface's direction along one axis of the screen. Depth is linear over a triangle, so the
// side whose two pixels line up with this one is the side that shares its triangle. The result's w is
// 0 if neither side lines up.
vec4 surface_along(ivec2 pixel, ivec2 axis, float depth, vec3 position) {
    vec2 steps = vec2(depth - depth_at(pixel - axis), depth_at(pixel + axis) - depth);
    vec2 spans = vec2(depth - depth_at(pixel - 2 * axis), depth_at(pixel + 2 * axis) - depth);
    vec2 bends = abs(spans - 2.0 * steps);
    // Failing a side that is straight, the smaller step is the likelier.
    bool straight = min(bends.x, bends.y) < 0.01 * abs(steps.x - steps.y);
    vec2 doubts = bends + (straight ? 0.0 : 0.125) * abs(steps);
    int place = axis.x != 0 ? pixel.x : pixel.y;
    int last = (axis.x != 0 ? screen.size.x : screen.size.y) - 1;
    bool backwards = place + 2 > last ? place > 0 : place >= 2 && doubts.x < doubts.y;
    float step = backwards ? steps.x : steps.y;
    // A picture under four pixels across may have no second step to check the first by.
    bool checked = !backwards ? place + 2 <= last : place >= 2;
    float bend = !checked ? 0.0 : backwards ? bends.x : bends.y;

    vec3 level = tangent(position, vec3(axis, 0.0));
    vec3 sloped = tangent(position, vec3(axis, step));
    // Across something one pixel thin, both neighbours are far behind it and say nothing. The
    // crest of a hill differs: there the second step goes on the same way as the first.
    bool cliff = bend > 0.9 * abs(step) && length(sloped) > 8.0 * length(level);
    bool flat_side = checked && !cliff && length(tangent(position, vec3(0.0, 0.0, bend))) < 0.1 * length(level);
    return vec4(normalize(cliff ? level : sloped), flat_side);
}

// `depth` is the pixel's own, and not the sky's.
GnomonReceiver receiver_at(ivec2 pixel, float depth) {
    vec2 centre = vec2(pixel) + 0.5;
    vec3 position = position_at(pixel, depth);
    vec4 across = surface_along(pixel, ivec2(1, 0), depth, position);
    vec4 down = surface_along(pixel, ivec2(0, 1), depth, position);
    vec3 normal = normalize(cross(across.xyz, down.xyz));
    uint record = GNOMON_CAMERAS + screen.camera * GNOMON_CAMERA_ROWS;
    vec4 forward = gnomon_data(record + GNOMON_CAMERA_FORWARD);
    // An orthographic camera may be sheared, so its rays need not run straight ahead.
    vec3 parallel = screen.eye_from_pixel[2].xyz * sign(dot(screen.eye_from_pixel[2].xyz, forward.xyz));
    normal = faceforward(normal, forward.w > 0.0 ? position : parallel, normal);
    position += gnomon_data(record + GNOMON_CAMERA_EYE).xyz;
    GnomonReceiver receiver = gnomon_receiver(position, normal, centre, screen.camera);
    // Or a doubtful normal could have it taken to face away from the light.
    receiver.opaque = across.w * down.w != 0.0;
    // One row or column shows no slope, so the surface may lie anywhere within its pixel.
    if (min(screen.size.x, screen.size.y) == 1) {
        receiver.tolerance = 2.0 * gnomon_patch(receiver).size;
    }
    return receiver;
}
