// Most of a cluster's triangles miss the page. This finds the rest, a thread for each. It waits mostly
// on memory, so it runs apart from the rasteriser, whose shared memory allows few threads at once.
#version 460
#include "kernel.glsl"
#include "clusters.glsl"
#include "page_view.glsl"
#include "triangle.glsl"

layout(local_size_x = kClusterTriangles, local_size_y = 4, local_size_y_id = 0) in;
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
    uint place = gl_GlobalInvocationID.z * gl_WorkGroupSize.y + gl_LocalInvocationID.y;
    uint batch = batch_index(kind, GROUP_INDEX);
    if (GROUP_INDEX >= batches_listed(kind) || place >= frame.batches.at[batch].count) {
        return;
    }
    uint entry = first_entry(kind, GROUP_INDEX) + place;
    uvec2 cluster = frame.batch_entries.at[entry].cluster;
    PageView view = view_of(frame.batches.at[batch].key);
    CasterRecord caster = frame.casters.at[cluster.x];
    uint index = gl_LocalInvocationID.x;
    if (index < triangles_in(caster, cluster.y) &&
        may_cover(triangle_of(view, caster, cluster.y, index), dirty_rect(frame.batches.at[batch].dirty))) {
        atomicOr(frame.batch_entries.at[entry].triangles[index / 32u], 1u << (index % 32u));
    }
}
