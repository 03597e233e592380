// The receiver library, bound to the Vulkan back end's resources. Define GNOMON_SET as the index at
// which Backend::receiver_set() is bound. GNOMON_RAYS, GNOMON_ATLAS or GNOMON_PAGES may be false if the
// shader looks up no light by that method, and its code folds away. So may GNOMON_MASKS.

#ifndef GNOMON_MASKS
#define GNOMON_MASKS true
#endif
#ifndef GNOMON_RAYS
#define GNOMON_RAYS true
#endif
#ifndef GNOMON_ATLAS
#define GNOMON_ATLAS true
#endif
#ifndef GNOMON_PAGES
#define GNOMON_PAGES true
#endif

layout(set = GNOMON_SET, binding = 0, std430) readonly restrict buffer GnomonData {
    vec4 gnomon_rows[];
};
layout(set = GNOMON_SET, binding = 1) uniform sampler2D gnomon_atlas;
layout(set = GNOMON_SET, binding = 2) uniform sampler2DArray gnomon_masks;
layout(set = GNOMON_SET, binding = 3, std430) readonly restrict buffer GnomonPageTable {
    uvec4 gnomon_page_table[];
};
layout(set = GNOMON_SET, binding = 4) uniform isampler2D gnomon_pool;
layout(set = GNOMON_SET, binding = 5, std430) readonly restrict buffer GnomonWords {
    uvec4 gnomon_word_rows[];
};

uvec4 gnomon_words(uint row) {
    return gnomon_word_rows[row];
}

vec4 gnomon_data(uint row) {
    return gnomon_rows[row];
}

float gnomon_load(ivec2 texel) {
    return texelFetch(gnomon_atlas, texel, 0).x;
}

vec4 gnomon_gather(vec2 uv) {
    return textureGather(gnomon_atlas, uv);
}

// Luminance, red, green and blue. A mask with one channel gives it as all four.
vec4 gnomon_mask(ivec2 pixel, uint layer) {
    return texelFetch(gnomon_masks, ivec3(pixel, layer), 0);
}

uvec4 gnomon_page_slot(uint index) {
    return gnomon_page_table[index];
}

int gnomon_page_load(ivec2 texel) {
    return texelFetch(gnomon_pool, texel, 0).x;
}

// The four texels that meet at a corner.
ivec4 gnomon_page_gather(vec2 corner) {
    return textureGather(gnomon_pool, corner / vec2(textureSize(gnomon_pool, 0)));
}

#define GNOMON_STACK_IN_MEMORY
#include "receiver.glsl"
