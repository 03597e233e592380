// The view-space z that a camera saw, as words that sort as the floats do. Zeros mean nothing seen.
struct DepthSpan {
    uint least_inverted;
    uint greatest;
};
GNOMON_ARRAY(DepthSpans, DepthSpan, 4, restrict);

struct ScreenConstants {
    mat4 eye_from_pixel;  // (x, y, depth, 1) to a position relative to the camera, homogeneous
    ivec2 size;
    ivec2 corner;  // of the camera's part of the depth buffer
    DepthSpans spans;
    float sky;  // the depth of a pixel with nothing in it
    uint camera;
    uint light;
    uint layer;  // of the masks
    uint spacing;  // of the pixels to resolve: 1, or 2 at half resolution
    uint unused;
};
