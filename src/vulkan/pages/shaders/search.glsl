// A group finds the clusters that touch the dirty part of a page, and hands them to `send`. The
// includer gives kThreads, a multiple of 64, and the three functions declared below.

shared uint group_count;
shared uint groups[kThreads];
shared uint part_count;
shared uint parts[2u * kThreads];
shared uint found_counts[2];  // of each kind
const uint kFoundRoom = kThreads + kOpaqueBatch;
shared uvec2 found[2][kFoundRoom];
shared uint parts_drawn;
shared uint triangles_drawn;

uint thread;
PageView view;
ivec4 rect;
Beam beam;

// Whether this group is to search the part.
bool takes(uint part);
uint kind_of(CasterRecord caster);
// Takes clusters from the start of found[kind], leaving under kOpaqueBatch there, or none if
// `last`. Every thread calls it.
void send(uint kind, uint count, bool last);

void flush(bool last) {
    barrier();
    uvec2 counts = uvec2(found_counts[0], found_counts[1]);
    barrier();
    send(1u, counts.y, last);
    send(0u, counts.x, last);
}

void test_cluster(Part part, uint index) {
    CasterRecord caster = frame.casters.at[part.caster];
    if (index >= clusters_in(caster, part.first_cluster)) {
        return;
    }
    mat2x3 box = cluster_box(caster, part.first_cluster + index);
    vec3 size = 0.50001 * (box[1] - box[0]);
    mat3 linear = linear_part(caster);
    vec3 centre = place_point(caster, 0.5 * (box[0] + box[1]), view.anchor_high, view.anchor_low);
    if (may_touch(view, beam, centre, mat3(linear[0] * size.x, linear[1] * size.y, linear[2] * size.z))) {
        uint kind = kind_of(caster);
        found[kind][atomicAdd(found_counts[kind], 1u)] = uvec2(part.caster, part.first_cluster + index);
        atomicAdd(triangles_drawn, triangles_in(caster, part.first_cluster + index));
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

void search(uint page) {
    thread = gl_LocalInvocationIndex;
    view = view_of(frame.pages.at[page].key);
    rect = dirty_rect(frame.pages.at[page].drawing);
    beam = beam_of(view, rect);
    if (thread == 0u) {
        group_count = part_count = found_counts[0] = found_counts[1] = parts_drawn = triangles_drawn = 0u;
    }
    barrier();

    // Each turn tests groups or their parts. Parts wait until another turn could overfill the queue.
    uint all_groups = (frame.part_count + kGroupParts - 1u) / kGroupParts;
    uint next_group = 0u;
    uint opened = 0u;
    uint listed = 0u;
    while (true) {
        if (opened < listed) {
            if (opened + thread / kGroupParts < listed) {
                uint part = groups[opened + thread / kGroupParts] * kGroupParts + thread % kGroupParts;
                if (takes(part) && may_touch(view, beam, frame.part_boxes.at[part])) {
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
            listed = group_count;
            barrier();
            if (thread == 0u) {
                group_count = 0u;
            }
        }
        barrier();
        uint waiting = part_count;
        bool done = opened >= listed && next_group >= all_groups;
        barrier();
        if (waiting > kThreads || done) {
            open_parts(waiting);
        }
        if (done) {
            break;
        }
    }
    flush(true);
}
