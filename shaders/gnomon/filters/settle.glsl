// The ways in which a surface's plane misleads a filter. The map shows each, and none needs more bias.

// Of unit length, or zero for zero.
vec2 gnomon_unit(vec2 slope) {
    vec2 way = gnomon_rescaled(vec3(slope, 0.0)).xy;
    return way / max(length(way), 1.0);
}

// How many texels from the receiver the default filter reads, along a way of unit length.
float gnomon_filter_extent(GnomonSite site, vec2 way) {
    return 1.2 + 0.6 * length(vec2(dot(site.across, way), dot(site.down, way)));
}

// The unit normal, in the view and away from the light, of a plane in the map. This undoes the slope
// that gnomon_site derives.
vec3 gnomon_plane_normal(GnomonSite site, vec2 slope, float depth) {
    vec4 scale = gnomon_data(site.view + GNOMON_VIEW_SCALE);
    vec2 gradient = slope * scale.xy * site.zoom;
    vec3 normal = vec3(gradient, site.perspective ? depth - scale.z - dot(gradient, site.off_axis) : -scale.w);
    return normalize(gnomon_rescaled(normal));
}

// Facets that meet at more than 75 degrees make an edge, not a curve.
const float GNOMON_SMOOTH_COSINE = 0.26;

// The shadow terminator. On a smooth solid, a facet that faces away can have normals that face the
// light, and the solid's own front would darken it in steps. In the plane of the light and the normal:
//
//        light
//          |
//          B             The receiver P lies a gap g behind the front, B. For each texel outwards the
//          | `.          front falls by k and P's facet rises by r. So they meet at d = g / (k + r),
//        g |   > d       and a convex solid ends there or sooner.
//          | .'
//          P             If the blocker does end there, it is this solid, and P takes B's shadows.
//
// Another blocker passes that test only if its edge lies near the plane of P's facet.
GnomonSite gnomon_round_terminator(GnomonSite site, float longest_gap) {
    vec2 outward = gnomon_unit(site.slope);
    // Far enough in that all four texels are on the front, even if P is at the silhouette.
    GnomonQuad quad = gnomon_quad(site, -1.5 * outward);
    float depth = site.depth - site.bias;
    GnomonSite rounded = site;
    if (gnomon_least_depth(quad) > depth) {
        vec3 front = gnomon_fit_plane(quad);
        float fall = -dot(front.xy, outward);
        float gap = max(front.z - depth, 0.0);
        float turn = -dot(gnomon_plane_normal(site, front.xy, front.z), gnomon_plane_normal(site, site.slope, depth));
        float rise = dot(site.slope, outward) * max(GNOMON_MIN_FACING / max(-site.facing, 1e-4), 1.0);  // unclamped
        float edge = gap / max(fall + rise, 1e-30);
        // A sphere ends at d / 2, so the blocker must last at least a third of the way.
        if (fall > 0.0 && turn > GNOMON_SMOOTH_COSINE && gap < longest_gap * site.per_metre &&
            gnomon_texel(site, (edge + 1.5) * outward).z < site.depth + 0.25 * gap &&
            gnomon_texel(site, (0.35 * edge - 1.0) * outward).z > depth) {
            rounded.bias += abs(front.x) + abs(front.y);
            rounded.depth = depth + gap + rounded.bias;
            rounded.slope = front.xy;
            rounded.facing = 1.0;
        }
    }
    return rounded;
}

// Under a grazing light a texel covers so much of a surface that no plane fits it, and the taps on the
// surface's own side make stripes. A normal offset takes them all clear of it.
GnomonSite gnomon_clear_surface(GnomonSite site) {
    vec2 clear = -gnomon_unit(site.slope);
    float share = 1.0 - smoothstep(GNOMON_MIN_FACING, GNOMON_GRAZING, abs(site.facing));
    GnomonSite moved = site;
    moved.texel += clear * share * gnomon_filter_extent(site, clear);
    return moved;
}

// The drift that is believed, as a share of the view depth; and where it is first measured, in texels.
const float GNOMON_MAX_DRIFT = 0.02;
const float GNOMON_DRIFT_SPAN = 16.0;

// How far in front of the receiver's plane a texel is.
float gnomon_height(GnomonSite site, vec2 offset) {
    vec3 texel = gnomon_texel(site, offset);
    return max(texel.z - site.depth + site.bias - dot(site.slope, texel.xy), 0.0);
}

// A triangle 200 km wide is drawn a centimetre from its place, and not the same way for the camera as
// for the light. A bias of that size would lose small shadows everywhere. So the drift is measured: it is
// a height that the map has over the receiver's plane here and on every side.
float gnomon_drift(GnomonSite site, float most) {
    float drift = gnomon_height(site, vec2(0.0));
    vec2 way = vec2(GNOMON_DRIFT_SPAN, 0.0);
    for (int axis = 0; axis < 4 && drift > 0.0; axis++) {
        float ahead = gnomon_height(site, way);
        float behind = gnomon_height(site, -way);
        float lower = min(ahead, behind);
        // Opposite taps cancel an error in the slope, unless one is on a real blocker.
        drift = min(drift, abs(ahead - behind) < lower ? 0.5 * (ahead + behind) : lower);
        way = vec2(way.x - 1.7 * way.y, way.y + 1.7 * way.x);  // twice as far, and 60 degrees round
    }
    return drift < most ? drift : 0.0;
}

GnomonSite gnomon_settle(GnomonSite given, GnomonReceiver receiver) {
    GnomonSite site = given;
    GnomonPatch seen = gnomon_patch(receiver);
    // Stands for the distance from an orthographic camera too.
    float away = max(abs(seen.view_depth), 256.0 * seen.size);

    float most_drift = min(gnomon_data(GNOMON_SCENE).x, GNOMON_MAX_DRIFT * away) * site.per_metre /
                       max(abs(site.facing), GNOMON_MIN_FACING);
    if (most_drift > site.bias && receiver.normal != vec3(0.0)) {
        site.depth += gnomon_drift(site, most_drift);
    }
    // Exporters mark many solids two-sided, but a leaf's normals are either flat or far from its facet's.
    float agreement = dot(receiver.normal, receiver.smooth_normal);
    bool rounded = !receiver.thin || (agreement > 0.7 && agreement < 0.99999);
    if (rounded && site.facing < 0.0 && site.facing > GNOMON_TERMINATOR) {
        site = gnomon_round_terminator(site, 0.5 * away);
    }
    if (abs(site.facing) < GNOMON_GRAZING) {
        site = gnomon_clear_surface(site);
    }
    return site;
}
