// The least that a host can do with the whole receiver library, in any stage: sum a pixel's own
// lights. With PRINTED, the library is the text that `gnomon shader` gives.
#version 460
#extension GL_EXT_buffer_reference : require

#ifdef VERTEX
void main() {
    gl_Position = vec4(gl_VertexIndex & 1, gl_VertexIndex >> 1, 0.0, 1.0);
}
#else
#ifdef PRINTED
layout(binding = 0, std430) readonly buffer Data {
    vec4 data[];
};
layout(binding = 1) uniform sampler2D atlas;
layout(binding = 5, std430) readonly buffer Words {
    uvec4 words[];
};
uvec4 gnomon_words(uint row) { return words[row]; }
vec4 gnomon_data(uint row) { return data[row]; }
float gnomon_load(ivec2 texel) { return texelFetch(atlas, texel, 0).x; }
vec4 gnomon_gather(vec2 uv) { return textureGather(atlas, uv); }
#include "printed.glsl"
#else
layout(constant_id = 0) const bool kAtlas = true;
layout(constant_id = 1) const bool kPages = true;
layout(constant_id = 2) const bool kRays = true;

#define GNOMON_SET 0
#define GNOMON_ATLAS kAtlas
#define GNOMON_PAGES kPages
#define GNOMON_RAYS kRays
#include "gnomon/vulkan.glsl"
#endif

layout(buffer_reference, std430) buffer Rows {
    vec4 at[];
};

layout(push_constant) uniform Constants {
    Rows rows;
};

float shade(vec2 pixel) {
    uint row = 4u * uint(pixel.x + 64.0 * pixel.y);
    GnomonReceiver receiver = gnomon_receiver(rows.at[row].xyz, rows.at[row + 1u].xyz, pixel, 0u);
    receiver.smooth_normal = rows.at[row + 2u].xyz;
    receiver.opaque = rows.at[row].w > 0.0;
    receiver.thin = rows.at[row + 1u].w > 0.0;
    receiver.tolerance = rows.at[row + 2u].w;
    float sum = 0.0;
    for (uint lights = floatBitsToUint(rows.at[row + 3u].x); lights != 0u; lights &= lights - 1u) {
        sum += gnomon_visibility(uint(findLSB(lights)), receiver);
    }
    return sum;
}

#ifdef COMPUTE
layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    rows.at[gl_GlobalInvocationID.x].x = shade(vec2(gl_GlobalInvocationID.xy));
}
#else
void main() {
    gl_FragDepth = shade(gl_FragCoord.xy);
}
#endif
#endif
