// Moves the corners of posed casters' trees to the host's positions, and refits their boxes. A thread
// takes a node, and a dispatch all the nodes of one height, from the leaves up.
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
    Floats positions = Floats(JOB.positions);
    mat4x3 corners;
    bool usable = true;
    for (int i = 0; i < 4; i++) {
        uint first = vertices[i] * JOB.stride;
        corners[i] = vec3(positions.at[first], positions.at[first + 1u], positions.at[first + 2u]);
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

// write_node, in src/rays/node.h, gives the reasons for the margins.
uvec3 packed_box(Box box, Box bounds) {
    vec3 centre = 0.5 * (bounds[0] + bounds[1]);
    vec3 size = bounds[1] - bounds[0];
    vec3 rounding = max(max(size.x, size.y), size.z) / 1048576.0 + 1e-30 + abs(centre) / 4194304.0;
    vec3 offset = 0.5 * (box[0] + box[1]) - centre;
    uvec3 low = (floatBitsToUint(0.5 * (box[1] - box[0]) + abs(offset) * (1.02 / 256.0) + rounding) + 0xFFFFu) >> 16;
    return ((floatBitsToUint(offset) + 0x8000u - low) & 0xFFFF0000u) | low;
}

void refit_branch(uint branch) {
    uvec4 children = JOB.branches.at[branch].children;
    uint row = JOB.branches.at[branch].row;
    uvec4 last = JOB.tree.at[row + GNOMON_NODE_ROWS - 1u];
    uint link = last.w;
    uint quads = link >> GNOMON_LINK_LEAVES & 7u;
    Box boxes[4];
    Box bounds = Box(vec3(1e30), vec3(-1e30));
    for (uint i = 0u; i < 4u; i++) {
        boxes[i] = bounds;
        if (i < quads) {
            boxes[i] = write_quad(JOB.quads.at[children[i]], (link >> GNOMON_LINK_ROW) + i * JOB.leaf_rows);
        } else if ((link >> i & 1u) != 0u) {
            boxes[i] = Box(JOB.branches.at[children[i]].low, JOB.branches.at[children[i]].high);
        }
        bounds = joined(bounds, boxes[i]);
    }
    last.xyz = floatBitsToUint(0.5 * (bounds[0] + bounds[1]));
    for (uint i = 0u; i < GNOMON_NODE_ROWS; i++) {
        JOB.tree.at[row + i] = uvec4((link >> i & 1u) != 0u ? packed_box(boxes[i], bounds) : uvec3(0u), last[i]);
    }
    JOB.branches.at[branch].low = bounds[0];
    JOB.branches.at[branch].high = bounds[1];
}

void main() {
    job = 0u;
    for (uint stride = 1u << findMSB(refit.job_count); stride > 0u; stride /= 2u) {
        if (job + stride < refit.job_count && refit.jobs.at[job + stride].first_group <= GROUP_INDEX) {
            job += stride;
        }
    }
    if (refit.height < JOB.heights) {
        uint branch = Words(JOB.starts).at[refit.height] + (GROUP_INDEX - JOB.first_group) * kRefitThreads + gl_LocalInvocationIndex;
        if (branch < Words(JOB.starts).at[refit.height + 1u]) {
            refit_branch(branch);
        }
    }
}
