// At a wall's foot, taps that pass under the floor find the wall's plane lit, where the camera sees no
// wall. So this looks for a blocker that is flat all the way to a crease with the receiver, and whose dark
// side faces the camera. All that the camera sees of such a crease is dark.

// Whether a plane, as gnomon_fit_plane gives it, is nowhere in front of a quad.
bool gnomon_lies_under(vec3 plane, GnomonQuad quad, float slack) {
    return all(lessThan(gnomon_plane_at(quad, plane.z, plane.xy), quad.depths + slack));
}

bool gnomon_behind_crease(GnomonSite site, GnomonReceiver receiver) {
    GnomonQuad here = gnomon_quad(site, vec2(0.0));
    GnomonQuad inside = gnomon_quad(site, 1.5 * gnomon_unit(gnomon_fit_plane(here).xy - site.slope));
    bool behind = false;
    if (min(gnomon_least_depth(here), gnomon_least_depth(inside)) > GNOMON_EMPTY) {
        vec3 blocker = gnomon_fit_plane(inside);
        // The two planes part by `rate` for each texel, and so they cross gap / rate texels away.
        vec2 parting = gnomon_unit(blocker.xy - site.slope);
        float rate = dot(blocker.xy - site.slope, parting);
        float gap = blocker.z - site.depth + site.bias;
        GnomonCamera camera = gnomon_map_camera(receiver.camera);
        vec3 to_eye = camera.pixel_growth > 0.0 ? camera.eye - receiver.position : -camera.forward;
        if (rate > 0.25 * site.bias && gap > -0.25 * rate && gap < rate * gnomon_filter_extent(site, parting) &&
            dot(gnomon_plane_normal(site, blocker.xy, blocker.z), gnomon_into_view(site.view, to_eye)) > 0.0) {
            // The last quad is further in, where a step between two blockers would level out.
            float slack = 0.05 * rate;
            behind = gnomon_lies_under(blocker, inside, slack) && gnomon_lies_under(blocker, here, slack) &&
                     gnomon_lies_under(blocker, gnomon_quad(site, -parting * gap / rate), slack) &&
                     gnomon_lies_under(blocker, gnomon_quad(site, 3.0 * parting), slack);
        }
    }
    return behind;
}
