// Set 0: the camera, the lights and the render targets. Mirrors frame_data.cpp.
// Positions are relative to the camera.

const uint kNoShadow = 0xFFFFFFFFu;
const uint kSun = 0u;
const uint kGridCells = 32u;
const float kPi = 3.14159265;

layout(set = 0, binding = 0) uniform FrameBlock {
    mat4 clip_from_origin;
    vec3 right;
    float half_width;  // at a view depth of 1, unless orthographic
    vec3 up;
    float half_height;
    vec3 forward;
    bool orthographic;
    vec3 to_sun;  // the brightest
    float sun_intensity;
    vec3 sun_color;
    float grid_depth;
    vec2 size;
    vec2 depth_terms;
    uint light_count;
    uint mask_light;
    bool transparent;  // alpha is then coverage, which colours are multiplied by, and not the mask
    int catcher;       // a material
} frame;

struct Light {
    vec3 position;
    float inverse_range;
    vec3 direction;
    float cone_scale;
    vec3 intensity;
    float cone_offset;
    uint type;
    uint shadow;  // its index in the shadow system, or kNoShadow
    float radius;
};

layout(set = 0, binding = 1, std430) readonly buffer LightBlock { Light lights[]; };
layout(set = 0, binding = 2, std430) readonly buffer GridBlock { uint grid_bits[]; };

#ifndef EXPOSURE_ACCESS
#define EXPOSURE_ACCESS readonly
#endif
layout(set = 0, binding = 3, std430) EXPOSURE_ACCESS buffer ExposureBlock {
    float scale;     // from the scene's light units to the tone map's
    float daylight;  // 0 to 1: how much of the picture's light is the sun's
} exposure;

layout(set = 0, binding = 4) uniform sampler2D depth_texture;

vec3 position_at(vec2 pixel, float depth) {
    vec2 lateral = (2.0 * pixel - frame.size) / frame.size * vec2(frame.half_width, frame.half_height);
    vec3 across = frame.right * lateral.x - frame.up * lateral.y;
    return frame.orthographic
        ? across + frame.forward * (frame.depth_terms.x + frame.depth_terms.y * depth)
        : (across + frame.forward) * (frame.depth_terms.y / (depth + frame.depth_terms.x));
}

vec3 direction_to_eye(vec3 position) {
    return frame.orthographic ? -frame.forward : -normalize(position);
}

// The plane through two tangents, of any scale, facing the eye.
vec3 facing_normal(vec3 a, vec3 b, vec3 to_eye) {
    vec3 normal = cross(normalize(a), normalize(b));
    if (!(dot(normal, normal) > 0.0)) return to_eye;
    return normalize(dot(normal, to_eye) < 0.0 ? -normal : normal);
}

// The lights that may reach a point are those in its column, its row and its slice alike.
uint light_words() { return (frame.light_count + 31u) / 32u; }

uvec3 light_cell(vec2 pixel, vec3 position) {
    float slice = sqrt(max(dot(position, frame.forward), 0.0) / frame.grid_depth);
    vec3 cell = min(vec3(pixel / frame.size, slice) * float(kGridCells), float(kGridCells - 1u));
    return (uvec3(cell) + uvec3(0u, 1u, 2u) * kGridCells) * light_words();
}

uint lights_in(uvec3 cell, uint word) {
    return grid_bits[cell.x + word] & grid_bits[cell.y + word] & grid_bits[cell.z + word];
}

// KHR_lights_punctual's falloff, by distance and cone.
float falloff(Light light, vec3 position, out vec3 to_light) {
    to_light = -light.direction;
    if (light.type == kSun) return 1.0;
    vec3 offset = light.position - position;
    float distance2 = max(dot(offset, offset), 1e-20);
    to_light = offset * inversesqrt(distance2);
    float reach = distance2 * light.inverse_range * light.inverse_range;
    float window = max(1.0 - reach * reach, 0.0);
    float cone = clamp(dot(-to_light, light.direction) * light.cone_scale + light.cone_offset, 0.0, 1.0);
    return window * cone * cone / max(distance2, light.radius * light.radius);
}
