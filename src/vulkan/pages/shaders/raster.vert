// The hardware rasteriser. An instance is one cluster of a batch, clipped to its page
// in a viewport as large as the pool.
#version 460
#include "kernel.glsl"
#include "clusters.glsl"
#include "page_view.glsl"
#include "triangle.glsl"
#include "cut.glsl"

out float gl_ClipDistance[4];
layout(location = 0) out vec4 cutout;
layout(location = 1) flat out float cutoff;
layout(location = 2) flat out uvec3 map;
layout(location = 3) flat out vec3 plane;
layout(location = 4) flat out vec2 limits;
layout(location = 5) flat out ivec2 corner;
layout(location = 6) flat out ivec4 rect;
layout(location = 7) out vec3 inside;  // positive within each edge

// Texels from the page within which a clipper's floats still place an edge well.
const float kClipReach = 1024.0;
// What snapping may move an edge by, in texels.
const float kSnap = 1.0 / 256.0;

bool is_near(Triangle triangle) {
    mat3 p = transpose(triangle.projected);
    return all(lessThan(max(abs(p[0]), abs(p[1])), kClipReach * p[2]));
}

void main() {
    gl_Position = vec4(0.0, 0.0, -1.0, 1.0);
    gl_ClipDistance = float[4](-1.0, -1.0, -1.0, -1.0);
    Batch batch = frame.batches.at[uint(gl_InstanceIndex) / kOpaqueBatch];
    if (uint(gl_InstanceIndex) % kOpaqueBatch >= batch.count) {
        return;
    }
    uvec2 cluster = frame.batch_entries.at[gl_InstanceIndex].cluster;
    CasterRecord caster = frame.casters.at[cluster.x];
    uint index = uint(gl_VertexIndex) / 3u;
    if (index >= triangles_in(caster, cluster.y)) {
        return;
    }
    PageView view = view_of(batch.key);
    Triangle triangle = triangle_of(view, caster, cluster.y, index);
    Depths depths = depths_of(view, triangle);
    ivec4 bounds = bounds_of(triangle, ivec4(0, 0, 63, 63));
    if (depths.side == 0.0 || any(greaterThan(bounds.xy, bounds.zw))) {
        return;
    }
    Cut cut = cut_of(caster, triangle, cluster.y, index);
    cutoff = caster.cutoff;
    map = cut.map;
    plane = depths.plane;
    limits = depths.limits;
    corner = corner_of(batch.page);
    rect = dirty_rect(batch.dirty);

    int vertex = gl_VertexIndex % 3;
    vec3 point = triangle.projected[vertex];
    cutout = cut.corners[vertex];
    inside = vec3(1.0);
    // Clipping a far corner would move the edges, by an amount that depends on where in the pool the
    // page lies. So such a triangle is drawn as one that covers its bounds, with its own edges tested.
    if (!is_near(triangle)) {
        point = vec3(vec2(bounds.xy) - 0.5 + 2.0 * vec2(vertex == 1, vertex == 2) * vec2(bounds.zw - bounds.xy + 1), 1.0);
        mat3 edges = transpose(edges_of(triangle) * depths.side);
        cutout = cut.corners * (edges * point);
        inside = edges * point + kSnap * (abs(edges[0]) + abs(edges[1]));
    }
    vec2 in_pool = point.xy + (vec2(corner) + 0.5) * point.z;
    vec2 pool_size = vec2(corner_of(frame.page_count - 1u) + 64);
    gl_Position = vec4(2.0 * in_pool / pool_size - point.z, 0.5 * point.z, point.z);
    // Whatever is dirty, the same cuts make the same texels.
    gl_ClipDistance = float[4](point.x + 0.5 * point.z, point.y + 0.5 * point.z, 63.5 * point.z - point.x,
                               63.5 * point.z - point.y);
}
