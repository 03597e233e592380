// What the paging kernels share.
#include "../../casters/shaders/casters.glsl"
#include "page_records.glsl"

layout(set = 2, binding = 0, std140) uniform Frame {
    PageFrame frame;
};
layout(set = 2, binding = 1, r32i) uniform restrict iimage2D pool;

#define TALLY frame.tallies.at[0]

// The floors have a part of the table to themselves, which finer pages cannot fill in whatever order
// they are asked for. x: the first slot of a step's part; y: the mask of a hash.
uvec2 table_part(uint step) {
    return step < kFloor ? uvec2(0u, frame.table_slots.x - 1u) : frame.table_slots - uvec2(0u, 1u);
}

ivec2 corner_of(uint page) {
    return ivec2(page % frame.columns, page / frame.columns) * 64;
}

// Batches are of two kinds, opaque and alpha-cut, and are counted within their kind.
const uvec2 kBatchClusters = uvec2(kOpaqueBatch, kCutBatch);

uint batch_index(uint kind, uint batch) {
    return kind * frame.batch_capacity.x + batch;
}

uint first_entry(uint kind, uint batch) {
    return kind * frame.batch_capacity.x * kOpaqueBatch + batch * kBatchClusters[kind];
}

uint batches_listed(uint kind) {
    return min(TALLY.round.batches[kind], frame.batch_capacity[kind]);
}
