// A debug view's picture, in sRGB. Mirrors debug_pass.cpp. Its alpha is the mask, and is kept.

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 1, binding = 0, rgba8) uniform image2D picture;

layout(push_constant) uniform DebugBlock {
    vec3 corner;  // of the scene's box, or of the atlas in the picture
    uint view;
    vec3 size;  // the atlas's third is a texel's, in pixels
} debug;

#ifdef SHADOWS_GNOMON
#define GNOMON_SET 2
#include "gnomon/vulkan.glsl"
#include "gnomon/debug.glsl"
#endif

vec3 debug_color(ivec2 texel, vec4 shown);

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, imageSize(picture)))) return;
    vec4 shown = imageLoad(picture, texel);
    imageStore(picture, texel, vec4(debug_color(texel, shown), shown.a));
}
