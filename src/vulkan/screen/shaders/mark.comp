// Finds the least and greatest depth that a camera saw. Each thread reads 4x4 pixels.
#version 460
#include "screen_constants.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

shared uint group_span[2];

void main() {
    if (gl_LocalInvocationIndex == 0u) {
        group_span = uint[2](0u, 0u);
    }
    barrier();

    // Floats that are not negative sort as their bits do.
    uvec2 found = uvec2(0u);
    ivec2 corner = ivec2(gl_WorkGroupID.xy * 32u + gl_LocalInvocationID.xy);
    for (int i = 0; i < 16; i++) {
        float depth = depth_at(corner + 8 * ivec2(i % 4, i / 4));
        uint bits = floatBitsToUint(abs(depth));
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
