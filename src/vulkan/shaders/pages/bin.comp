// A group takes a dirty page, finds the clusters that touch it, and lists them in batches, so that a
// crowded page is shared out among many groups of the rasteriser.
#version 460
#include "kernel.glsl"
#include "clusters.glsl"
#include "page_view.glsl"

layout(local_size_x = 128) in;
const uint kThreads = 128u;

shared uint group_count;
shared uint groups[kThreads];
shared uint part_count;
shared uint parts[2u * kThreads];
shared uint found_count;
shared uvec2 found[kThreads + kBatchClusters];
shared uint first_batch;
shared uint parts_drawn;
shared uint triangles_drawn;

uint thread;
uint page;
uvec2 dirty;
PageView view;
mat4 planes;
uint batches_made = 0u;
bool overflowed = false;

// Writes out the full batches of what has been found or, at the end, all of it.
void flush(bool last) {
    barrier();
    uint count = found_count;
    uint batches = (count + (last ? kBatchClusters - 1u : 0u)) / kBatchClusters;
    barrier();
    if (batches == 0u) {
        return;
    }
    uint sent = min(batches * kBatchClusters, count);
    if (thread == 0u) {
        first_batch = atomicAdd(frame.tally.batches, batches);
        uint total = min(first_batch + batches, frame.batch_capacity);
        atomicMax(frame.tally.raster_groups.x, min(total, kGroupsInRow));
        atomicMax(frame.tally.raster_groups.y, (total + kGroupsInRow - 1u) / kGroupsInRow);
        atomicMax(frame.tally.raster_draw.y, total * kBatchClusters);
        found_count = count - sent;
    }
    uvec2 mine = found[thread];
    uvec2 left = found[min(sent + thread, kThreads + kBatchClusters - 1u)];
    barrier();
    uint batch = first_batch + thread / kBatchClusters;
    if (thread < sent && batch < frame.batch_capacity) {
        frame.batches.at[batch].clusters[thread % kBatchClusters] = mine;
        if (thread % kBatchClusters == 0u) {
            frame.batches.at[batch].page = page;
            frame.batches.at[batch].count = min(sent - thread, kBatchClusters);
            frame.batches.at[batch].dirty = dirty;
            frame.batches.at[batch].only = uint(last && batches_made == 0u);
        }
    }
    if (thread < count - sent) {
        found[thread] = left;
    }
    overflowed = overflowed || first_batch + batches > frame.batch_capacity;
    batches_made += batches;
    barrier();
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
    if (may_touch(view, planes, centre, mat3(linear[0] * size.x, linear[1] * size.y, linear[2] * size.z))) {
        found[atomicAdd(found_count, 1u)] = uvec2(part.x, part.y + index);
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
    uvec2 key = frame.pages.at[page].key;
    dirty = frame.pages.at[page].dirty;
    view = view_of(key);
    ivec4 rect = dirty_rect(dirty);
    planes = planes_around(view, rect);
    if (thread == 0u) {
        group_count = part_count = found_count = parts_drawn = triangles_drawn = 0u;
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
                if (may_touch(view, planes, frame.part_boxes.at[part])) {
                    parts[atomicAdd(part_count, 1u)] = part;
                }
            }
            opened += kThreads / kGroupParts;
        } else if (next_group < all_groups) {
            if (next_group + thread < all_groups && may_touch(view, planes, frame.group_boxes.at[next_group + thread])) {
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
    bool only = batches_made == 0u && found_count > 0u && frame.hardware == 0u;
    flush(true);

    if (!only) {
        ivec4 empty = gnomon_page_order(floatBitsToInt(vec4(GNOMON_PAGE_EMPTY)));
        for (int y = rect.y + int(thread / 64u); y <= rect.w; y += int(kThreads / 64u)) {
            if (int(thread % 64u) >= rect.x && int(thread % 64u) <= rect.z) {
                imageStore(pool, corner_of(page) + ivec2(thread % 64u, y), empty);
            }
        }
    }
    if (thread == 0u) {
        count_drawn(frame.totals, parts_drawn, triangles_drawn);
        // A page that is not drawn in full stays dirty, and receivers use another level for now.
        if (overflowed) {
            frame.table.at[frame.pages.at[page].slot].w = 0u;
            atomicAdd(frame.outcomes.at[key.y >> 11].lost, 1u);
        } else {
            frame.pages.at[page].dirty = uvec2(0u);
        }
    }
}
