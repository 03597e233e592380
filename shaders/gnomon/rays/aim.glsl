// Makes the bundle from a receiver to a light.

// The share of a pixel by which a ray starts above its surface, which spares most rays a look at
// their own triangle, and by which a receiver may lie off that triangle.
const float GNOMON_LIFT = 0.005;
const float GNOMON_LEEWAY = 0.1;
// A rasteriser's snapping can put a receiver just past a crease, outside the room that it is seen in.
// So rays from one point start this share of a pixel along its surface, towards the eye and away from
// the light. A pixel's rays find the crease for themselves, and a hard shadow stays exact.
const float GNOMON_INSET = 0.005;

// Across a penumbra of this many pixels, each of a light's rays makes a step of its own.
const float GNOMON_BROAD_PIXELS = 128.0;

const uint GNOMON_NO_HORIZON = 0xFFFFFFFFu;

struct GnomonAim {
    uint kind;
    GnomonBundle bundle;
    GnomonContact contact;
    uvec4 open;    // the rays above the horizon; none if the receiver is dark
    uint horizon;  // the lit share is a share of the rays above this one
};

// A receiver as its camera sees it.
struct GnomonSight {
    GnomonPatch seen;
    vec3 to_eye;
    vec3 eye;  // less the receiver's position
    float pixel_angle;
    float rounding;  // metres, of a position that was rebuilt from depth
};

// For a receiver that brings its own view.
GnomonSight gnomon_own_sight(GnomonReceiver receiver) {
    vec3 back = receiver.eye.xyz - receiver.position * receiver.eye.w;
    vec3 to_eye = normalize(gnomon_rescaled(back));
    float away = dot(back, to_eye);
    return GnomonSight(GnomonPatch(receiver.across, receiver.down, receiver.footprint, away), to_eye, back,
                       receiver.eye.w > 0.0 ? receiver.footprint / away : 1e-3,
                       4.0 * GNOMON_ULPS * gnomon_largest(abs(receiver.position) + abs(receiver.eye.xyz) * receiver.eye.w));
}

GnomonSight gnomon_sight_of(uint camera_row, GnomonReceiver receiver) {
    vec4 place = uintBitsToFloat(gnomon_words(camera_row + GNOMON_EYE_PLACE));
    vec4 forward = uintBitsToFloat(gnomon_words(camera_row + GNOMON_EYE_FORWARD));
    vec4 right = uintBitsToFloat(gnomon_words(camera_row + GNOMON_EYE_RIGHT));
    vec4 up = uintBitsToFloat(gnomon_words(camera_row + GNOMON_EYE_UP));
    GnomonSight sight;
    sight.seen = gnomon_patch_from(GnomonCamera(place.xyz, forward.xyz, right.xyz, up.xyz, place.w, forward.w), receiver);
    vec3 back = gnomon_rescaled(forward.w > 0.0 ? place.xyz - receiver.position : -forward.xyz);
    sight.to_eye = back * inversesqrt(max(dot(back, back), 1.0));
    sight.eye = forward.w > 0.0 ? place.xyz - receiver.position : vec3(1e18);
    sight.pixel_angle = forward.w > 0.0 ? forward.w : 1e-3;
    sight.rounding = (right.w + up.w * sight.seen.view_depth * sight.seen.view_depth) * abs(dot(sight.to_eye, receiver.normal)) +
                     4.0 * GNOMON_ULPS * gnomon_largest(abs(receiver.position) + abs(place.xyz));
    if (dot(receiver.eye, receiver.eye) > 0.0) {
        sight = gnomon_own_sight(receiver);
    }
    return sight;
}

// Spreads a ray to a light's centre over the light. `size` is as in GNOMON_SOURCE_REACH.
GnomonBundle gnomon_over_light(GnomonBundle ray, uint source, uint flags, float size, vec3 unit, float range) {
    GnomonBundle bundle = ray;
    bundle.spread = vec2(0.0, 1.0);
    bundle.pattern = (flags & (GNOMON_IS_RECTANGLE | GNOMON_IS_TUBE)) != 0u ? GNOMON_SQUARE_PATTERN : GNOMON_DISC_PATTERN;
    if ((flags & GNOMON_IS_SHAPED) == 0u) {
        float tangent = size;
        if ((flags & GNOMON_IS_SUN) == 0u) {
            bundle.sphere = min(size / range, 0.9999);
            bundle.far = 1.0 - bundle.sphere * bundle.sphere;
            tangent = min(bundle.sphere * inversesqrt(bundle.far), 3.0);
        }
        bundle.a = normalize(gnomon_square_to(unit)) * (max(tangent, 1e-6) * range);
        bundle.b = cross(unit, bundle.a);
    } else {
        bundle.a = gnomon_xyz(gnomon_words(source + GNOMON_SOURCE_WIDTH));
        bundle.b = gnomon_xyz(gnomon_words(source + GNOMON_SOURCE_HEIGHT));
        bundle.far = 0.999;  // short of whatever the light is set in
    }
    if ((flags & GNOMON_IS_TUBE) != 0u) {
        // The rectangle that it looks like, made longer by its ends.
        float radius = max(bundle.b.x, 1e-5 * range);
        vec3 aside = cross(gnomon_rescaled(bundle.a), unit) + 1e-6 * gnomon_square_to(unit);
        float from_axis = range * length(aside) / length(gnomon_rescaled(bundle.a));
        bundle.b = normalize(aside) * radius;
        bundle.a += cross(unit, bundle.b) * (0.785 * sqrt(max(1.0 - from_axis * from_axis / (range * range), 0.0)));
        bundle.far = max(0.999 - radius / from_axis, 0.5);
    }
    return bundle;
}

// The horizon's cell in the pattern's table, if it may cross the light.
uint gnomon_horizon_of(GnomonBundle bundle, vec3 normal) {
    vec3 line = vec3(dot(normal, bundle.a), dot(normal, bundle.b), dot(normal, bundle.way));
    return line.z < abs(line.x) + abs(line.y) ? gnomon_table_cell(line) : GNOMON_NO_HORIZON;
}

// All the rays of the aim's kind, but for a light's that are below a horizon.
uvec4 gnomon_rays_above(GnomonAim aim, uint horizon) {
    uvec4 rays = uvec4(aim.kind == GNOMON_PIXEL_RAYS ? GNOMON_WHOLE_PIXEL : 1u, 0u, 0u, 0u);
    if (GNOMON_SOFT_LIGHTS && aim.kind == GNOMON_LIGHT_RAYS) {
        rays = uvec4(0xFFFFFFFFu, uvec3((aim.contact.flags & GNOMON_SPARSE) != 0u ? 0u : 0xFFFFFFFFu));
        if (horizon != GNOMON_NO_HORIZON) {
            rays &= gnomon_surely_inside(aim.bundle.pattern, horizon);
        }
    }
    return rays;
}

GnomonAim gnomon_aim(uint source, uvec4 place, float size, uint camera_row, GnomonReceiver receiver) {
    uint flags = place.w;
    bool sun = (flags & GNOMON_IS_SUN) != 0u;
    bool soft = GNOMON_SOFT_LIGHTS && (flags & GNOMON_OVER_LIGHT) != 0u;
    GnomonSight sight = gnomon_sight_of(camera_row, receiver);
    float pixel = max(sight.seen.size, 1e-20);
    // A sun's way could be any length; one of the scene's own scale keeps products within range.
    vec3 way = sun ? gnomon_xyz(place) * (1024.0 * pixel) : gnomon_xyz(place) - receiver.position;
    vec3 unit = normalize(gnomon_rescaled(way));
    float range = dot(way, unit);

    // Which side is lit. Where the vertex normal says that the facets stand for a curved surface,
    // it decides, so that the terminator follows the curve.
    vec3 normal = receiver.normal;
    float agreement = dot(receiver.smooth_normal, normal);
    vec3 rounded = receiver.thin && agreement < 0.0 ? -receiver.smooth_normal : receiver.smooth_normal;
    bool curved = dot(rounded, normal) > 0.6 && distance(rounded, normal) > 0.003;
    // Elsewhere a ray starts on the light's side: a sheet then cannot shade itself, and a solid still does.
    bool solid = !receiver.thin && dot(normal, normal) > 0.0;
    if (dot(curved && receiver.thin ? rounded : normal, unit) < 0.0 && (receiver.thin || !curved)) {
        normal = -normal;
    }
    float facing = dot(normal, unit);

    GnomonAim aim;
    vec3 inset = (sight.to_eye - unit) * ((flags & GNOMON_IS_INSET) != 0u ? GNOMON_INSET * pixel : 0.0);
    vec3 lift = normal * (GNOMON_LIFT * pixel + receiver.tolerance - dot(normal, inset)) + inset;
    aim.bundle = GnomonBundle(receiver.position + lift, sun ? way : way - lift, vec3(0.0), vec3(0.0), vec2(1.0, 0.0),
                              sun ? GNOMON_NEVER : 1.0, 0.0, GNOMON_NEVER, 0u);
    float tolerance = GNOMON_LEEWAY * pixel + sight.rounding;
    float secant = 1.0 / max(abs(facing), 0.01);
    aim.contact = GnomonContact(normal, sight.to_eye, tolerance, (2.0 * pixel + tolerance) * secant / range, 4.0 * GNOMON_ULPS * secant / range,
                                0.0, flags, gnomon_words(source + GNOMON_SOURCE_WIDTH).w);
    aim.kind = GNOMON_ONE_RAY;
    aim.horizon = GNOMON_NO_HORIZON;
    float spread = 0.0;
    if (soft) {
        aim.kind = GNOMON_LIGHT_RAYS;
        aim.bundle = gnomon_over_light(aim.bundle, source, flags, size, unit, range);
        uint horizon = solid ? gnomon_horizon_of(aim.bundle, rounded) : GNOMON_NO_HORIZON;
        aim.open = gnomon_rays_above(aim, horizon);
        aim.horizon = (flags & GNOMON_IS_SHAPED) != 0u ? horizon : GNOMON_NO_HORIZON;
        if (all(equal(aim.open, uvec4(0xFFFFFFFFu)))) {
            aim.bundle.broad = 0.5 * GNOMON_BROAD_PIXELS * pixel / gnomon_largest(abs(aim.bundle.a) + abs(aim.bundle.b));
        }
        spread = (abs(dot(normal, aim.bundle.a)) + abs(dot(normal, aim.bundle.b))) / range;
    } else {
        // The eye sees only the part of a pixel that nearer things leave. As the light nears the eye
        // that is the lit part, so the bundle narrows, and at last even silhouettes cast nothing.
        float parallax = distance(unit, sight.to_eye) / sight.pixel_angle;
        if (!sun && distance(way, sight.eye) < pixel) {
            aim.contact.erosion = 0.1 * pixel / range;
        } else if (GNOMON_ANTIALIASES && (flags & GNOMON_OVER_PIXEL) != 0u && abs(facing) > 0.01 && parallax > 0.1) {
            float half_side = 0.5 * min(parallax / 16.0, 1.0);
            aim.kind = GNOMON_PIXEL_RAYS;
            // A footprint whose stretch was limited would otherwise dip under the surface.
            aim.bundle.a = (sight.seen.across - normal * dot(normal, sight.seen.across)) * half_side;
            aim.bundle.b = (sight.seen.down - normal * dot(normal, sight.seen.down)) * half_side;
            aim.bundle.spread.y = sun ? 0.0 : -1.0;
        }
        aim.open = solid && dot(rounded, unit) <= 0.0 && aim.contact.erosion == 0.0 ? uvec4(0u) : gnomon_rays_above(aim, GNOMON_NO_HORIZON);
    }
    aim.contact.flags |= curved && facing < 0.1 + spread ? GNOMON_GRAZED | (receiver.thin ? GNOMON_ON_SHEET : 0u) : 0u;
    return aim;
}
