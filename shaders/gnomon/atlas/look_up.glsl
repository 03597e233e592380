// Finds a receiver's views in the atlas, and filters there.

// Rows of a light's views.
struct GnomonViews {
    uint first;
    uint next;  // those from here to the end may hold the receiver
    uint end;
};

// `light` is the row of the light's record.
GnomonViews gnomon_views(uint light, GnomonReceiver receiver, GnomonPatch seen) {
    vec4 place = gnomon_data(light + GNOMON_LIGHT_PLACE);
    vec3 from_light = receiver.position - place.xyz;
    GnomonViews views;
    views.first = light + GNOMON_LIGHT_ROWS;
    views.next = views.first;
    uint count = 1u;
    if (uint(place.w) == GNOMON_SHAPE_CASCADES) {
        views.first = uint(gnomon_data(light + GNOMON_LIGHT_CASCADES)[receiver.camera]);
        views.next = views.first;
        count = uint(gnomon_data(light + GNOMON_LIGHT_CASCADES + 1u)[receiver.camera]);
    } else if (length(from_light) > gnomon_data(light + GNOMON_LIGHT_SIZE).y) {
        count = 0u;
    } else if (uint(place.w) == GNOMON_SHAPE_CUBE) {
        views.next += gnomon_cube_face(from_light) * GNOMON_VIEW_ROWS;
    }
    views.end = views.next + count * GNOMON_VIEW_ROWS;
    while (views.next < views.end && seen.view_depth > gnomon_data(views.next + GNOMON_VIEW_SPLIT).x) {
        views.next += GNOMON_VIEW_ROWS;
    }
    return views;
}

// `light` is the row of the light's record.
float gnomon_look_up_atlas(uint light, GnomonReceiver receiver) {
    GnomonPatch seen = gnomon_patch(receiver);
    GnomonViews views = gnomon_views(light, receiver, seen);
    uint view = views.next;
    // One view as a rule, two in a blend band. What no view answers for is lit.
    float shadow = 0.0;
    float unanswered = 1.0;
    while (view < views.end && unanswered > 0.0) {
        GnomonSite site = gnomon_site(light, view, 1.0, receiver, seen);
        if (site.inside) {
            vec4 split = gnomon_data(view + GNOMON_VIEW_SPLIT);
            float share = unanswered;
            if (split.y > 0.0) {
                share *= clamp((split.x - seen.view_depth) / split.y, 0.0, 1.0);
            }
            shadow += share * (1.0 - gnomon_filter(site, receiver, GNOMON_FILTERS));
            unanswered -= share;
        }
        view += GNOMON_VIEW_ROWS;
    }
    return clamp(1.0 - shadow, 0.0, 1.0);
}
