// A bounding-volume tree that takes edits in logarithmic time.
#pragma once

#include "base/geometry.h"

namespace gnomon::detail {

class BoxTree {
public:
    using Leaf = uint32_t;
    static constexpr Leaf kNone = 0xFFFFFFFF;

    // `kinds` are bits of the owner's choosing, by which a search can pass over whole branches.
    Leaf insert(const Box& box, uint32_t value, uint32_t kinds = 1);
    void remove(Leaf leaf);
    // Returns the leaf, which may be another.
    Leaf move(Leaf leaf, const Box& box);
    void set_kinds(Leaf leaf, uint32_t kinds);

    const Box& box(Leaf leaf) const { return nodes_[leaf].box; }
    Box bounds() const { return root_ == kNone ? Box{} : nodes_[root_].box; }

    // Visits the value of each leaf that is of one of the kinds, and whose box passes `test`, which
    // must also pass any larger box.
    template <class Test, class Visit>
    void query(const Test& test, const Visit& visit, uint32_t kinds = ~0U) const {
        if (root_ != kNone) {
            descend(root_, test, visit, kinds);
        }
    }

private:
    struct Node {
        Box box;
        uint32_t parent = kNone;  // of a spare node: the next spare one
        std::array<uint32_t, 2> children{kNone, kNone};
        uint32_t height = 0;
        uint32_t value = 0;
        uint32_t kinds = 0;
        uint32_t moves = 0;  // of a leaf, since it was inserted
    };

    template <class Test, class Visit>
    void descend(uint32_t index, const Test& test, const Visit& visit, uint32_t kinds) const {
        const Node& node = nodes_[index];
        if ((node.kinds & kinds) == 0 || !test(node.box)) {
            return;
        }
        if (node.height == 0) {
            visit(node.value);
            return;
        }
        descend(node.children[0], test, visit, kinds);
        descend(node.children[1], test, visit, kinds);
    }

    uint32_t take(const Node& node);
    void release(uint32_t index);
    uint32_t best_sibling(const Box& box) const;
    void replace(uint32_t parent, uint32_t child, uint32_t by);
    void refit(uint32_t index);
    void rotate(uint32_t index);
    void repair_from(uint32_t index);

    List<Node> nodes_;
    uint32_t root_ = kNone;
    uint32_t spare_ = kNone;
};

}  // namespace gnomon::detail
