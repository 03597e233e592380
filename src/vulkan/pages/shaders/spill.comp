// Draws the pages that the batches had no room for, straight into the pool. It is slower than the
// rasteriser but needs no list, so a frame's shadows are whole however much work it has.
#version 460
#define ALPHA_CUT
#include "kernel.glsl"
#include "clusters.glsl"
#include "page_view.glsl"
#include "triangle.glsl"
#include "cut.glsl"

layout(local_size_x = 128) in;
const uint kThreads = gl_WorkGroupSize.x;

#include "search.glsl"
#include "fill.glsl"

ivec2 corner;
uint round = 0u;

bool takes(uint part) {
    return part % kSpillGroups == gl_WorkGroupID.y;
}

uint kind_of(CasterRecord caster) {
    return 0u;
}

bool is_hidden(int x, int y, int depth) {
    return false;
}

void put(int x, int y, int depth) {
    imageAtomicMax(pool, corner + ivec2(x, y), depth);
}

// A round takes a cluster.
void send(uint kind, uint count, bool last) {
    if (kind != 0u || last) {
        return;  // it leaves nothing behind
    }
    for (uint i = 0u; i < count; i++, round++) {
        uvec2 cluster = found[0][i];
        if (thread < triangles_in(frame.casters.at[cluster.x], cluster.y)) {
            set_up(round, cluster, thread);
        }
        fill_round(round);
    }
    if (thread == 0u) {
        found_counts[0] = 0u;
    }
    barrier();
}

void main() {
    uint page = frame.spilled.at[gl_WorkGroupID.x];
    corner = corner_of(page);
    if (gl_LocalInvocationIndex == 0u) {
        queued[0] = 0u;
    }
    search(page);
}
