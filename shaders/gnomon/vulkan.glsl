// The receiver library, bound to the Vulkan back end's resources. Define GNOMON_SET as the index at
// which Backend::receiver_set() is bound.

layout(set = GNOMON_SET, binding = 0, std430) readonly restrict buffer GnomonData {
    vec4 gnomon_rows[];
};
layout(set = GNOMON_SET, binding = 1) uniform sampler2D gnomon_atlas;
layout(set = GNOMON_SET, binding = 2) uniform sampler2DArray gnomon_masks;

vec4 gnomon_data(uint row) {
    return gnomon_rows[row];
}

float gnomon_load(ivec2 texel) {
    return texelFetch(gnomon_atlas, texel, 0).x;
}

vec4 gnomon_gather(vec2 uv) {
    return textureGather(gnomon_atlas, uv);
}

float gnomon_mask(ivec2 pixel, uint layer) {
    return texelFetch(gnomon_masks, ivec3(pixel, layer), 0).x;
}

#define GNOMON_ACCESSORS 2
#include "receiver.glsl"
