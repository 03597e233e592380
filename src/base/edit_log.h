// Which slots were edited since the last commit, and how.
#pragma once

#include <span>
#include <utility>

#include "base/list.h"

namespace gnomon::detail {

// Edits may come at any moment. A plan opens those made so far; later ones wait for the next plan.
class EditLog {
public:
    // Call it as slots are added, so that marking never allocates.
    void cover(size_t slots) {
        for (Round* round : {&waiting_, &open_}) {
            reserve_ahead(round->slots, slots);
            round->kinds.resize(slots);
        }
    }

    // `kinds` are bits of the owner's choosing, not all zero.
    void mark(uint32_t slot, uint8_t kinds) {
        if (waiting_.kinds[slot] == 0) {
            waiting_.slots.push_back(slot);
        }
        waiting_.kinds[slot] |= kinds;
    }

    void open() { std::swap(waiting_, open_); }
    // Unless they were committed, the next plan opens the same edits again.
    void close(bool committed) {
        for (const uint32_t slot : open_.slots) {
            const uint8_t kinds = std::exchange(open_.kinds[slot], 0);
            if (!committed) {
                mark(slot, kinds);
            }
        }
        open_.slots.clear();
    }

    // Of the open plan. Each slot is listed once; it may be free by now, or hold another object.
    std::span<const uint32_t> slots() const { return open_.slots; }
    uint8_t kinds(uint32_t slot) const { return open_.kinds[slot]; }

private:
    struct Round {
        List<uint32_t> slots;
        List<uint8_t> kinds;  // for every slot
    };

    Round waiting_;
    Round open_;
};

}  // namespace gnomon::detail
