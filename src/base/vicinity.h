// The part of a box tree that meets one box, found once for several searches within it. They then
// cost the same however deep the tree is.
#pragma once

#include "base/box_tree.h"

namespace gnomon::detail {

class Vicinity {
public:
    // The tree must not change while this is searched.
    void gather(const BoxTree& tree, const Box& reach) {
        tree_ = &tree;
        count_ = reach.contains(tree.bounds()) ? kTooMany : 0;
        if (count_ == kTooMany) {
            return;
        }
        const Box* found = nullptr;
        tree.search(
            kAnyTraits,
            [&](const Box& box, const BoxTraits&, Doubts) {
                found = &box;
                return count_ != kTooMany && box.overlaps(reach) ? kAllInDoubt : kOutside;
            },
            [&](const BoxTree::Tag& tag, Doubts) { add(*found, tag); });
    }

    bool empty() const { return count_ == 0; }

    // These two are as the tree's, but may leave out what does not meet the reach.
    template <class Test, class Visit>
    void search_leaves(const BoxTraits& wanted, const Test& test, const Visit& visit) const {
        if (count_ == kTooMany) {
            tree_->search_leaves(wanted, test, visit);
            return;
        }
        for (uint32_t first = 0; first < count_; first += kMost) {
            const Leaf& leaf = leaves_[first / kMost];
            const std::span boxes(leaf.boxes.data(), std::min(count_ - first, kMost));
            visit(BoxTree::Contents{leaf.names, leaf.traits, boxes}, kAnyTraits, kAllInDoubt);
        }
    }

    template <class Test, class Visit>
    void search(const BoxTraits& wanted, const Test& test, const Visit& visit) const {
        search_leaves(wanted, test,
                      [&](const BoxTree::Contents& leaf, const BoxTraits&, Doubts above) {
                          BoxTree::sift(leaf, above, wanted, test, visit);
                      });
    }

private:
    static constexpr uint32_t kMost = BoxTree::kMost;
    static constexpr uint32_t kLeaves = 4;
    static constexpr uint32_t kTooMany = kLeaves * kMost + 1;  // so the tree itself is searched

    struct Leaf {
        std::array<BoxTree::Name, kMost> names;
        std::array<BoxTraits, kMost> traits;
        std::array<Box, kMost> boxes;
    };

    void add(const Box& box, const BoxTree::Tag& tag) {
        if (const uint32_t place = count_++; count_ != kTooMany) {
            Leaf& leaf = leaves_[place / kMost];
            leaf.names[place % kMost] = {tag.key, tag.payload};
            leaf.traits[place % kMost] = tag.traits;
            leaf.boxes[place % kMost] = box;
        }
    }

    const BoxTree* tree_ = nullptr;
    uint32_t count_ = 0;
    std::array<Leaf, kLeaves> leaves_;
};

}  // namespace gnomon::detail
