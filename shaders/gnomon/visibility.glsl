// Finds a receiver's views and runs the light's filter in them.

bool gnomon_uses(uint kind, uint filter_bit) {
    return (GNOMON_FILTERS & filter_bit) != 0u && kind == filter_bit;
}

float gnomon_lighten(uint light, float lit) {
    vec4 options = gnomon_data(light + GNOMON_LIGHT_FILTER);
    return max(mix(options.y, 1.0, lit), options.z);
}

// The code of filters that are not `possible` folds away.
float gnomon_filter(GnomonSite site, vec2 pixel, uint possible) {
    vec4 options = gnomon_data(site.light + GNOMON_LIGHT_FILTER);
    uint kind = uint(options.x) & possible;
    float lit = 1.0;
    if (gnomon_uses(kind, GNOMON_PCF)) {
        lit = gnomon_pcf(site);
        if (GNOMON_SOFT_LIGHTS && gnomon_data(site.light + GNOMON_LIGHT_SIZE).x > 0.0) {
            lit = gnomon_soft(site, pixel, lit);
        }
    }
    if (gnomon_uses(kind, GNOMON_HARD)) {
        lit = gnomon_compare(site, vec2(0.0, 0.0));
    }
    if (gnomon_uses(kind, GNOMON_SQUARE)) {
        lit = gnomon_square(site);
    }
    if (gnomon_uses(kind, GNOMON_PCSS)) {
        lit = gnomon_pcss(site, pixel);
    }
    if (gnomon_uses(kind, GNOMON_ESM)) {
        lit = gnomon_esm(site);
    }
    lit = gnomon_lighten(site.light, lit);
    if (options.w > 0.0) {
        vec2 from_centre = 2.0 * (site.texel - site.rect.xy) / site.rect.zw - 1.0;
        lit = mix(lit, 1.0, smoothstep(1.0 - options.w, 1.0, dot(from_centre, from_centre)));
    }
    return lit;
}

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

float gnomon_look_up(uint light, GnomonReceiver receiver) {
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
            shadow += share * (1.0 - gnomon_filter(site, receiver.pixel, GNOMON_FILTERS));
            unanswered -= share;
        }
        view += GNOMON_VIEW_ROWS;
    }
    return clamp(1.0 - shadow, 0.0, 1.0);
}

#if GNOMON_ACCESSORS >= 2
float gnomon_look_up_pages(uint light, GnomonReceiver receiver) {
    if (!gnomon_page_reaches(light, receiver.position, 1.001)) {
        return 1.0;
    }
    if (gnomon_page_faces_away(light, receiver)) {
        return gnomon_lighten(light, 0.0);
    }
    GnomonSite site = gnomon_page_site(light, receiver);
    if (!site.inside) {
        return 1.0;
    }
    return gnomon_filter(site, receiver.pixel, GNOMON_PCF | GNOMON_HARD);
}

// `entry` is the light's row of the table.
float gnomon_look_up_both(vec4 entry, GnomonReceiver receiver) {
    // A paged light is also in the atlas if the host draws some casters itself.
    float lit = 1.0;
    if (GNOMON_PAGES && GNOMON_FILTERS != 0u && entry.z != 0.0) {
        lit = gnomon_look_up_pages(uint(entry.z), receiver);
    }
    if (GNOMON_ATLAS && GNOMON_FILTERS != 0u && entry.x != 0.0) {
        lit = min(lit, gnomon_look_up(uint(entry.x), receiver));
    }
    return lit;
}
#endif

// How much of a light reaches the receiver, from 0 to 1. `light` is LightId::index. Multiply that
// light's direct term by it, and nothing else. Bytes from another version's planner give 0.
float gnomon_visibility(uint light, GnomonReceiver receiver) {
    vec4 head = gnomon_data(GNOMON_HEAD);
    if (uint(head.x) != GNOMON_LAYOUT_VERSION) {
        return 0.0;
    }
    if (light >= uint(head.y) || receiver.camera >= uint(gnomon_data(GNOMON_FRAME).y)) {
        return 1.0;
    }
    vec4 entry = gnomon_data(GNOMON_LIGHTS + light);
#if GNOMON_ACCESSORS >= 2
    uint mask = (uint(entry.y) >> (receiver.camera * GNOMON_MASK_BITS)) % (1u << GNOMON_MASK_BITS);
    if (mask != 0u && receiver.opaque) {
        uint camera = GNOMON_CAMERAS + receiver.camera * GNOMON_CAMERA_ROWS;
        vec2 corner = vec2(gnomon_data(camera + GNOMON_CAMERA_RIGHT).w,
                           gnomon_data(camera + GNOMON_CAMERA_UP).w);
        return gnomon_mask(ivec2(receiver.pixel - corner), mask - 1u);
    }
    return gnomon_look_up_both(entry, receiver);
#else
    if (entry.x == 0.0) {
        return 1.0;
    }
    return gnomon_look_up(uint(entry.x), receiver);
#endif
}
