// Each needed entry that the pool does not hold takes a spare page, the longest idle first. The budget
// has left enough for all.
#version 460
#include "kernel.glsl"
#include "residence.glsl"

layout(local_size_x = 64) in;

void main() {
    if (gl_GlobalInvocationID.x >= TALLY.entries) {
        return;
    }
    uint slot = frame.entries.at[gl_GlobalInvocationID.x];
    uvec4 entry = frame.table.at[slot];
    if (!is_needed(entry)) {
        return;
    }
    uint light = entry.y >> 11;
    uint rank = atomicAdd(TALLY.taken, 1u);
    // Read whole: lavapipe 22 gave the first age's count for the others when the loop read each.
    uvec4 spare = TALLY.spare;
    for (uint age = 0u; age < kAges; age++) {
        if (rank < spare[age]) {
            uint page = frame.spare.at[age * frame.page_count + rank];
            frame.pages.at[page].key = entry.xy;
            frame.pages.at[page].epoch = frame.lights.at[light].epoch;
            frame.pages.at[page].dirty = uvec2(kNone);
            settle(page, slot, true);
            return;
        }
        rank -= spare[age];
    }
}
