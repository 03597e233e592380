// Finds the least and greatest view-space z that a camera saw: under an oblique near plane, stored
// depths alone do not tell. Here eye_from_pixel gives view space. Each thread reads 4x4 pixels.
#version 460
#include "screen_constants.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

shared uint group_span[2];

void main() {
    if (gl_LocalInvocationIndex == 0u) {
        group_span = uint[2](0u, 0u);
    }
    barrier();

    uvec2 found = uvec2(0u);
    ivec2 corner = ivec2(gl_WorkGroupID.xy * 32u + gl_LocalInvocationID.xy);
    for (int i = 0; i < 16; i++) {
        ivec2 pixel = min(corner + 8 * ivec2(i % 4, i / 4), screen.size - 1);
        float depth = depth_at(pixel);
        uint bits = floatBitsToUint(position_at(pixel, depth).z);
        bits ^= bits < 0x80000000u ? 0x80000000u : kNone;
        found = depth == screen.sky ? found : max(found, uvec2(~bits, bits));
    }
    atomicMax(group_span[0], found.x);
    atomicMax(group_span[1], found.y);
    barrier();

    if (gl_LocalInvocationIndex == 0u) {
        atomicMax(screen.spans.at[screen.camera].least_inverted, group_span[0]);
        atomicMax(screen.spans.at[screen.camera].greatest, group_span[1]);
    }
}
