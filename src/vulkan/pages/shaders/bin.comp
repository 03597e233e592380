// A group takes a dirty page and lists the clusters that touch it in batches, so that a crowded page
// is shared out among many groups of the rasteriser. A page that finds the list full is left to
// spill.comp.
#version 460
#include "kernel.glsl"
#include "clusters.glsl"
#include "page_view.glsl"

layout(local_size_x = 512, local_size_x_id = 0) in;
const uint kThreads = gl_WorkGroupSize.x;
layout(push_constant) uniform Constants {
    uint round;
};

#include "search.glsl"

shared uint first_batch;

uint page;
uvec2 wanted = uvec2(0u);  // batches, so far
bool cleared = false;      // by the rasteriser
bool overflowed = false;

bool takes(uint part) {
    return true;
}

uint kind_of(CasterRecord caster) {
    return frame.hardware == 0u ? caster.flags & kAlphaCut : 0u;
}

// Returns the first of them, and makes the indirect commands cover all that fit.
uint take_batches(uint kind, uint batches) {
    uint first = atomicAdd(TALLY.round.batches[kind], batches);
    uint total = min(first + batches, frame.batch_capacity[kind]);
    uvec2 grid = uvec2(min(total, kGroupsInRow), (total + kGroupsInRow - 1u) / kGroupsInRow);
    for (int i = 0; i < 2 && (first < kGroupsInRow || (first - 1u) / kGroupsInRow < grid.y - 1u); i++) {
        atomicMax(TALLY.round.raster_groups[kind][i], grid[i]);
        atomicMax(TALLY.round.sift_groups[kind][i], grid[i]);
    }
    if (frame.hardware != 0u) {
        atomicMax(TALLY.round.raster_draw.y, total * kOpaqueBatch);
    }
    return first;
}

// Writes out the full batches or, at the end, all of it.
void send(uint kind, uint count, bool last) {
    uint size = kBatchClusters[kind];
    uint batches = (count + (last ? size - 1u : 0u)) / size;
    if (batches == 0u) {
        return;
    }
    uint sent = min(batches * size, count);
    if (thread == 0u) {
        first_batch = take_batches(kind, batches);
        found_counts[kind] = count - sent;
    }
    uvec2 mine = found[kind][thread];
    uvec2 left = found[kind][min(sent + thread, kFoundRoom - 1u)];
    barrier();
    overflowed = overflowed || first_batch + batches > frame.batch_capacity[kind];
    bool only = kind == 0u && last && wanted.x == 0u && !overflowed && frame.hardware == 0u;
    uint batch = first_batch + thread / size;
    if (thread < sent && batch < frame.batch_capacity[kind]) {
        frame.batch_entries.at[first_entry(kind, batch) + thread % size] = BatchEntry(mine, uvec2(0u));
        if (thread % size == 0u) {
            frame.batches.at[batch_index(kind, batch)] = Batch(frame.pages.at[page].key, frame.pages.at[page].drawing,
                                                               page, min(sent - thread, size), uint(only), 0u);
        }
    }
    if (thread < count - sent) {
        found[kind][thread] = left;
    }
    wanted[kind] += batches;
    cleared = cleared || only;
    barrier();
}

void main() {
    if (gl_WorkGroupID.x % frame.rounds != round) {
        return;
    }
    page = frame.dirty.at[gl_WorkGroupID.x];
    search(page);

    if (!cleared) {
        ivec4 empty = gnomon_page_order(floatBitsToInt(vec4(GNOMON_PAGE_EMPTY)));
        for (int y = rect.y + int(thread / 64u); y <= rect.w; y += int(kThreads / 64u)) {
            if (int(thread % 64u) >= rect.x && int(thread % 64u) <= rect.z) {
                imageStore(pool, corner_of(page) + ivec2(thread % 64u, y), empty);
            }
        }
    }
    if (thread == 0u) {
        count_drawn(frame.totals, parts_drawn, triangles_drawn);
        atomicAdd(TALLY.wanted_batches.x, wanted.x);
        atomicAdd(TALLY.wanted_batches.y, wanted.y);
        if (overflowed) {
            frame.spilled.at[atomicAdd(TALLY.round.spill_groups.x, 1u)] = page;
        }
    }
}
