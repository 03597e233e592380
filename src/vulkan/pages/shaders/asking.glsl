// Enters pages in the table, at every resolution that the budget might choose.
//
// When the pool is short, a light's pixels all move `step` quarters of a level coarser. The step is
// not known until all have asked, so each page notes the steps at which it would be needed, and each
// light counts its pages at every step. The choice is then exact, in the same frame.
//
// Until the pages are assigned, a slot's third word has bit j set if a pixel asked whose wish is j
// quarters finer than the level's coarsest, and its fourth has a bit for each step.

const uint kGradedSteps = (1u << kFloor) - 1u;
// The pages around a soft light's own number dozens however coarse they are. Past these steps it
// does without, and a penumbra is cut short at its page's border.
const uint kSoftSteps = (1u << 16) - 1u;

// Reads a word that other threads may be writing.
#define PEEK(word) atomicLoad(word, gl_ScopeDevice, gl_StorageSemanticsNone, gl_SemanticsRelaxed)

// Returns the slot, or kNone. A word of a key never changes once set, so two exchanges serve as one.
uint enter(uvec2 key, uint steps) {
    uint hash = gnomon_page_hash(key);
    uint coarsest = uint(findMSB(steps | 1u));
    uvec2 part = table_part(coarsest);
    // As the graded part fills, it is kept for ever coarser steps.
    uint limit = coarsest < kFloor ? part.y / 64u * (24u + coarsest) : kNone;
    for (uint probe = 0u; probe < GNOMON_PAGE_PROBES; probe++) {
        uint slot = part.x + ((hash + probe) & part.y);
        uvec2 there = uvec2(PEEK(frame.table.at[slot].x), PEEK(frame.table.at[slot].y));
        if (there.x == 0u) {
            if (PEEK(TALLY.entries) > limit) {
                break;
            }
            there.x = atomicCompSwap(frame.table.at[slot].x, 0u, key.x);
        }
        if (there.x != 0u && there.x != key.x) {
            continue;
        }
        if (there.y == 0u) {
            there.y = atomicCompSwap(frame.table.at[slot].y, 0u, key.y);
            if (there.y == 0u) {
                uint entry = atomicAdd(TALLY.entries, 1u);
                frame.entries.at[entry] = slot;
                if (entry % 64u == 0u) {
                    atomicAdd(TALLY.assign_groups.x, 1u);
                }
            }
        }
        if (there.y == 0u || there.y == key.y) {
            return slot;
        }
    }
    atomicOr(frame.demands.at[key.y >> 11].spoiled, steps);
    return kNone;
}

void need(uint slot, uint light, uint steps) {
    if (slot != kNone && (PEEK(frame.table.at[slot].w) & steps) != steps) {
        for (uint added = steps & ~atomicOr(frame.table.at[slot].w, steps); added != 0u; added &= added - 1u) {
            atomicAdd(frame.demands.at[light].pages[findLSB(added)], 1u);
        }
    }
}

uint steps_up_to(int step) {
    return step >= int(kFloor) ? kGradedSteps : (2u << step) - 1u;
}

// Asks for a page, which serves steps j - 3 to j, and for its ancestors, which serve the other
// graded steps. Returns false if a like wish came first, and so has asked for the floor too.
bool ask(GnomonPage page, int j, int top, int soft_level, bool soft) {
    uint light = page.view >> 3;
    for (; page.level <= top; page.level++, page.place >>= 1, j += 4) {
        uint own = (page.level == top ? kGradedSteps : steps_up_to(j)) & ~(j < 4 ? 0u : steps_up_to(j - 4));
        if (own == 0u && (!soft || page.level > soft_level)) {
            break;
        }
        uint slot = enter(gnomon_page_key(page), own);
        uint bit = 1u << min(j, 31);
        // Whoever set the bit does the rest.
        if (slot != kNone &&
            ((PEEK(frame.table.at[slot].z) & bit) != 0u || (atomicOr(frame.table.at[slot].z, bit) & bit) != 0u)) {
            return j > int(kFloor) + 3;
        }
        need(slot, light, own);

        // What gnomon_page_texel reads.
        uint around = page.level > soft_level ? own : (page.level & 1) == 0 ? steps_up_to(j) : 0u;
        around &= kSoftSteps;
        for (int i = 0; soft && around != 0u && i < 9; i++) {
            GnomonPage beside = GnomonPage(page.place + ivec2(i % 3, i / 3) - 1, page.level, page.view);
            need(enter(gnomon_page_key(beside), around), light, around);
        }
    }
    return true;
}

// Asks for what stands in for that page at the floor, and for a pixel at the bare floor too.
void ask_floor(GnomonPage page, int j, int top, bool pixel) {
    uint light = page.view >> 3;
    bool lamp = (frame.lights.at[light].flags & kLamp) != 0u;
    int rise = lamp ? top - page.level : min((int(kFloor) + 3 - j) >> 2, top - page.level);
    uint steps = (1u << kFloor) | (pixel ? 1u << kBareFloor : 0u);
    GnomonPage coarsest = GnomonPage(lamp ? ivec2(0) : page.place >> rise, page.level + rise, page.view);
    need(enter(gnomon_page_key(coarsest), steps), light, steps);
    // All wishes that share a bit of a slot count alike, since only the first of them gets here.
    uint rank = lamp ? uint(min(j + 4 * rise, 31)) : 32u;
    if (pixel && PEEK(frame.demands.at[light].rank) < rank) {
        atomicMax(frame.demands.at[light].rank, rank);
    }
}

// A step falls by at most three in a frame, so there is no call to ask for finer pages than that.
uint finest_step(uint light) {
    return (frame.lights.at[light].flags & kFresh) != 0u ? 0u : max(frame.outcomes.at[light].step, 3u) - 3u;
}
