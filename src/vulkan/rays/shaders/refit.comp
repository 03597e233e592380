// Moves the corners of posed casters' trees to the host's positions, and refits their boxes, from the
// leaves up in one pass: the last thread to finish a node's child goes on to the node (Karras 2012,
// "Maximizing parallelism in the construction of BVHs, octrees, and k-d trees").
#version 460
#include "../../shaders/addresses.glsl"
#include "refit_records.glsl"
#include "gnomon/rays/layout.glsl"

layout(local_size_x = kRefitThreads) in;
layout(push_constant) uniform Constants {
    RefitConstants refit;
};

uint job;
#define JOB refit.jobs.at[job]

// Its least corner, then its greatest.
#define Box mat2x3

Box joined(Box a, Box b) {
    return Box(min(a[0], b[0]), max(a[1], b[1]));
}

Box write_quad(uvec4 vertices, uint row) {
    mat4x3 corners;
    bool usable = true;
    for (int i = 0; i < 4; i++) {
        uint first = vertices[i] * JOB.stride;
        corners[i] = vec3(JOB.positions.at[first], JOB.positions.at[first + 1u], JOB.positions.at[first + 2u]);
        // By its bits, since a NaN may compare either way.
        usable = usable && all(lessThan(floatBitsToUint(corners[i]) & 0x7FFFFFFFu, uvec3(floatBitsToUint(1e15))));
    }
    // A quad that is not finite would spoil every box above it, so it casts nothing.
    if (!usable) {
        corners = mat4x3(0.0);
    }
    Box box = Box(corners[3], corners[3]);
    for (uint i = 0u; i < GNOMON_QUAD_ROWS; i++) {
        JOB.tree.at[row + i] = floatBitsToUint(vec4(corners[i], corners[3][i]));
        box = joined(box, Box(corners[i], corners[i]));
    }
    return box;
}

// As write_node does in src/rays/node.h, which gives the reasons.
uvec3 packed_box(Box box, Box bounds) {
    vec3 centre = 0.5 * (bounds[0] + bounds[1]);
    vec3 size = bounds[1] - bounds[0];
    vec3 rounding = max(max(size.x, size.y), size.z) / 1048576.0 + 1e-30 + abs(centre) / 4194304.0;
    vec3 offset = 0.5 * (box[0] + box[1]) - centre;
    uvec3 low = (floatBitsToUint(0.5 * (box[1] - box[0]) + abs(offset) * (1.02 / 256.0) + rounding) + 0xFFFFu) >> 16;
    return ((floatBitsToUint(offset) + 0x8000u - low) & 0xFFFF0000u) | low;
}

#define BRANCH JOB.branches.at[branch]

void refit_branch(uint branch) {
    Box boxes[4];
    Box bounds = Box(vec3(1e30), vec3(-1e30));
    for (uint i = 0u; i < 4u; i++) {
        uint child = BRANCH.children[i];
        boxes[i] = bounds;
        if (i < BRANCH.quad_count) {
            boxes[i] = write_quad(JOB.quads.at[child], BRANCH.child_row + i * JOB.leaf_rows);
        } else if (i < BRANCH.child_count) {
            boxes[i] = Box(JOB.branches.at[child].low, JOB.branches.at[child].high);
        }
        bounds = joined(bounds, boxes[i]);
    }
    uvec4 last = uvec4(floatBitsToUint(0.5 * (bounds[0] + bounds[1])), JOB.tree.at[BRANCH.row + 3u].w);
    for (uint i = 0u; i < GNOMON_NODE_ROWS; i++) {
        JOB.tree.at[BRANCH.row + i] = uvec4(i < BRANCH.child_count ? packed_box(boxes[i], bounds) : uvec3(0u), last[i]);
    }
    BRANCH.low = bounds[0];
    BRANCH.high = bounds[1];
}

void main() {
    job = 0u;
    for (uint stride = 1u << findMSB(refit.job_count); stride > 0u; stride /= 2u) {
        if (job + stride < refit.job_count && refit.jobs.at[job + stride].first_group <= GROUP_INDEX) {
            job += stride;
        }
    }
    uint branch = (GROUP_INDEX - JOB.first_group) * kRefitThreads + gl_LocalInvocationIndex;
    bool ready = branch < JOB.branch_count && BRANCH.quad_count == BRANCH.child_count;
    while (ready) {
        BRANCH.arrivals = 0u;
        refit_branch(branch);
        memoryBarrierBuffer();
        branch = BRANCH.parent;
        ready = branch != kNone && atomicAdd(BRANCH.arrivals, 1u) + 1u == BRANCH.child_count - BRANCH.quad_count;
        memoryBarrierBuffer();
    }
}
