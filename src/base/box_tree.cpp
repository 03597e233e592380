#include "base/box_tree.h"

namespace gnomon::detail {
namespace {

constexpr int kNeighbourhoodLevels = 3;
// Then it looks for a better place, or a slow drift would stretch its branch without end.
constexpr uint32_t kMovesInPlace = 32;

// Summed edges rather than surface area, which is zero for every box along a line.
double girth(const Box& box) {
    const dvec3 size = box.size();
    return size.x + size.y + size.z;
}

// What a branch costs searches. Its height counts too, so that boxes that are alike, even points in
// one place, do not form a chain.
double search_cost(const Box& box, uint32_t height) {
    return (girth(box) + std::numeric_limits<double>::min()) * (height + 8.0);
}

}  // namespace

BoxTree::Leaf BoxTree::insert(const Box& box, uint32_t value, uint32_t kinds) {
    const Leaf leaf = take({.box = box, .value = value, .kinds = kinds});
    if (root_ == kNone) {
        return root_ = leaf;
    }
    const uint32_t sibling = best_sibling(box);
    const uint32_t pair = take({.children = {sibling, leaf}});
    replace(nodes_[sibling].parent, sibling, pair);
    nodes_[sibling].parent = pair;
    nodes_[leaf].parent = pair;
    repair_from(pair);
    return leaf;
}

void BoxTree::remove(Leaf leaf) {
    const uint32_t pair = nodes_[leaf].parent;
    release(leaf);
    if (pair == kNone) {
        root_ = kNone;
        return;
    }
    const auto [first, second] = nodes_[pair].children;
    const uint32_t above = nodes_[pair].parent;
    replace(above, pair, first == leaf ? second : first);
    release(pair);
    repair_from(above);
}

// A box that stays among its neighbours keeps its place, which touches a few nodes rather than two
// whole paths from the root.
BoxTree::Leaf BoxTree::move(Leaf leaf, const Box& box) {
    uint32_t neighbourhood = leaf;
    for (int up = 0; up < kNeighbourhoodLevels && nodes_[neighbourhood].parent != kNone; ++up) {
        neighbourhood = nodes_[neighbourhood].parent;
    }
    // Along the ground its box may stand a little above or below theirs.
    if (!nodes_[neighbourhood].box.grown(0.1 * box.size()).contains(box) ||
        ++nodes_[leaf].moves > kMovesInPlace) {
        const Node old = nodes_[leaf];
        remove(leaf);
        return insert(box, old.value, old.kinds);
    }
    nodes_[leaf].box = box;
    for (uint32_t index = nodes_[leaf].parent; index != kNone; index = nodes_[index].parent) {
        const Box before = nodes_[index].box;
        refit(index);
        if (before.min == nodes_[index].box.min && before.max == nodes_[index].box.max) {
            break;
        }
    }
    return leaf;
}

void BoxTree::set_kinds(Leaf leaf, uint32_t kinds) {
    if (nodes_[leaf].kinds != kinds) {
        nodes_[leaf].kinds = kinds;
        for (uint32_t index = nodes_[leaf].parent; index != kNone; index = nodes_[index].parent) {
            refit(index);
        }
    }
}

uint32_t BoxTree::take(const Node& node) {
    if (spare_ == kNone) {
        nodes_.push_back(node);
        return static_cast<uint32_t>(nodes_.size() - 1);
    }
    const uint32_t index = spare_;
    spare_ = nodes_[index].parent;
    nodes_[index] = node;
    return index;
}

void BoxTree::release(uint32_t index) {
    nodes_[index].parent = spare_;
    spare_ = index;
}

// Follows the child that the box enlarges least. The small share of the joined size breaks the tie
// when both already contain it, so that one scene-sized box does not attract everything.
uint32_t BoxTree::best_sibling(const Box& box) const {
    const auto cost = [&](uint32_t child) {
        return girth(nodes_[child].box.joined(box)) - 0.75 * girth(nodes_[child].box);
    };
    uint32_t index = root_;
    while (nodes_[index].height > 0) {
        const auto [first, second] = nodes_[index].children;
        index = cost(first) <= cost(second) ? first : second;
    }
    return index;
}

void BoxTree::replace(uint32_t parent, uint32_t child, uint32_t by) {
    nodes_[by].parent = parent;
    if (parent == kNone) {
        root_ = by;
    } else {
        nodes_[parent].children[nodes_[parent].children[0] == child ? 0 : 1] = by;
    }
}

void BoxTree::refit(uint32_t index) {
    Node& node = nodes_[index];
    const Node& first = nodes_[node.children[0]];
    const Node& second = nodes_[node.children[1]];
    node.box = first.box.joined(second.box);
    node.height = 1 + std::max(first.height, second.height);
    node.kinds = first.kinds | second.kinds;
}

// Trades one child for a child of the other, if that makes the other cheaper (after Kopta et al.
// 2012). This undoes what the order of arrival did to the tree.
void BoxTree::rotate(uint32_t index) {
    double best_gain = 0.0;
    uint32_t lowered = kNone;
    uint32_t raised = kNone;
    for (size_t side = 0; side < 2; ++side) {
        const Node& child = nodes_[nodes_[index].children[side]];
        const Node& other = nodes_[nodes_[index].children[1 - side]];
        for (size_t i = 0; i < 2 && other.height > 0; ++i) {
            const Node& kept = nodes_[other.children[1 - i]];
            const double gain =
                search_cost(other.box, other.height) -
                search_cost(child.box.joined(kept.box), 1 + std::max(child.height, kept.height));
            if (gain > best_gain) {
                best_gain = gain;
                lowered = nodes_[index].children[side];
                raised = other.children[i];
            }
        }
    }
    if (raised != kNone) {
        const uint32_t other = nodes_[raised].parent;
        replace(index, lowered, raised);
        replace(other, raised, lowered);
        refit(other);
    }
}

void BoxTree::repair_from(uint32_t index) {
    for (; index != kNone; index = nodes_[index].parent) {
        rotate(index);
        refit(index);
    }
}

}  // namespace gnomon::detail
