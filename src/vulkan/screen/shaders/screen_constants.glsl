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
