// The casters' tree: its edits, and writing it. caster_rebuild.cpp has the rest.
#include "rays/caster_tree.h"

namespace gnomon::detail::rays {
namespace {

// Entries of treelets earned by each edit.
constexpr float kMoveCredit = 1.0F / 24.0F;
constexpr float kPlaceCredit = 2.0F;

}  // namespace

uint32_t CasterTree::Node::place_of(uint32_t child) const {
    // With no branch, since the place could not be predicted.
    const auto at = [&](uint32_t place) { return uint32_t{children[place] == child} << place; };
    return std::countr_zero(at(0) | at(1) | at(2) | at(3));
}

Aabb CasterTree::Node::bounds() const {
    Aabb all;
    for (uint32_t child = 0; child < count; ++child) {
        all.add(boxes[child]);
    }
    return all;
}

Status CasterTree::reserve(uint32_t casters, uint32_t slots) {
    // A rebuilt tree fits, with room for an insertion that splits every level.
    const uint32_t needed = most_branches(casters) + 2 * GNOMON_TREE_LEVELS;
    if (needed > most_nodes_) {
        const uint32_t most = (kMaxTreeRows - GNOMON_NODE_ROWS) / (kBranching * leaf_rows_);
        if (needed > most) {
            return {Error::LimitExceeded, "rays take at most 2,000,000 casters; merge small ones"};
        }
        const uint32_t ample = std::min(needed + needed / 8, most);
        const Status status =
            buffer_.reserve_amply(block_, children_row(needed), children_row(ample));
        if (!status) {
            return status;
        }
        most_nodes_ = buffer_.capacity(block_) == children_row(ample) ? ample : needed;
        nodes_.reserve(most_nodes_);
        free_nodes_.reserve(most_nodes_);
    }
    // Leaves are made as they are set, so that a scene that arrives at once is never copied.
    reserve_ahead(leaves_, slots);
    for (List<uint32_t>* list : {&arrivals_, &strays_, &edited_}) {
        reserve_ahead(*list, slots);
    }
    return {};
}

void CasterTree::set(uint32_t caster, const Instance& instance) {
    leaves_.resize(std::max<size_t>(leaves_.size(), caster + 1));
    Leaf& leaf = leaves_[caster];
    leaf.instance = instance;
    edited_.push_back(caster);
    if (leaf.parent >= kArriving) {
        size_ += std::exchange(leaf.parent, kArriving) == kNone ? 1 : 0;
        if (!std::exchange(leaf.queued, true)) {
            arrivals_.push_back(caster);
        }
        return;
    }
    Node& node = nodes_[leaf.parent];
    const uint32_t place = node.place_of(caster | kLeaf);
    node.boxes[place] = instance.bounds;
    write_leaf(leaf, children_row(leaf.parent) + place * leaf_rows_);
    mark(leaf.parent, static_cast<uint8_t>(1U << place));
    credit_ += kMoveCredit;
    if (!leaf.strayed &&
        largest_of_three(magnitude(instance.bounds.centre() - leaf.home)) > leaf.leash) {
        leaf.strayed = true;
        strays_.push_back(caster);
        ++new_strays_;
    }
}

void CasterTree::remove(uint32_t caster) {
    if (caster >= leaves_.size() || leaves_[caster].parent == kNone) {
        return;
    }
    if (leaves_[caster].parent != kArriving) {
        take_out(caster);
    }
    leaves_[caster].parent = kNone;
    --size_;
}

void CasterTree::update() {
    if (size_ > 0 && (!edited_.empty() || nodes_[0].stale != 0)) {
        // Where most of the tree is new, building it costs less than the edits would.
        const bool mostly_new = arrivals_.size() + new_strays_ > size_ / 2;
        if (mostly_new || !place_arrivals() || !place_strays()) {
            rebuild_all();
        } else {
            rebuild_treelets();
        }
        flush(0);
        if (nodes_[0].height > GNOMON_TREE_LEVELS) {
            rebuild_all();
            flush(0);
        }
        write_rows(0, 0);
    }
    for (const uint32_t caster : arrivals_) {
        leaves_[caster].queued = false;
    }
    arrivals_.clear();
    edited_.clear();
    new_strays_ = 0;
}

uint32_t CasterTree::new_node(uint32_t parent) {
    if (free_nodes_.empty()) {
        free_nodes_.push_back(static_cast<uint32_t>(nodes_.size()));
        nodes_.emplace_back();
    }
    const uint32_t node = free_nodes_.back();
    free_nodes_.pop_back();
    nodes_[node] = {.parent = parent, .stale = kAllStale};
    return node;
}

void CasterTree::mark(uint32_t index, uint8_t children) {
    while (true) {
        Node& node = nodes_[index];
        const bool known = node.stale != 0;
        node.stale |= children;
        if (known || node.parent == kNone) {
            return;
        }
        children = static_cast<uint8_t>(1U << nodes_[node.parent].place_of(index));
        index = node.parent;
    }
}

// The node has room, and is already marked.
void CasterTree::attach(uint32_t node, uint32_t child, const Aabb& box) {
    Node& parent = nodes_[node];
    uint32_t place = parent.count++;
    if ((child & kLeaf) != 0) {
        for (; place > parent.leaves; --place) {
            parent.children[place] = parent.children[place - 1];
            parent.boxes[place] = parent.boxes[place - 1];
        }
        ++parent.leaves;
        leaves_[child & ~kLeaf].parent = node;
    } else {
        nodes_[child].parent = node;
    }
    parent.children[place] = child;
    parent.boxes[place] = box;
}

void CasterTree::detach(uint32_t node, uint32_t child) {
    Node& parent = nodes_[node];
    for (uint32_t place = parent.place_of(child) + 1; place < parent.count; ++place) {
        parent.children[place - 1] = parent.children[place];
        parent.boxes[place - 1] = parent.boxes[place];
    }
    --parent.count;
    parent.leaves -= (child & kLeaf) != 0 ? 1 : 0;
    mark(node, kAllStale);
}

// Goes down by the child that would grow least, while that costs less than a place beside it.
void CasterTree::insert(uint32_t caster) {
    const Aabb& box = leaves_[caster].instance.bounds;
    uint32_t at = 0;
    for (bool deeper = true; deeper;) {
        Node& node = nodes_[at];
        node.stale = kAllStale;
        uint32_t best = 0;
        float least = kUnlimited;
        for (uint32_t child = 0; child < node.count; ++child) {
            const float area = node.boxes[child].area();
            // Among children that need not grow, the smallest.
            const float growth = node.boxes[child].joined(box).area() - 0.99F * area;
            best = growth < least ? child : best;
            least = std::min(growth, least);
        }
        deeper = node.count > 0 && best >= node.leaves && box.area() <= node.boxes[best].area();
        if (deeper) {
            node.boxes[best].add(box);
            at = node.children[best];
        }
    }
    leaves_[caster].leash = -1.0F;
    add_child(at, caster | kLeaf, box);
    credit_ += kPlaceCredit;
}

// A full node gives up the two of five children that leave the least area, as a new neighbour.
void CasterTree::add_child(uint32_t node, uint32_t child, const Aabb& box) {
    const Node before = nodes_[node];
    if (before.count < kBranching) {
        attach(node, child, box);
        return;
    }
    const auto box_of = [&](uint32_t i) { return i < kBranching ? before.boxes[i] : box; };
    uint32_t pair = 3;
    float least = kUnlimited;
    for (uint32_t chosen = 3; chosen < 32; ++chosen) {
        if (std::popcount(chosen) != 2) {
            continue;
        }
        std::array<Aabb, 2> sides;
        for (uint32_t i = 0; i <= kBranching; ++i) {
            sides[chosen >> i & 1].add(box_of(i));
        }
        const float area = sides[0].area() + sides[1].area();
        pair = area < least ? chosen : pair;
        least = std::min(area, least);
    }
    // The root stays first, so both of its parts move down.
    nodes_[node] = {.parent = before.parent, .stale = kAllStale};
    const uint32_t parent = node == 0 ? 0 : before.parent;
    const std::array<uint32_t, 2> parts{node == 0 ? new_node(0) : node, new_node(parent)};
    for (uint32_t i = 0; i <= kBranching; ++i) {
        attach(parts[pair >> i & 1], i < kBranching ? before.children[i] : child, box_of(i));
    }
    for (const uint32_t part : parts) {
        nodes_[part].height = before.height;
    }
    if (node != 0) {
        detach(parent, node);
    }
    attach(parent, parts[0], nodes_[parts[0]].bounds());
    add_child(parent, parts[1], nodes_[parts[1]].bounds());
}

// A node whose children fit in its parent's gives them up.
void CasterTree::take_out(uint32_t caster) {
    const uint32_t at = leaves_[caster].parent;
    detach(at, caster | kLeaf);
    const Node& node = nodes_[at];
    if (at != 0 && nodes_[node.parent].count + node.count <= kBranching + 1) {
        detach(node.parent, at);
        for (uint32_t child = 0; child < node.count; ++child) {
            attach(node.parent, node.children[child], node.boxes[child]);
        }
        free_nodes_.push_back(at);
    }
    credit_ += kPlaceCredit;
}

bool CasterTree::has_spare_nodes() const {
    return nodes_.size() - free_nodes_.size() + 2 * GNOMON_TREE_LEVELS <= most_nodes_;
}

// These two are false if the nodes ran out.
bool CasterTree::place_arrivals() {
    for (const uint32_t caster : arrivals_) {
        if (!has_spare_nodes()) {
            return false;
        }
        if (leaves_[caster].parent == kArriving) {
            insert(caster);
        }
    }
    return true;
}

bool CasterTree::place_strays() {
    const size_t count = std::min(strays_.size(), 32 + edited_.size() / 24);
    for (const uint32_t caster : std::span(strays_).first(count)) {
        if (!has_spare_nodes()) {
            return false;
        }
        leaves_[caster].strayed = false;
        if (leaves_[caster].parent != kNone) {
            take_out(caster);
            insert(caster);
        }
    }
    strays_.erase(strays_.begin(), strays_.begin() + static_cast<ptrdiff_t>(count));
    return true;
}

// Refits the stale nodes from here down, and writes their stale children. The others are not even
// read, since in a large tree each would be a miss in the cache.
void CasterTree::flush(uint32_t index) {
    Node& node = nodes_[index];
    const uint8_t stale = std::exchange(node.stale, 0);
    bool new_height = stale == kAllStale;
    for (uint32_t child = node.leaves; child < node.count; ++child) {
        if ((stale >> child & 1) != 0) {
            prefetch(nodes_[node.children[child]]);
        }
    }
    for (uint32_t child = 0; child < node.count; ++child) {
        // A leaf that kept its place was written when it was set.
        if (child < node.leaves ? stale != kAllStale : (stale >> child & 1) == 0) {
            continue;
        }
        const uint32_t row = children_row(index) + child_row(child, node.leaves, leaf_rows_);
        if (child < node.leaves) {
            Leaf& leaf = leaves_[node.children[child] & ~kLeaf];
            write_leaf(leaf, row);
            if (leaf.leash < 0.0F) {
                leaf.home = leaf.instance.bounds.centre();
                leaf.leash = largest_of_three(node.bounds().size());
            }
            continue;
        }
        const Node& below = nodes_[node.children[child]];
        if (below.stale != 0) {
            const uint8_t height = below.height;
            flush(node.children[child]);
            new_height = new_height || below.height != height;
        }
        node.boxes[child] = write_rows(node.children[child], row);
    }
    if (new_height) {
        node.height = 1;
        for (uint32_t child = node.leaves; child < node.count; ++child) {
            node.height = std::max<uint8_t>(node.height, nodes_[node.children[child]].height + 1);
        }
    }
}

void CasterTree::write_leaf(const Leaf& leaf, uint32_t row) {
    buffer_.write(block_, row, std::span(leaf.instance.rows).first(leaf_rows_));
}

// Returns the node's bounds.
Aabb CasterTree::write_rows(uint32_t index, uint32_t row) {
    const Node& node = nodes_[index];
    std::array<Row, GNOMON_NODE_ROWS> rows;
    const Aabb bounds = write_node(std::span(node.boxes).first(node.count), node.leaves,
                                   children_row(index), rows.data());
    buffer_.write(block_, row, rows);
    return bounds;
}

}  // namespace gnomon::detail::rays
