// Lights one pixel of the G-buffer.
#include "frame.glsl"
#include "surface.glsl"
#include "shading.glsl"

layout(set = 0, binding = 5) uniform usampler2D surface_texture;
layout(set = 0, binding = 6) uniform sampler2D emission_texture;

vec4 light_pixel(ivec2 texel) {
    vec2 pixel = vec2(texel) + 0.5;
    float depth = texelFetch(depth_texture, texel, 0).r;
    if (depth == 0.0) return background(pixel);
    Surface surface = unpack_surface(texelFetch(surface_texture, texel, 0),
                                     texelFetch(emission_texture, texel, 0).rgb);
    return shade(surface, position_at(pixel, depth), pixel);
}
