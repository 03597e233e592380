#version 460
#include "deferred.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 0, binding = 7, rgba16f) writeonly uniform image2D radiance;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(texel, ivec2(frame.size)))) imageStore(radiance, texel, light_pixel(texel));
}
