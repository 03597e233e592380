// Set 0: the camera, the lights and the render targets. Mirrors frame_data.cpp.
// Positions are relative to the camera.

const uint kNoShadow = 0xFFFFFFFFu;
const uint kSun = 0u;
const uint kSphere = 0u, kTube = 3u;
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
    vec3 fog_min;      // the box that the fog fills
    float fog_density;
    vec3 fog_max;
    bool veiled;  // some see-through surface is in view, so the veil was drawn
    bool mask_blended;
    float gain;  // the camera's, over the metered exposure
} frame;

struct Light {
    vec3 position;
    float inverse_range;
    vec3 direction;
    float cone_scale;
    vec3 intensity;
    float cone_offset;
    vec3 width_axis;
    uint shape;
    vec2 half_size;  // of the rectangle that stands for its shape; a sphere's radius is the first
    uint type;
    uint shadow;  // its index in the shadow system, or kNoShadow
    bool two_sided;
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
layout(set = 0, binding = 8) uniform sampler2D veil_depth_texture;
layout(set = 0, binding = 9) uniform sampler2D veil_texture;

const vec3 kLuminance = vec3(0.2126, 0.7152, 0.0722);

// The nearest see-through surface in front of a pixel's opaque one.
struct Veil {
    float depth;  // 0 if there is none
    vec3 passed;  // its transmittance
};

Veil veil_at(ivec2 texel) {
    float depth = frame.veiled ? texelFetch(veil_depth_texture, texel, 0).r : 0.0;
    if (depth == 0.0 || depth < texelFetch(depth_texture, texel, 0).r) return Veil(0.0, vec3(1.0));
    return Veil(depth, texelFetch(veil_texture, texel, 0).rgb);
}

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

// One edge's term in Lambert's formula: the angle between two directions, along their plane's normal.
vec3 edge_integral(vec3 a, vec3 b) {
    vec3 normal = cross(a, b - a);
    float sine = max(length(normal), 1e-20);
    // The series, where a driver's arctangent is too coarse.
    return normal * (sine < 0.2 && dot(a, b) > 0.0 ? 1.0 + sine * sine / 6.0 : atan(sine, dot(a, b)) / sine);
}

// The vector irradiance from a shaped light of unit intensity along its axis, `offset` away. From
// afar it tends to the inverse square law, times the cosine at the emitter.
vec3 shape_irradiance(Light light, vec3 offset) {
    vec3 across = cross(light.width_axis, light.shape == kTube ? offset : light.direction);
    across *= inversesqrt(max(dot(across, across), 1e-30));
    float facing = dot(cross(across, light.width_axis), offset);
    bool shines = light.shape == kTube || light.two_sided || facing < 0.0;
    float distance2 = dot(offset, offset);
    vec3 irradiance = shines ? offset / distance2 * abs(facing) / distance2 : vec3(0.0);
    // From further off the four edges' terms would cancel in floats, and that limit is exact enough.
    if (shines && dot(light.half_size, light.half_size) >= 1e-3 * distance2) {
        vec3 u = light.width_axis * light.half_size.x;
        vec3 v = across * light.half_size.y;
        vec3 a = normalize(offset - u - v), b = normalize(offset + u - v);
        vec3 c = normalize(offset + u + v), d = normalize(offset - u + v);
        vec3 sum = edge_integral(a, b) + edge_integral(b, c) + edge_integral(c, d) + edge_integral(d, a);
        irradiance = sum * (sign(dot(sum, offset)) / (8.0 * light.half_size.x * light.half_size.y));
    }
    return irradiance;
}

// KHR_lights_punctual's falloff, by distance and cone.
float lamp_falloff(Light light, vec3 position, out vec3 to_light) {
    vec3 offset = light.position - position;
    float distance2 = max(dot(offset, offset), 1e-20);
    to_light = offset * inversesqrt(distance2);
    float reach = distance2 * light.inverse_range * light.inverse_range;
    float window = max(1.0 - reach * reach, 0.0);
    float cone = clamp(dot(-to_light, light.direction) * light.cone_scale + light.cone_offset, 0.0, 1.0);
    float spread = 1.0 / max(distance2, light.half_size.x * light.half_size.x);
    if (light.shape != kSphere) {
        vec3 irradiance = shape_irradiance(light, offset);
        spread = length(irradiance);
        if (spread > 0.0) to_light = irradiance / spread;
    }
    return window * cone * cone * spread;
}

float falloff(Light light, vec3 position, out vec3 to_light) {
    to_light = -light.direction;
    return light.type == kSun ? 1.0 : lamp_falloff(light, position, to_light);
}
