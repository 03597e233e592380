#version 460
// Averages fog.comp's interleaved steps, and lays the fog over the picture.
#include "frame.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 0, binding = 7, rgba16f) uniform image2D radiance;
layout(set = 0, binding = 10, rgba16f) readonly uniform image2D fog;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 last = ivec2(frame.size) - 1;
    if (any(greaterThan(texel, last))) return;
    float kept = imageLoad(fog, texel).a;
    // A tent of half-width 4 weighs every phase of the 4x4 pattern alike. Neighbours that look
    // through another depth of fog are left out, so that silhouettes stay sharp.
    vec4 sum = vec4(0.0);
    for (int y = -3; y <= 3; ++y) {
        for (int x = -3; x <= 3; ++x) {
            vec4 other = imageLoad(fog, clamp(texel + ivec2(x, y), ivec2(0), last));
            float unlike = abs(other.a - kept) / (1.001 - kept);
            sum += vec4(other.rgb, 1.0) * float((4 - abs(x)) * (4 - abs(y))) * (1.0 - smoothstep(0.05, 0.15, unlike));
        }
    }
    vec4 behind = imageLoad(radiance, texel);
    imageStore(radiance, texel, vec4(behind.rgb * kept + sum.rgb / sum.a, behind.a));
}
