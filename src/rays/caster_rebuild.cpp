// The casters' tree: rebuilding it, whole or a treelet at a time.
#include "rays/caster_tree.h"

namespace gnomon::detail::rays {
namespace {

constexpr size_t kTreeletEntries = 1024;
// Insertions may deepen a tree before a treelet flattens it again.
constexpr uint32_t kBuiltLevels = GNOMON_TREE_LEVELS - 2;
// A rebuilt treelet must be uploaded, which a slight gain does not repay.
constexpr float kWorthwhile = 0.97F;

}  // namespace

void CasterTree::rebuild_all() {
    items_.clear();
    items_.reserve(std::max<size_t>(size_, kTreeletEntries));
    opened_.reserve(kTreeletEntries);
    for (uint32_t caster = 0; caster < leaves_.size(); ++caster) {
        Leaf& leaf = leaves_[caster];
        leaf.strayed = false;
        if (leaf.parent != kNone) {
            leaf.leash = -1.0F;
            items_.emplace_back(leaf.instance.bounds, caster | kLeaf);
        }
    }
    branches_.reserve(most_branches(kTreeletEntries));
    build_tree(items_, kBuiltLevels, branches_);
    nodes_.clear();
    free_nodes_.clear();
    strays_.clear();
    credit_ = 0.0F;
    adopt(new_node(kNone), 0);
}

// Half of the treelets are just above an edit, a quarter higher up, and so on to the root.
void CasterTree::rebuild_treelets() {
    while (credit_ >= kTreeletEntries && !edited_.empty()) {
        ++treelets_;
        const uint32_t pick = treelets_ * 0x9E3779B9U;
        uint32_t top = leaves_[edited_[uint64_t{pick} * edited_.size() >> 32]].parent;
        for (int up = 4 + 3 * std::countr_zero(treelets_); up > 0 && top != 0; --up) {
            top = nodes_[top].parent;
        }
        uint32_t level = 0;
        for (uint32_t above = top; above != 0; above = nodes_[above].parent) {
            ++level;
        }
        const float area_before = open_treelet(top);
        credit_ -= static_cast<float>(std::max<size_t>(items_.size(), 16));
        const float area = build_tree(items_, kBuiltLevels, branches_);

        const uint32_t height = height_of(0);
        const bool too_deep = level + nodes_[top].height > kBuiltLevels;
        const bool better =
            too_deep ? height < nodes_[top].height
                     : area < kWorthwhile * area_before && level + height <= kBuiltLevels;
        const size_t used = nodes_.size() - free_nodes_.size() - opened_.size();
        if (better && used + branches_.size() <= most_nodes_) {
            free_nodes_.insert(free_nodes_.end(), opened_.begin() + 1, opened_.end());
            // Its parent must take its new height.
            mark(top == 0 ? 0 : nodes_[top].parent, kAllStale);
            nodes_[top] = {.parent = nodes_[top].parent, .stale = kAllStale};
            adopt(top, 0);
        }
    }
    credit_ = std::min<float>(credit_, 4 * kTreeletEntries);
}

// Opens the largest nodes from `top` down, into opened_, and leaves what hangs from them in items_.
// Returns the opened nodes' area.
float CasterTree::open_treelet(uint32_t top) {
    const auto urge = [](const Item& item) {
        return (item.number() & kLeaf) != 0 ? -1.0F : item.box.area();
    };
    const auto less_urgent = [&](const Item& a, const Item& b) { return urge(a) < urge(b); };
    opened_.clear();
    items_.assign(1, {nodes_[top].bounds(), top});
    float area = 0.0F;
    while (urge(items_.front()) >= 0.0F && items_.size() + kBranching - 1 <= kTreeletEntries) {
        std::pop_heap(items_.begin(), items_.end(), less_urgent);
        opened_.push_back(items_.back().number());
        items_.pop_back();
        const Node& node = nodes_[opened_.back()];
        area += node.bounds().area();
        for (uint32_t child = 0; child < node.count; ++child) {
            const uint32_t entry = node.children[child];
            items_.emplace_back(child < node.leaves ? node.boxes[child] : nodes_[entry].bounds(),
                                entry);
            std::push_heap(items_.begin(), items_.end(), less_urgent);
        }
    }
    return area;
}

// Of a branch that was just built, with the subtrees that hang from it.
uint32_t CasterTree::height_of(uint32_t index) const {
    const Branch& branch = branches_[index];
    uint32_t below = 0;
    for (uint32_t child = 0; child < branch.count; ++child) {
        const uint32_t entry = branch.children[child];
        below = std::max<uint32_t>(below, child >= branch.leaves ? height_of(entry)
                                          : (entry & kLeaf) != 0 ? 0
                                                                 : nodes_[entry].height);
    }
    return below + 1;
}

// Fills an empty node, and new ones under it, from a branch that was just built.
void CasterTree::adopt(uint32_t node, uint32_t index) {
    const Branch& branch = branches_[index];
    uint8_t below = 0;
    for (uint32_t child = 0; child < branch.count; ++child) {
        uint32_t entry = branch.children[child];
        if (child >= branch.leaves) {
            entry = new_node(node);
            adopt(entry, branch.children[child]);
        }
        if ((entry & kLeaf) != 0) {
            attach(node, entry, leaves_[entry & ~kLeaf].instance.bounds);
        } else {
            attach(node, entry, nodes_[entry].bounds());
            below = std::max(below, nodes_[entry].height);
        }
    }
    nodes_[node].height = below + 1;
}

}  // namespace gnomon::detail::rays
