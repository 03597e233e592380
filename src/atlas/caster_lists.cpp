#include "atlas/caster_lists.h"

#include <cstring>

namespace gnomon::detail {
namespace {

// These write a leaf's casters from `end` on, and return the new end. They may write a leaf's worth
// past that, since which casters are kept could not be predicted, and a branch would cost more.

CasterId id_of(const BoxTree::Name& name) {
    return {name.key, name.payload};
}

CasterId* list_all(const BoxTree::Contents& leaf, CasterId* end) {
    static_assert(sizeof(CasterId) == sizeof(BoxTree::Name));
    std::memcpy(static_cast<void*>(end), leaf.names.data(), sizeof(leaf.names));
    return end + leaf.boxes.size();
}

CasterId* list_suited(const BoxTree::Contents& leaf, BoxTraits wanted, CasterId* end) {
    for (size_t slot = 0; slot < leaf.boxes.size(); ++slot) {
        *end = id_of(leaf.names[slot]);
        end += leaf.traits[slot].suit(wanted) ? 1 : 0;
    }
    return end;
}

GNOMON_FLATTEN CasterId* list_within(const BoxTree::Contents& leaf, BoxTraits wanted,
                                     const ViewVolume& volume, Doubts doubts,
                                     const CasterIndex& casters, CasterId* end) {
    for (uint32_t left = volume.sift(leaf.boxes, doubts); left != 0; left &= left - 1) {
        const int slot = std::countr_zero(left);
        *end = id_of(leaf.names[slot]);
        bool kept = leaf.traits[slot].suit(wanted);
        // A mover's box in the tree is larger than its own.
        if ((leaf.traits[slot].kinds & wanted.kinds & kMoverKinds) != 0) {
            kept = kept && volume.test(casters.all()[end->index].box, doubts) != kOutside;
        }
        end += kept ? 1 : 0;
    }
    return end;
}

}  // namespace

void CasterLists::begin(size_t room) {
    if (blocks_.empty() || blocks_[0].capacity() < room) {
        blocks_.clear();
        reserve_ahead(blocks_.emplace_back(), room);
    }
    block_ = used_ = 0;
}

std::span<const CasterId> CasterLists::find(const CasterIndex& casters, const ViewVolume& volume,
                                            const BoxTraits& wanted) {
    CasterId* const first = room_for(casters.tree().size() + BoxTree::kMost);
    CasterId* end = first;
    nearby_.search_leaves(
        wanted,
        [&](const Box& box, const BoxTraits&, Doubts doubts) { return volume.test(box, doubts); },
        [&](const BoxTree::Contents& leaf, const BoxTraits& all, Doubts doubts) {
            end = doubts != kWhollyInside ? list_within(leaf, wanted, volume, doubts, casters, end)
                  : all.mixed             ? list_suited(leaf, wanted, end)
                                          : list_all(leaf, end);
        });
    used_ += static_cast<size_t>(end - first);
    return {first, end};
}

CasterId* CasterLists::room_for(size_t count) {
    while (blocks_[block_].capacity() < used_ + count) {
        const size_t last = blocks_[block_].capacity();
        used_ = 0;
        if (++block_ == blocks_.size()) {
            reserve_ahead(blocks_.emplace_back(), std::max(last, count));
        }
    }
    List<CasterId>& block = blocks_[block_];
    block.resize(std::max(block.size(), used_ + count));
    return block.data() + used_;
}

}  // namespace gnomon::detail
