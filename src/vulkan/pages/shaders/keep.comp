// Each page of the pool looks for itself in this frame's table. If it is not needed it is spare, but
// keeps its depths until its place is taken.
#version 460
#include "kernel.glsl"
#include "residence.glsl"

layout(local_size_x = 64) in;

uint slot_of(uvec2 key) {
    uint hash = gnomon_page_hash(key);
    uvec2 part = table_part(frame.outcomes.at[key.y >> 11].step);
    for (uint probe = 0u; probe < GNOMON_PAGE_PROBES; probe++) {
        uint slot = part.x + ((hash + probe) & part.y);
        uvec2 there = frame.table.at[slot].xy;
        if (there == key || there.x == 0u) {
            return there == key ? slot : kNone;
        }
    }
    return kNone;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= frame.page_count) {
        return;
    }
    Page page = frame.pages.at[index];
    bool valid = page.epoch != 0u && page.epoch == frame.lights.at[page.key.y >> 11].epoch;
    uint slot = valid ? slot_of(page.key) : kNone;
    if (slot != kNone && is_needed(frame.table.at[slot])) {
        settle(index, slot, page.dirty.x != 0u);
        return;
    }
    uint idle = frame.number - page.last_used;
    uint age = !valid ? 0u : idle > 64u ? 1u : idle > 8u ? 2u : 3u;
    frame.spare.at[age * frame.page_count + atomicAdd(TALLY.spare[age], 1u)] = index;
}
