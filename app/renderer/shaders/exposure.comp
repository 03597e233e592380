#version 460
// An incident light meter. It reads the light that arrives at visible surfaces, before shadows and
// albedo, so it runs ahead of shading, lags no frame, and keeps dark things dark.
#define EXPOSURE_ACCESS writeonly
#include "frame.glsl"

const uint kThreads = 128u;
const uint kSamples = 2048u;
const float kWhite = 1.15;  // what white paper reflects under the metered light

layout(local_size_x = kThreads) in;

shared vec2 sums[kThreads];

float brightest(vec3 color) { return max(color.r, max(color.g, color.b)); }

bool surface_at(sampler2D depths, ivec2 pixel, out vec3 position) {
    float depth = texelFetch(depths, min(pixel, ivec2(frame.size) - 1), 0).r;
    position = position_at(vec2(pixel) + 0.5, max(depth, 1e-12));
    return depth > 0.0;
}

float illuminance(sampler2D depths, ivec2 pixel) {
    vec3 position, beside, below;
    if (!surface_at(depths, pixel, position)) return 0.0;
    surface_at(depths, pixel + ivec2(1, 0), beside);
    surface_at(depths, pixel + ivec2(0, 1), below);
    vec3 normal = facing_normal(beside - position, below - position, direction_to_eye(position));
    uvec3 cell = light_cell(vec2(pixel) + 0.5, position);
    float sum = 0.0;
    for (uint word = 0u; word < light_words(); ++word) {
        for (uint bits = lights_in(cell, word); bits != 0u; bits &= bits - 1u) {
            Light light = lights[word * 32u + uint(findLSB(bits))];
            vec3 to_light;
            float arriving = brightest(light.intensity) * falloff(light, position, to_light);
            sum += arriving * mix(0.4, 1.0, max(dot(normal, to_light), 0.0));
        }
    }
    return sum;
}

// For a picture in which nothing is lit.
float illuminance_at_camera() {
    float most = 0.0;
    for (uint i = 0u; i < frame.light_count; ++i) {
        float distance2 = lights[i].type == kSun ? 1.0 : dot(lights[i].position, lights[i].position);
        most = max(most, brightest(lights[i].intensity) / max(distance2, 1e-6));
    }
    return most > 0.0 ? most : 1.0;
}

// A term of a geometric mean that leans to the bright, so that a pool of light in the dark is not
// burnt out.
vec2 reading(float value) { return value > 0.0 ? vec2(log2(value), 1.0) * pow(value, 0.4) : vec2(0.0); }

void main() {
    vec2 sum = vec2(0.0);
    for (uint i = gl_LocalInvocationIndex; i < kSamples; i += kThreads) {
        vec2 spot = vec2((float(i) + 0.5) / float(kSamples), fract(float(i) * 0.61803399));
        ivec2 pixel = ivec2(spot * frame.size);
        Veil veil = veil_at(pixel);
        float passed = dot(veil.passed, kLuminance);
        sum += reading(illuminance(depth_texture, pixel)) * passed;
        if (veil.depth > 0.0) sum += reading(illuminance(veil_depth_texture, pixel)) * (1.0 - passed);
    }
    sums[gl_LocalInvocationIndex] = sum;
    barrier();
    if (gl_LocalInvocationIndex != 0u) return;

    for (uint i = 1u; i < kThreads; ++i) sum += sums[i];
    float key = sum.y > 0.0 ? exp2(sum.x / sum.y) : illuminance_at_camera();
    exposure.scale = frame.gain * kWhite * kPi / key;
    exposure.daylight = min(frame.sun_intensity / key, 1.0);
}
