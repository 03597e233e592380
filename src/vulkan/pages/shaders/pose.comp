// Bounds the clusters of casters that deform. A group takes a part.
#version 460
#include "kernel.glsl"
#include "clusters.glsl"

layout(local_size_x = 64) in;
const uint kLanes = 64u / kPartClusters;

shared vec3 lows[64];
shared vec3 highs[64];

void main() {
    if (GROUP_INDEX >= frame.posed_count) {
        return;
    }
    uint thread = gl_LocalInvocationIndex;
    Part part = frame.posed_parts.at[GROUP_INDEX];
    CasterRecord caster = frame.casters.at[part.caster];
    uint cluster = part.first_cluster + thread / kLanes;
    // A hidden caster's positions may be gone.
    bool exists = caster.layers != 0u && thread / kLanes < clusters_in(caster, part.first_cluster);
    vec3 low = vec3(1e30);
    vec3 high = vec3(-1e30);
    for (uint corner = thread % kLanes; exists && corner < 3u * triangles_in(caster, cluster); corner += kLanes) {
        vec3 point = mesh_position(caster, frame.arena, vertex_of(caster, cluster, corner));
        low = min(low, point);
        high = max(high, point);
    }
    lows[thread] = low;
    highs[thread] = high;
    barrier();

    if (exists && thread % kLanes == 0u) {
        for (uint lane = 1u; lane < kLanes; lane++) {
            low = min(low, lows[thread + lane]);
            high = max(high, highs[thread + lane]);
        }
        for (uint axis = 0u; axis < 3u; axis++) {
            Counters(frame.arena).at[caster.clusters + 6u * cluster + axis] = floatBitsToUint(low[axis]);
            Counters(frame.arena).at[caster.clusters + 6u * cluster + 3u + axis] = floatBitsToUint(high[axis]);
        }
    }
}
