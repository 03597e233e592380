// Most of a cluster's triangles miss the page. This finds the rest, a thread for each. It waits mostly
// on memory, so it runs apart from the rasteriser, whose shared memory allows few threads at once.
#version 460
#include "kernel.glsl"
#include "clusters.glsl"
#include "page_view.glsl"
#include "triangle.glsl"

layout(local_size_x = kClusterTriangles, local_size_y = kSiftClusters) in;
layout(push_constant) uniform Constants {
    uint kind;
};

bool may_cover(Triangle triangle, ivec4 rect) {
    ivec4 bounds = bounds_of(triangle, rect);
    // Whichever way it faces, all three edges must be able to take the same sign.
    mat3 edges = transpose(edges_of(triangle));
    vec3 middle = edges * vec3(0.5 * vec2(bounds.xy + bounds.zw), 1.0);
    vec3 swing = mat2x3(abs(edges[0]), abs(edges[1])) * (0.5 * vec2(bounds.zw - bounds.xy) + 0.25);
    return all(lessThanEqual(bounds.xy, bounds.zw)) &&
           (all(greaterThan(swing, middle)) || all(greaterThan(swing, -middle)));
}

void main() {
    uint batch = kind * frame.batch_capacity + GROUP_INDEX;
    uint entry = gl_WorkGroupID.z * kSiftClusters + gl_LocalInvocationID.y;
    if (GROUP_INDEX >= min(frame.tally.batches[kind], frame.batch_capacity) ||
        entry >= frame.batches.at[batch].count) {
        return;
    }
    uvec2 cluster = frame.batches.at[batch].clusters[entry].xy;
    PageView view = view_of(frame.batches.at[batch].key);
    Caster caster = frame.casters.at[cluster.x];
    uint index = gl_LocalInvocationID.x;
    if (index < triangles_in(caster, cluster.y) &&
        may_cover(triangle_of(view, caster, cluster.y, index), dirty_rect(frame.batches.at[batch].dirty))) {
        atomicOr(frame.batches.at[batch].clusters[entry][2u + index / 32u], 1u << (index % 32u));
    }
}
