// The point being shaded. Make one with a function below: the struct may gain fields.
struct GnomonReceiver {
    vec3 position;    // relative to Frame::origin
    vec3 normal;      // of the triangle itself, of unit length; zero in a volume
    vec2 pixel;       // as in gl_FragCoord.xy
    float footprint;  // metres that edges are antialiased over; 0 takes the size of a pixel
    uint camera;      // in Frame::cameras
    bool opaque;      // the camera's depth buffer holds this very point, so masks apply to it
};

GnomonReceiver gnomon_receiver(vec3 position, vec3 normal, vec2 pixel, uint camera) {
    GnomonReceiver receiver;
    receiver.position = position;
    receiver.normal = normal;
    receiver.pixel = pixel;
    receiver.footprint = 0.0;
    receiver.camera = camera;
    receiver.opaque = true;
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

// The triangle's normal, for hosts that have only a shading normal. Pass the position's screen
// derivatives, taken where the triangle is rasterised and outside any branch.
vec3 gnomon_geometric_normal(vec3 position_dx, vec3 position_dy, vec3 shading_normal) {
    // Normalised first, or the cross product underflows in a tiny scene.
    vec3 normal = cross(normalize(position_dx), normalize(position_dy));
    float facing = dot(normal, shading_normal);
    if (abs(facing) > 1e-6) {
        return normalize(normal * facing);
    }
    return shading_normal;
}

// A receiver as its camera sees it.
struct GnomonPatch {
    vec3 across;  // the steps along the surface to the next pixel's centre, sideways and down
    vec3 down;
    float size;  // of the pixel, square to the camera
    float view_depth;
};

// Seen edge-on, a pixel would stretch without end.
const float GNOMON_MAX_STRETCH = 24.0;

GnomonPatch gnomon_patch(GnomonReceiver receiver) {
    uint camera = GNOMON_CAMERAS + receiver.camera * GNOMON_CAMERA_ROWS;
    vec4 eye = gnomon_data(camera + GNOMON_CAMERA_EYE);
    vec4 forward = gnomon_data(camera + GNOMON_CAMERA_FORWARD);
    vec3 right = gnomon_data(camera + GNOMON_CAMERA_RIGHT).xyz;
    vec3 up = gnomon_data(camera + GNOMON_CAMERA_UP).xyz;

    GnomonPatch seen;
    seen.view_depth = dot(receiver.position - eye.xyz, forward.xyz);
    float size = eye.w + forward.w * abs(seen.view_depth);
    if (receiver.footprint > 0.0) {
        size = receiver.footprint;
    }
    seen.size = size;
    vec3 ray = forward.xyz;
    if (forward.w > 0.0 && seen.view_depth > 0.0) {
        ray = normalize(receiver.position - eye.xyz);
    }
    // A neighbouring ray slides along itself until it meets the surface's plane.
    float facing = dot(receiver.normal, ray);
    vec3 slide = ray * sign(facing) / max(abs(facing), 1.0 / GNOMON_MAX_STRETCH);
    seen.across = (right - slide * dot(receiver.normal, right)) * size;
    seen.down = (up - slide * dot(receiver.normal, up)) * size;
    return seen;
}

// Interleaved gradient noise (Jimenez 2014), moved along by Frame::noise_index.
float gnomon_noise(vec2 pixel) {
    float fixed_part = fract(52.9829189 * fract(dot(floor(pixel), vec2(0.06711056, 0.00583715))));
    return fract(fixed_part + gnomon_data(GNOMON_FRAME).x * 0.618034);
}
