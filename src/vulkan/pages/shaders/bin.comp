// A group takes a dirty page, finds the clusters that touch it, and lists them in batches, so that a
// crowded page is shared out among many groups of the rasteriser.
#version 460
#include "kernel.glsl"
#include "clusters.glsl"
#include "page_view.glsl"

layout(local_size_x = 512, local_size_x_id = 0) in;
const uint kThreads = gl_WorkGroupSize.x;

shared uint group_count;
shared uint groups[kThreads];
shared uint part_count;
shared uint parts[2u * kThreads];
shared uint found_counts[2];  // opaque, alpha-cut
const uint kFoundRoom = kThreads + kBatchClusters.x;
shared uvec2 found[2][kFoundRoom];
shared uint first_batch;
shared uint parts_drawn;
shared uint triangles_drawn;

uint thread;
uint page;
uvec2 key;
uvec2 dirty;
PageView view;
Beam beam;
bool first_send = true;
bool cleared = false;  // by the rasteriser
bool overflowed = false;

// Writes out the full batches of one kind or, at the end, all of it.
void send(uint kind, uint count, bool last) {
    uint size = kBatchClusters[kind];
    uint batches = (count + (last ? size - 1u : 0u)) / size;
    if (batches == 0u) {
        return;
    }
    uint sent = min(batches * size, count);
    if (thread == 0u) {
        first_batch = atomicAdd(frame.tally.batches[kind], batches);
        uint total = min(first_batch + batches, frame.batch_capacity);
        uvec2 grid = uvec2(min(total, kGroupsInRow), (total + kGroupsInRow - 1u) / kGroupsInRow);
        for (int i = 0; i < 2 && (first_batch < kGroupsInRow || (first_batch - 1u) / kGroupsInRow < grid.y - 1u); i++) {
            atomicMax(frame.tally.raster_groups[kind][i], grid[i]);
            atomicMax(frame.tally.sift_groups[kind][i], grid[i]);
        }
        if (total < first_batch + batches) {
            atomicMax(frame.tally.wanted_batches, first_batch + batches);
        }
        if (first_batch == 0u) {
            frame.tally.sift_groups[kind].z = size / kSiftClusters;
        }
        if (frame.hardware != 0u) {
            atomicMax(frame.tally.raster_draw.y, total * size);
        }
        found_counts[kind] = count - sent;
    }
    uvec2 mine = found[kind][thread];
    uvec2 left = found[kind][min(sent + thread, kFoundRoom - 1u)];
    barrier();
    bool only = kind == 0u && last && first_send && frame.hardware == 0u;
    uint batch = first_batch + thread / size;
    if (thread < sent && batch < frame.batch_capacity) {
        batch += kind * frame.batch_capacity;
        frame.batches.at[batch].clusters[thread % size] = uvec4(mine, 0u, 0u);
        if (thread % size == 0u) {
            frame.batches.at[batch].key = key;
            frame.batches.at[batch].page = page;
            frame.batches.at[batch].count = min(sent - thread, size);
            frame.batches.at[batch].dirty = dirty;
            frame.batches.at[batch].only = uint(only);
        }
    }
    if (thread < count - sent) {
        found[kind][thread] = left;
    }
    overflowed = overflowed || first_batch + batches > frame.batch_capacity;
    first_send = first_send && kind != 0u;
    cleared = cleared || only;
    barrier();
}

void flush(bool last) {
    barrier();
    uvec2 counts = uvec2(found_counts[0], found_counts[1]);
    barrier();
    send(0u, counts.x, last);
    send(1u, counts.y, last);
}

void test_cluster(uvec2 part, uint index) {
    Caster caster = frame.casters.at[part.x];
    if (index >= clusters_in(caster, part.y)) {
        return;
    }
    mat2x3 box = cluster_box(caster, part.y + index);
    vec3 size = 0.50001 * (box[1] - box[0]);
    mat3 linear = linear_part(caster);
    vec3 centre = place_point(caster, 0.5 * (box[0] + box[1]), view.anchor_high, view.anchor_low);
    if (may_touch(view, beam, centre, mat3(linear[0] * size.x, linear[1] * size.y, linear[2] * size.z))) {
        uint kind = frame.hardware == 0u ? caster.flags & kAlphaCut : 0u;
        found[kind][atomicAdd(found_counts[kind], 1u)] = uvec2(part.x, part.y + index);
        atomicAdd(triangles_drawn, triangles_in(caster, part.y + index));
    }
}

// Tests the clusters of the parts that are waiting.
void open_parts(uint count) {
    for (uint first = 0u; first < count; first += kThreads / kPartClusters) {
        if (first + thread / kPartClusters < count) {
            test_cluster(frame.parts.at[parts[first + thread / kPartClusters]], thread % kPartClusters);
        }
        flush(false);
    }
    if (thread == 0u) {
        parts_drawn += count;
        part_count = 0u;
    }
    barrier();
}

void main() {
    thread = gl_LocalInvocationIndex;
    page = frame.dirty.at[gl_WorkGroupID.x];
    key = frame.pages.at[page].key;
    dirty = frame.pages.at[page].dirty;
    if (dirty.x == 0u) {
        return;  // an earlier round drew it
    }
    view = view_of(key);
    ivec4 rect = dirty_rect(dirty);
    beam = beam_of(view, rect);
    if (thread == 0u) {
        group_count = part_count = found_counts[0] = found_counts[1] = parts_drawn = triangles_drawn = 0u;
    }
    barrier();

    // Each round tests groups or their parts. Parts wait until another round could overfill the queue.
    uint all_groups = (frame.part_count + kGroupParts - 1u) / kGroupParts;
    uint next_group = 0u;
    uint opened = 0u;
    uint queued = 0u;
    while (true) {
        if (opened < queued) {
            if (opened + thread / kGroupParts < queued) {
                uint part = groups[opened + thread / kGroupParts] * kGroupParts + thread % kGroupParts;
                if (may_touch(view, beam, frame.part_boxes.at[part])) {
                    parts[atomicAdd(part_count, 1u)] = part;
                }
            }
            opened += kThreads / kGroupParts;
        } else if (next_group < all_groups) {
            if (next_group + thread < all_groups && may_touch(view, beam, frame.group_boxes.at[next_group + thread])) {
                groups[atomicAdd(group_count, 1u)] = next_group + thread;
            }
            next_group += kThreads;
            barrier();
            opened = 0u;
            queued = group_count;
            barrier();
            group_count = 0u;
        }
        barrier();
        uint waiting = part_count;
        bool done = opened >= queued && next_group >= all_groups;
        barrier();
        if (waiting > kThreads || done) {
            open_parts(waiting);
        }
        if (done) {
            break;
        }
    }
    flush(true);

    if (!cleared) {
        ivec4 empty = gnomon_page_order(floatBitsToInt(vec4(GNOMON_PAGE_EMPTY)));
        for (int y = rect.y + int(thread / 64u); y <= rect.w; y += int(kThreads / 64u)) {
            if (int(thread % 64u) >= rect.x && int(thread % 64u) <= rect.z) {
                imageStore(pool, corner_of(page) + ivec2(thread % 64u, y), empty);
            }
        }
    }
    if (thread == 0u) {
        // A page that is not drawn in full stays dirty, and out of the table, until a round has room.
        uint slot = frame.pages.at[page].slot;
        if (overflowed != (frame.table.at[slot].w == 0u)) {
            frame.table.at[slot].w = overflowed ? 0u : GNOMON_PAGE_RESIDENT | GNOMON_PAGE_REDRAWN;
            atomicAdd(frame.outcomes.at[key.y >> 11].lost, overflowed ? 1u : ~0u);
        }
        if (!overflowed) {
            count_drawn(frame.totals, parts_drawn, triangles_drawn);
            frame.pages.at[page].dirty = uvec2(0u);
        }
    }
}
