#include "core/box_tree.h"

namespace gnomon::detail {
namespace {

// Summed edges rather than surface area, which is zero for every box along a line.
double girth(const Box& box) {
    const dvec3 size = box.size();
    return size.x + size.y + size.z;
}

}  // namespace

BoxTree::Leaf BoxTree::insert(const Box& box, uint32_t value) {
    const Leaf leaf = take({.box = box, .value = value});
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
}

// Trades a child that is too short for its sibling's taller child, which bounds the tree's height
// even when boxes arrive in sorted order.
void BoxTree::balance(uint32_t index) {
    const auto by_height = [&](uint32_t node) {
        const auto [first, second] = nodes_[node].children;
        return nodes_[first].height <= nodes_[second].height ? std::pair{first, second}
                                                             : std::pair{second, first};
    };
    const auto [shorter, taller] = by_height(index);
    if (nodes_[taller].height > nodes_[shorter].height + 2) {
        const uint32_t grandchild = by_height(taller).second;
        replace(index, shorter, grandchild);
        replace(taller, grandchild, shorter);
        refit(taller);
    }
}

void BoxTree::repair_from(uint32_t index) {
    for (; index != kNone; index = nodes_[index].parent) {
        balance(index);
        refit(index);
    }
}

}  // namespace gnomon::detail
