// The hardware rasteriser. An instance is one cluster of a batch, clipped to its page
// in a viewport as large as the pool.
#version 460
#include "kernel.glsl"
#include "../../casters/shaders/alpha_map.glsl"
#include "clusters.glsl"
#include "page_view.glsl"
#include "triangle.glsl"

out float gl_ClipDistance[4];
layout(location = 0) out vec3 cutout;
layout(location = 1) flat out float cutoff;
layout(location = 2) flat out uvec3 map;
layout(location = 3) flat out vec3 plane;
layout(location = 4) flat out vec2 limits;
layout(location = 5) flat out ivec2 corner;
layout(location = 6) flat out ivec4 rect;

void main() {
    gl_Position = vec4(0.0, 0.0, -1.0, 1.0);
    gl_ClipDistance = float[4](-1.0, -1.0, -1.0, -1.0);
    uint batch = uint(gl_InstanceIndex) / kBatchClusters.x;
    if (uint(gl_InstanceIndex) % kBatchClusters.x >= frame.batches.at[batch].count) {
        return;
    }
    uvec2 cluster = frame.batches.at[batch].clusters[uint(gl_InstanceIndex) % kBatchClusters.x].xy;
    Caster caster = frame.casters.at[cluster.x];
    if (uint(gl_VertexIndex) / 3u >= triangles_in(caster, cluster.y)) {
        return;
    }
    uint page = frame.batches.at[batch].page;
    PageView view = view_of(frame.batches.at[batch].key);
    Triangle triangle = triangle_of(view, caster, cluster.y, uint(gl_VertexIndex) / 3u);
    Depths depths = depths_of(view, triangle);
    plane = depths.plane;
    limits = depths.side != 0.0 ? depths.limits : vec2(GNOMON_PAGE_EMPTY);
    corner = corner_of(page);
    rect = dirty_rect(frame.batches.at[batch].dirty);

    vec3 point = triangle.projected[gl_VertexIndex % 3];
    vec2 in_pool = point.xy + (vec2(corner) + 0.5) * point.z;
    vec2 pool_size = vec2(corner_of(frame.page_count - 1u) + 64);
    gl_Position = vec4(2.0 * in_pool / pool_size - point.z, 0.5 * point.z, point.z);
    // Whatever is dirty, the same cuts make the same texels.
    gl_ClipDistance = float[4](point.x + 0.5 * point.z, point.y + 0.5 * point.z, 63.5 * point.z - point.x,
                               63.5 * point.z - point.y);
    cutoff = caster.cutoff;
    map = alpha_map_of(caster, frame.arena);
    cutout = cutoff > 0.0 ? cutout_of(caster, frame.arena, triangle.vertices[gl_VertexIndex % 3]) : vec3(0.0);
}
