#version 460
#include "frame.glsl"

// The pivot is the point of the mesh's box that is nearest the camera, or from afar its middle.
// Offsets from it stay small where precision shows, however far the mesh is from its own origin
// or the world's.
layout(location = 0) in mat3x4 rows;  // from the pivot, in the mesh's space, to the camera's origin
layout(location = 3) in vec3 pivot;
layout(location = 4) in vec3 plane;  // a vast flat mesh's depth is this . (pixel, 1)
layout(location = 5) in vec3 position;
#ifndef POSITION_ONLY
layout(location = 6) in vec4 uvs;
layout(location = 7) in vec4 color;
layout(location = 8) in vec3 normal;
layout(location = 9) in vec4 tangent;
layout(location = 0) out vec4 vertex_uvs;
layout(location = 1) out vec4 vertex_color;
layout(location = 2) out vec3 vertex_normal;
layout(location = 3) out vec3 pivot_offset;
layout(location = 4) out vec4 vertex_tangent;
layout(location = 5) flat out vec3 depth_plane;
#endif

invariant gl_Position;

vec3 unit_or_zero(vec3 v) { return dot(v, v) > 0.0 ? normalize(v) : vec3(0.0); }

void main() {
    mat3 linear = mat3(rows);
    vec3 offset = (position - pivot) * linear;
    gl_Position = frame.clip_from_origin * vec4(offset + vec3(rows[0].w, rows[1].w, rows[2].w), 1.0);
#ifndef POSITION_ONLY
    mat3 cofactors = mat3(cross(linear[1], linear[2]), cross(linear[2], linear[0]), cross(linear[0], linear[1]));
    float handedness = dot(linear[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vertex_normal = unit_or_zero(normal * cofactors) * handedness;
    vertex_tangent = vec4(unit_or_zero(tangent.xyz * linear), tangent.w * handedness);
    vertex_uvs = uvs;
    vertex_color = color;
    pivot_offset = offset;
    depth_plane = plane;
#endif
}
