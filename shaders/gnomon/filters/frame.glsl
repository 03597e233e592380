// What maps read of the frame: its cameras, its noise and its table of lights.

GnomonCamera gnomon_map_camera(uint index) {
    uint record = GNOMON_CAMERAS + index * GNOMON_CAMERA_ROWS;
    vec4 eye = gnomon_data(record + GNOMON_CAMERA_EYE);
    vec4 forward = gnomon_data(record + GNOMON_CAMERA_FORWARD);
    GnomonCamera camera;
    camera.eye = eye.xyz;
    camera.forward = forward.xyz;
    camera.right = gnomon_data(record + GNOMON_CAMERA_RIGHT).xyz;
    camera.up = gnomon_data(record + GNOMON_CAMERA_UP).xyz;
    camera.pixel_size = eye.w;
    camera.pixel_growth = forward.w;
    return camera;
}

GnomonPatch gnomon_patch(GnomonReceiver receiver) {
    return gnomon_patch_from(gnomon_map_camera(receiver.camera), receiver);
}

// Interleaved gradient noise (Jimenez 2014), moved along by Frame::noise_index.
float gnomon_noise(vec2 pixel) {
    float fixed_part = fract(52.9829189 * fract(dot(floor(pixel), vec2(0.06711056, 0.00583715))));
    return fract(fixed_part + gnomon_data(GNOMON_FRAME).x * 0.618034);
}

// The point that lies this many turns round the unit circle. Drivers promise sin and cos only within
// half a turn of zero.
vec2 gnomon_on_circle(float turns) {
    float angle = 6.2831853 * (fract(turns + 0.5) - 0.5);
    return vec2(cos(angle), sin(angle));
}

// The golden angle, in turns: each multiple of it falls in the widest gap that the earlier ones left.
const float GNOMON_GOLDEN_TURN = 0.38196601;

// Whether the bytes come from a planner of this text's version.
bool gnomon_maps_match() {
    return uint(gnomon_data(GNOMON_HEAD).x) == GNOMON_LAYOUT_VERSION;
}

// The light's row of the table, or zeros if maps know no such light or camera.
vec4 gnomon_map_entry(uint light, GnomonReceiver receiver) {
    vec4 entry = vec4(0.0);
    if (light < uint(gnomon_data(GNOMON_HEAD).y) && receiver.camera < uint(gnomon_data(GNOMON_FRAME).y)) {
        entry = gnomon_data(GNOMON_LIGHTS + light);
    }
    return entry;
}
