// What the passes over a camera's depth share.
#extension GL_EXT_buffer_reference : require

layout(buffer_reference, std430, buffer_reference_align = 4) restrict buffer DepthSpan {
    uint greatest_inverted;  // the bits of the least depth, inverted, so that both start at zero
    uint greatest;
};

layout(set = 1, binding = 0) uniform sampler2D depth_buffer;

layout(push_constant) uniform Constants {
    mat4 eye_from_pixel;  // (x, y, depth, 1) to a position relative to the camera, homogeneous
    ivec2 size;
    float sky;  // the depth of a pixel with nothing in it
    uint camera;
    DepthSpan span;
    uint light;
    uint layer;
    ivec2 area_corner;  // of the camera's part of the depth buffer
};

float depth_at(ivec2 pixel) {
    return texelFetch(depth_buffer, area_corner + clamp(pixel, ivec2(0), size - 1), 0).x;
}
