#version 460
// Light that fog scatters once towards the eye, marched with a shadow look-up at each step. The 16
// pixels of a block take interleaved steps, which fog_blend.comp averages (Toth and Umenhoffer 2009).
#include "frame.glsl"
#include "surface.glsl"
#include "sky.glsl"
#include "shadows.glsl"

const uint kSteps = 16u;
const float kForwardness = 0.45;
const float kSkyShare = 0.15;  // nothing shadows the sky's light, so it is dimmed

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 0, binding = 10, rgba16f) writeonly uniform image2D fog;

// Henyey and Greenstein's.
float phase(float cosine) {
    const float g = kForwardness;
    return (1.0 - g * g) / (4.0 * kPi * pow(1.0 + g * g - 2.0 * g * cosine, 1.5));
}

vec3 scattered(vec3 position, vec3 ray, vec2 pixel) {
    vec3 sum = vec3(0.0);
    uvec3 cell = light_cell(pixel, position);
    for (uint word = 0u; word < light_words(); ++word) {
        for (uint bits = lights_in(cell, word); bits != 0u; bits &= bits - 1u) {
            Light light = lights[word * 32u + uint(findLSB(bits))];
            vec3 to_light;
            float arriving = falloff(light, position, to_light);
            if (arriving <= 0.0) continue;
            vec3 seen = light.shadow == kNoShadow ? vec3(1.0) : light_in_fog(light, position, pixel);
            sum += light.intensity * seen * (arriving * phase(dot(to_light, ray)));
        }
    }
    // One step that lands beside a lamp would show as a spark.
    return min(sum * exposure.scale, 20.0) + kSkyShare * ambient_radiance(ray);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, ivec2(frame.size)))) return;
    vec2 pixel = vec2(texel) + 0.5;
    vec3 start = position_at(pixel, 1.0);
    vec3 ray = -direction_to_eye(start);

    // Metres along the ray: where it is inside the fog's box, and before the opaque surface.
    vec3 slope = mix(ray, vec3(1e-12), equal(ray, vec3(0.0)));
    vec3 low = (frame.fog_min - start) / slope, high = (frame.fog_max - start) / slope;
    vec3 entries = min(low, high), exits = max(low, high);
    float near = max(max(entries.x, entries.y), max(entries.z, 0.0));
    float far = min(min(exits.x, exits.y), exits.z);
    float depth = texelFetch(depth_texture, texel, 0).r;
    if (depth > 0.0) far = min(far, distance(position_at(pixel, depth), start));
    far = max(far, near);
    Veil veil = veil_at(texel);
    float veil_distance = veil.depth > 0.0 ? clamp(distance(position_at(pixel, veil.depth), start), near, far) : far;

    // Steps are spaced by how much of their light reaches the eye, so each weighs the same.
    float lost = 1.0 - exp(-frame.fog_density * (far - near));
    const int bayer[16] = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    float offset = (float(bayer[(texel.x & 3) + 4 * (texel.y & 3)]) + 0.5) / 16.0;
    vec3 sum = vec3(0.0);
    for (uint i = 0u; i < kSteps && lost > 0.0; ++i) {
        float along = near - log(1.0 - lost * (float(i) + offset) / float(kSteps)) / frame.fog_density;
        sum += scattered(start + ray * along, ray, pixel) * (along > veil_distance ? veil.passed : vec3(1.0));
    }
    float kept = mix(exp(-frame.fog_density * (veil_distance - near)), 1.0 - lost, dot(veil.passed, kLuminance));
    imageStore(fog, texel, vec4(sum * (lost / float(kSteps)), kept));
}
