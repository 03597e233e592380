// A rasteriser places a vast triangle only to within its far corners' rounding, which would slide the
// shadows on it. So such a mesh takes its depth from its plane. Include this after material.glsl.

layout(location = 5) flat in vec3 depth_plane;

// Every pass gets the same bits.
float surface_depth() {
    if (!HAS(kVast)) return gl_FragCoord.z;
    precise float depth = depth_plane.x * gl_FragCoord.x + depth_plane.y * gl_FragCoord.y + depth_plane.z;
    // At its horizon, a plane's depth may leave the range.
    return clamp(depth, 0.5 * gl_FragCoord.z, 1.0);
}
