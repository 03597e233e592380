// Receivers and cameras, for every method. Nothing here reads a resource.

// The point being shaded. Make one with a function below: the struct may gain fields.
struct GnomonReceiver {
    vec3 position;    // relative to Frame::origin
    vec3 normal;      // of the triangle itself, of unit length; zero in a volume
    vec2 pixel;       // as in gl_FragCoord.xy
    float footprint;  // metres that edges are antialiased over; 0 takes the size of a pixel
    uint camera;      // in Frame::cameras
    bool opaque;      // the camera's depth buffer holds this very point, so masks apply to it
    vec3 smooth_normal;  // the interpolated vertex normal, of unit length, before any normal map
    bool thin;           // a two-sided sheet, such as a leaf, which light may reach from behind
    float tolerance;     // metres by which the surface may differ from the caster that stands for it
    vec3 across;  // the position's screen derivatives, which then stand in for the camera's pixel;
    vec3 down;    // zero if unknown
    vec4 eye;     // as in GnomonProjection, for a view that is none of the plan's; else zero
};

GnomonReceiver gnomon_receiver(vec3 position, vec3 normal, vec2 pixel, uint camera) {
    GnomonReceiver receiver;
    receiver.position = position;
    receiver.normal = normal;
    receiver.pixel = pixel;
    receiver.footprint = 0.0;
    receiver.camera = camera;
    receiver.opaque = true;
    receiver.smooth_normal = normal;
    receiver.thin = false;
    receiver.tolerance = 0.0;
    receiver.across = vec3(0.0, 0.0, 0.0);
    receiver.down = vec3(0.0, 0.0, 0.0);
    receiver.eye = vec4(0.0, 0.0, 0.0, 0.0);
    return receiver;
}

// For glass, particles, and edge samples under MSAA: anything that the depth buffer does not hold.
GnomonReceiver gnomon_transparent_receiver(vec3 position, vec3 normal, vec2 pixel, uint camera) {
    GnomonReceiver receiver = gnomon_receiver(position, normal, pixel, camera);
    receiver.opaque = false;
    return receiver;
}

// For a point in fog, which has no surface.
GnomonReceiver gnomon_volume_receiver(vec3 position, vec2 pixel, uint camera) {
    return gnomon_transparent_receiver(position, vec3(0.0, 0.0, 0.0), pixel, camera);
}

// Carries a receiver that was made in view space to where the look-ups want it. The vectors are the
// columns of the inverse view matrix: the camera's axes, then its position relative to Frame::origin.
GnomonReceiver gnomon_from_view(GnomonReceiver in_view, vec3 x, vec3 y, vec3 z, vec3 eye) {
    GnomonReceiver receiver = in_view;
    receiver.position = x * in_view.position.x + y * in_view.position.y + z * in_view.position.z + eye;
    receiver.normal = x * in_view.normal.x + y * in_view.normal.y + z * in_view.normal.z;
    receiver.smooth_normal = x * in_view.smooth_normal.x + y * in_view.smooth_normal.y + z * in_view.smooth_normal.z;
    receiver.across = x * in_view.across.x + y * in_view.across.y + z * in_view.across.z;
    receiver.down = x * in_view.down.x + y * in_view.down.y + z * in_view.down.z;
    receiver.eye = vec4(x * in_view.eye.x + y * in_view.eye.y + z * in_view.eye.z + eye * in_view.eye.w, in_view.eye.w);
    return receiver;
}

// The same direction with its longest component 1, and zero for zero. Unlike normalize, it neither
// underflows nor makes a NaN, which a driver may compare either way.
vec3 gnomon_rescaled(vec3 direction) {
    vec3 size = abs(direction);
    return direction / max(max(size.x, size.y), max(size.z, 1e-30));
}

// The triangle's normal, for hosts that have only a shading normal. Pass the position's screen
// derivatives, taken where the triangle is rasterised and outside any branch.
vec3 gnomon_geometric_normal(vec3 position_dx, vec3 position_dy, vec3 shading_normal) {
    // Rescaled first, or the cross product underflows in a tiny scene.
    vec3 normal = cross(gnomon_rescaled(position_dx), gnomon_rescaled(position_dy));
    float facing = dot(normal, shading_normal);
    return abs(facing) > 1e-6 ? normalize(normal * facing) : shading_normal;
}

// Seen edge-on, a pixel would stretch without end.
const float GNOMON_MAX_STRETCH = 24.0;

// What a rasteriser gives for one pixel. Positions are relative to Frame::origin.
struct GnomonFragment {
    vec3 position;  // interpolated at the pixel's centre, which under MSAA may miss the triangle
    vec3 across;    // its two screen derivatives
    vec3 down;
    vec3 inside;    // the same position, interpolated with `centroid`
    vec3 normal;    // the vertex normal, with `centroid` too: of any length and sign, or zero
    vec2 pixel;
};

// The view that is being drawn. A point p lies at the pixel (x . P, y . P) / (w . P), P = (p, 1).
struct GnomonProjection {
    vec4 x;
    vec4 y;
    vec4 w;
    vec4 eye;  // (position, 1), or if orthographic (the direction to the viewer, 0)
};

// A receiver for forward shading, with or without MSAA. Under rays it needs no camera of the plan,
// so it also serves mirrors, cube faces and other views that the planner was not told of.
GnomonReceiver gnomon_raster_receiver(GnomonFragment raster, GnomonProjection view) {
    vec3 to_eye = normalize(gnomon_rescaled(view.eye.xyz - raster.inside * view.eye.w));
    vec3 normal = gnomon_geometric_normal(raster.across, raster.down, to_eye);
    GnomonReceiver receiver = gnomon_receiver(raster.inside, normal, raster.pixel, 0u);
    float agreement = dot(raster.normal, normal);
    if (abs(agreement) > 0.0) {
        receiver.smooth_normal = normalize(raster.normal) * sign(agreement);
    }
    float across = length(raster.across);
    float down = length(raster.down);
    float size = min(length(cross(raster.across, to_eye)), length(cross(raster.down, to_eye)));
    receiver.footprint = size;
    receiver.eye = view.eye;
    receiver.across = raster.across * min(1.0, GNOMON_MAX_STRETCH * size / max(across, 1e-30));
    receiver.down = raster.down * min(1.0, GNOMON_MAX_STRETCH * size / max(down, 1e-30));

    // Snapping and clipping slide the interpolated point along its triangle, by up to a few pixels
    // on a large one. Slide it back to the pixel's ray, unless the triangle covers only part of the
    // pixel. The ray lies in two planes, which gives two equations for the steps across and down.
    vec4 first = view.x - view.w * raster.pixel.x;
    vec4 second = view.y - view.w * raster.pixel.y;
    vec2 miss = vec2(dot(first.xyz, raster.inside) + first.w, dot(second.xyz, raster.inside) + second.w);
    vec2 a = vec2(dot(first.xyz, raster.across), dot(second.xyz, raster.across));
    vec2 b = vec2(dot(first.xyz, raster.down), dot(second.xyz, raster.down));
    vec2 steps = vec2(b.x * miss.y - b.y * miss.x, a.y * miss.x - a.x * miss.y);
    float determinant = a.x * b.y - a.y * b.x;
    bool covered = length(raster.inside - raster.position) < 0.02 * size;
    if (covered && max(abs(steps.x), abs(steps.y)) < 4.0 * abs(determinant)) {
        receiver.position += (receiver.across * steps.x + receiver.down * steps.y) / determinant;
    }

    // Mesa's software drivers divide a centroid by the w of the pixel's centre, which moves it along
    // its ray and off the triangle. On any other, this step is as good as zero.
    float off_plane = dot(raster.position - raster.inside, normal);
    float facing = dot(to_eye, normal);
    if (!covered && facing * GNOMON_MAX_STRETCH > 1.0 && abs(off_plane) < size) {
        receiver.position += to_eye * (off_plane / facing);
    }
    return receiver;
}

// The same from less, for a pass with no MSAA: the position's screen derivatives, the vertex normal,
// and GnomonProjection's `eye`. That is all that rays need. For maps, set `pixel` and `camera` too.
GnomonReceiver gnomon_forward_receiver(vec3 position, vec3 across, vec3 down, vec3 normal, vec4 eye) {
    GnomonFragment raster;
    raster.position = position;
    raster.across = across;
    raster.down = down;
    raster.inside = position;
    raster.normal = normal;
    raster.pixel = vec2(0.0, 0.0);
    GnomonProjection view;
    view.x = vec4(0.0, 0.0, 0.0, 0.0);
    view.y = view.x;
    view.w = view.x;
    view.eye = eye;
    return gnomon_raster_receiver(raster, view);
}

struct GnomonCamera {
    vec3 eye;      // relative to Frame::origin
    vec3 forward;  // these three are of unit length
    vec3 right;
    vec3 up;
    float pixel_size;    // in metres, at depth 0; 0 in perspective
    float pixel_growth;  // metres gained for each metre of depth; 0 if orthographic
};

// A receiver as its camera sees it.
struct GnomonPatch {
    vec3 across;  // the steps along the surface to the next pixel's centre, sideways and down
    vec3 down;
    float size;  // of the pixel, square to the camera
    float view_depth;
};

GnomonPatch gnomon_patch_from(GnomonCamera camera, GnomonReceiver receiver) {
    GnomonPatch seen;
    seen.view_depth = dot(receiver.position - camera.eye, camera.forward);
    float size = camera.pixel_size + camera.pixel_growth * abs(seen.view_depth);
    if (receiver.footprint > 0.0) {
        size = receiver.footprint;
    }
    seen.size = size;
    seen.across = receiver.across;
    seen.down = receiver.down;
    if (dot(receiver.across, receiver.across) == 0.0) {
        vec3 ray = camera.forward;
        if (camera.pixel_growth > 0.0 && seen.view_depth > 0.0) {
            ray = normalize(receiver.position - camera.eye);
        }
        // A neighbouring ray slides along itself until it meets the surface's plane.
        float facing = dot(receiver.normal, ray);
        vec3 slide = ray * sign(facing) / max(abs(facing), 1.0 / GNOMON_MAX_STRETCH);
        seen.across = (camera.right - slide * dot(receiver.normal, camera.right)) * size;
        seen.down = (camera.up - slide * dot(receiver.normal, camera.up)) * size;
    }
    return seen;
}
