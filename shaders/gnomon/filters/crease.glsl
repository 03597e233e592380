// At a crease, such as a wall's foot, taps pass through the other surface and report on parts of the
// receiver's plane that are not there: lit ones under a dark floor, and dark ones under a lit floor. But a
// blocker that is flat all the way to the crease needs no filter. The camera sees one side of it, and all
// that it sees of the crease is as lit or as dark as that side.

// The way in which the map rises over the receiver's plane. `here` is the quad at the receiver.
vec2 gnomon_tilt_of(GnomonSite site, GnomonQuad here) {
    return gnomon_fit_plane(here).xy - site.slope;
}

// A wholly lit receiver may be at one too, if a blocker that the bias hides cuts through its plane. And
// where the map holds that plane alone, only rounding would say which way to look.
bool gnomon_may_be_at_crease(GnomonSite site, GnomonQuad here, float filtered) {
    vec4 heights = here.depths - gnomon_plane_at(here, site.depth - site.bias, site.slope);
    bool cut = any(greaterThan(heights, vec4(0.05 * site.bias))) && any(lessThan(heights, vec4(-site.bias)));
    vec2 tilt = abs(gnomon_tilt_of(site, here));
    return filtered > 0.0 && (filtered < 1.0 || cut) && tilt.x + tilt.y >= 0.05 * site.bias;
}

// Whether a plane, as gnomon_fit_plane gives it, is nowhere in front of a quad, unless behind `end` too.
bool gnomon_lies_under(vec3 plane, vec3 end, GnomonQuad quad, float slack) {
    vec4 front = max(quad.depths, gnomon_plane_at(quad, end.z, end.xy));
    return all(lessThan(gnomon_plane_at(quad, plane.z, plane.xy), front + slack));
}

// `filtered` stands if the receiver is at no crease.
float gnomon_at_crease(GnomonSite site, GnomonReceiver receiver, GnomonQuad here, float filtered) {
    GnomonQuad inside = gnomon_quad(site, 1.5 * gnomon_unit(gnomon_tilt_of(site, here)));
    float lit = filtered;
    if (gnomon_least_depth(inside) > GNOMON_EMPTY) {
        vec3 blocker = gnomon_fit_plane(inside);
        // The two planes part by `rate` for each texel, and so they cross gap / rate texels away.
        vec2 parting = gnomon_unit(blocker.xy - site.slope);
        float rate = dot(blocker.xy - site.slope, parting);
        float gap = blocker.z - site.depth + site.bias;
        GnomonCamera camera = gnomon_map_camera(receiver.camera);
        vec3 to_eye = camera.pixel_growth > 0.0 ? camera.eye - receiver.position : -camera.forward;
        vec3 normal = gnomon_plane_normal(site, blocker.xy, blocker.z);
        bool dark = dot(normal, gnomon_into_view(site.view, to_eye)) > 0.0;
        float into_side = dark ? gap : -gap;
        float slack = 0.05 * rate;
        float rounding = gnomon_data(GNOMON_SCENE).x * site.per_metre / max(abs(normal.z), GNOMON_MIN_FACING);
        // On the lit side, nothing else may be in the way.
        vec4 highest = max(gnomon_plane_at(here, blocker.z, blocker.xy) + slack, gnomon_plane_at(here, site.depth, site.slope));
        // A blocker may end at the crease, as a thin-walled room's roof does, if it is broader than a leaf.
        vec3 end = vec3(0.0, 0.0, GNOMON_EMPTY);
        if (dark && gap > 0.0 && gnomon_lies_under(blocker, end, gnomon_quad(site, 6.0 * parting), 2.0 * slack)) {
            end = vec3(site.slope, site.depth - site.bias);
        }
        // The last quad is further in, where a step between two blockers would level out.
        if (rate > 0.25 * site.bias && into_side > -min(slack + rounding, 0.25 * rate) &&
            into_side < rate * gnomon_filter_extent(site, parting) && (dark || all(lessThan(here.depths, highest))) &&
            gnomon_lies_under(blocker, end, inside, slack) && gnomon_lies_under(blocker, end, here, slack) &&
            gnomon_lies_under(blocker, end, gnomon_quad(site, -parting * gap / rate), slack) &&
            gnomon_lies_under(blocker, end, gnomon_quad(site, 3.0 * parting), slack)) {
            lit = dark ? 0.0 : 1.0;
        }
    }
    return lit;
}
