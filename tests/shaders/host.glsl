// The least that a host can do with the whole receiver library, in any stage. No part of the receiver
// is known to the compiler.
#version 460
#extension GL_EXT_buffer_reference : require

#ifdef VERTEX
void main() {
    gl_Position = vec4(gl_VertexIndex & 1, gl_VertexIndex >> 1, 0.0, 1.0);
}
#else
layout(constant_id = 0) const bool kAtlas = true;
layout(constant_id = 1) const bool kPages = true;
layout(constant_id = 2) const bool kRays = true;

#define GNOMON_SET 0
#define GNOMON_ATLAS kAtlas
#define GNOMON_PAGES kPages
#define GNOMON_RAYS kRays
#include "gnomon/vulkan.glsl"

layout(buffer_reference, std430) buffer Rows {
    vec4 at[];
};

layout(push_constant) uniform Constants {
    Rows rows;
    uint light;
};

float shade(vec2 pixel) {
    uint row = 3u * uint(pixel.x + 64.0 * pixel.y);
    GnomonReceiver receiver = gnomon_receiver(rows.at[row].xyz, rows.at[row + 1u].xyz, pixel, 0u);
    receiver.smooth_normal = rows.at[row + 2u].xyz;
    receiver.opaque = rows.at[row].w > 0.0;
    receiver.thin = rows.at[row + 1u].w > 0.0;
    receiver.tolerance = rows.at[row + 2u].w;
    return gnomon_visibility(light, receiver);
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
