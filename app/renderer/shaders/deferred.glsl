// Lights one pixel of the G-buffer.
#include "frame.glsl"
#include "gbuffer.glsl"
#include "shading.glsl"

vec4 light_pixel(ivec2 texel) {
    vec2 pixel = vec2(texel) + 0.5;
    float depth = texelFetch(depth_texture, texel, 0).r;
    if (depth == 0.0) return background(pixel);
    return shade(surface_at(texel), position_at(pixel, depth), pixel);
}
