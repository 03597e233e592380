// The compute rasteriser. A group draws one batch into a page held in shared memory, or into one
// band of it on a device whose shared memory is small.
#version 460
#extension GL_KHR_memory_scope_semantics : require
#include "kernel.glsl"
#include "clusters.glsl"
#include "page_view.glsl"
#include "triangle.glsl"
#include "cut.glsl"

layout(local_size_x = 512, local_size_x_id = 0) in;
layout(constant_id = 1) const int kBandRows = 64;
const uint kThreads = gl_WorkGroupSize.x;
const int kPitch = 65;  // so that the same column of each row lies in a different bank

#ifdef ALPHA_CUT
const uint kKind = 1u;
#else
const uint kKind = 0u;
#endif
const uint kWords = kBatchClusters[kKind] * kClusterTriangles / 32u;

shared int tile[kBandRows * kPitch];
shared uint sifted[kWords];       // a bit for each triangle that remains
shared uint before[kWords + 1u];  // how many do in the earlier words

PageView view;
ivec4 rect;

#include "fill.glsl"

#define TEXEL(x, y) tile[((y) & (kBandRows - 1)) * kPitch + (x)]

bool is_hidden(int x, int y, int depth) {
    return depth <= atomicLoad(TEXEL(x, y), gl_ScopeWorkgroup, gl_StorageSemanticsNone, gl_SemanticsRelaxed);
}

void put(int x, int y, int depth) {
    atomicMax(TEXEL(x, y), depth);
}

// The index of a triangle that remains, from its rank among those.
uint remaining(uint rank) {
    uint word = 0u;
    for (uint stride = kWords / 2u; stride > 0u; stride /= 2u) {
        word += before[word + stride] <= rank ? stride : 0u;
    }
    uint bit = 0u;
    for (int stride = 16; stride > 0; stride /= 2) {
        uint below = uint(bitCount(bitfieldExtract(sifted[word], 0, int(bit) + stride)));
        bit += before[word] + below <= rank ? uint(stride) : 0u;
    }
    return 32u * word + bit;
}

// Returns how many triangles remain.
uint count_remaining(uint entries, uint entry_count) {
    uint thread = gl_LocalInvocationIndex;
    if (thread < kWords) {
        bool listed = thread / 2u < entry_count;
        sifted[thread] = listed ? frame.batch_entries.at[entries + thread / 2u].triangles[thread % 2u] : 0u;
    }
    barrier();
    if (thread <= kWords) {
        uint count = 0u;
        for (uint word = 0u; word < kWords; word++) {
            count += word < thread ? uint(bitCount(sifted[word])) : 0u;
        }
        before[thread] = count;
    }
    barrier();
    return before[kWords];
}

void main() {
    if (GROUP_INDEX >= batches_listed(kKind)) {
        return;
    }
    uint thread = gl_LocalInvocationIndex;
    Batch batch = frame.batches.at[batch_index(kKind, GROUP_INDEX)];
    uint entries = first_entry(kKind, GROUP_INDEX);
    bool only = batch.only != 0u;
    view = view_of(batch.key);
    rect = dirty_rect(batch.dirty);
    int band = kBandRows * int(gl_WorkGroupID.z);
    rect.yw = ivec2(max(rect.y, band), min(rect.w, band + kBandRows - 1));
    uint count = count_remaining(entries, batch.count);
    if (count == 0u && !only) {
        return;
    }

    // Each thread keeps to one column. Alpha-cut triangles start from what is there already.
    int x = int(thread % 64u);
    int first_y = x >= rect.x && x <= rect.z ? rect.y + int(thread / 64u) : 64;
    ivec2 corner = corner_of(batch.page);
    int empty = gnomon_page_order(floatBitsToInt(vec4(GNOMON_PAGE_EMPTY))).x;
    for (int y = first_y; y <= rect.w; y += int(kThreads / 64u)) {
        TEXEL(x, y) = kKind == 0u ? empty : imageLoad(pool, corner + ivec2(x, y)).x;
    }
    if (thread == 0u) {
        queued[0] = 0u;
    }
    barrier();

    for (uint round = 0u; round * kRound < count; round++) {
        if (thread < min(kRound, count - round * kRound)) {
            uint index = remaining(round * kRound + thread);
            set_up(round, frame.batch_entries.at[entries + index / kClusterTriangles].cluster, index % kClusterTriangles);
        }
        fill_round(round);
    }

    for (int y = first_y; y <= rect.w; y += int(kThreads / 64u)) {
        int depth = TEXEL(x, y);
        if (only) {
            imageStore(pool, corner + ivec2(x, y), ivec4(depth));
        } else if (depth != (kKind == 0u ? empty : imageLoad(pool, corner + ivec2(x, y)).x)) {
            imageAtomicMax(pool, corner + ivec2(x, y), depth);
        }
    }
}
