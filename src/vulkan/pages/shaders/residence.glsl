// Gives pages of the pool to entries of the table.

bool is_needed(uvec4 entry) {
    uint light = entry.y >> 11;
    return entry.w < GNOMON_PAGE_RESIDENT && (entry.w >> frame.outcomes.at[light].step & 1u) != 0u;
}

void settle(uint page, uint slot, bool dirty) {
    uvec2 corner = uvec2(corner_of(page));
    frame.table.at[slot].z = corner.x | corner.y << 16;
    frame.table.at[slot].w = GNOMON_PAGE_RESIDENT | (dirty ? GNOMON_PAGE_REDRAWN : 0u);
    frame.pages.at[page].last_used = frame.number;
    if (dirty) {
        frame.pages.at[page].drawing = frame.pages.at[page].dirty;
        frame.pages.at[page].dirty = uvec2(0u);
        frame.dirty.at[atomicAdd(TALLY.bin_groups.x, 1u)] = page;
    }
}
