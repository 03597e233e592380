#version 460
#include "post.glsl"

const float kContrast = 1.35;
const float kMiddleGrey = 0.18;
const float kCrosstalk = 0.08;

// An S-curve that keeps middle grey. The channels are mixed a little on the way in and parted on
// the way out, so that a bright pure colour bleaches to white as on film.
vec3 filmic(vec3 radiance) {
    const float shoulder = pow(kMiddleGrey, kContrast) * (1.0 / kMiddleGrey - 1.0);
    vec3 lifted = pow(mix(max(radiance, 1e-9), vec3(max(luma(radiance), 0.0)), kCrosstalk), vec3(kContrast));
    vec3 curved = lifted / (lifted + shoulder);
    return clamp(mix(curved, vec3(luma(curved)), -kCrosstalk), 0.0, 1.0);
}

vec3 encode_srgb(vec3 color) {
    return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color, lessThan(color, vec3(0.0031308)));
}

vec4 process(ivec2 texel, vec4 color) {
    float dither = fract(dot(vec2(texel), vec2(0.7548777, 0.5698403))) - 0.5;  // against banding
    float coverage = transparent ? color.a : 1.0;
    vec3 toned = encode_srgb(filmic(color.rgb / max(coverage, 1e-4))) + dither / 255.0;
    return vec4(toned * coverage, coverage);
}
