// What the passes over a camera's depth share.
#include "../../shaders/addresses.glsl"
#include "screen_records.glsl"

layout(set = 1, binding = 0) uniform sampler2D depth_buffer;

layout(push_constant) uniform Constants {
    ScreenConstants screen;
};

float depth_at(ivec2 pixel) {
    return texelFetch(depth_buffer, screen.corner + clamp(pixel, ivec2(0), screen.size - 1), 0).x;
}

// Relative to the camera.
vec3 position_at(ivec2 pixel, float depth) {
    vec4 point = screen.eye_from_pixel * vec4(vec2(pixel) + 0.5 - 0.5 * vec2(screen.size), depth, 1.0);
    return point.xyz / point.w;
}
