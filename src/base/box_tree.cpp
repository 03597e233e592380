#include "base/box_tree.h"

namespace gnomon::detail {
namespace {

// How likely a search is to meet a box: its surface, and a little for a box that is only a line.
double exposure(const Box& box) {
    const dvec3 s = box.size();
    return s.x * s.y + s.y * s.z + s.z * s.x + 0.1 * dot(s, s);
}

// The small share of the joined size breaks the tie when several already contain the new box, so
// that one scene-sized box does not attract everything.
GNOMON_FLATTEN size_t least_enlarged(std::span<const Box> boxes, const Box& added) {
    size_t best = 0;
    double least = kInfinity;
    for (size_t slot = 0; slot < boxes.size(); ++slot) {
        const double cost = exposure(boxes[slot].joined(added)) - 0.999 * exposure(boxes[slot]);
        best = cost < least ? slot : best;
        least = std::min(cost, least);
    }
    return best;
}

// Under the first one's name.
BoxTree::Item joined(const BoxTree::Item& a, const BoxTree::Item& b) {
    return {a.box.joined(b.box), {a.tag.key, a.tag.payload, a.tag.traits.joined(b.tag.traits)}};
}

bool is_same(const BoxTree::Item& a, const BoxTree::Item& b) {
    return a.box == b.box && a.tag.traits == b.tag.traits;
}

}  // namespace

void BoxTree::reserve(size_t keys, size_t items) {
    places_.resize(std::max(places_.size(), keys), kNowhere);
    // With kLeast in each, the levels sum to items / (kLeast - 1).
    if (const size_t nodes = items / (kLeast - 1) + 2; nodes_.capacity() < nodes) {
        nodes_.reserve(nodes + nodes / 4);
        boxes_.reserve(nodes_.capacity());
    }
    order_.reserve(items);
}

void BoxTree::clear(uint32_t keys) {
    places_.assign(keys, kNowhere);
    nodes_.clear();
    root_ = spare_ = kNowhere;
    size_ = 0;
    whole_ = {};
}

void BoxTree::build_branches() {
    for (uint16_t height = 1; order_.size() > 1; ++height) {
        build_level(height, [&](uint32_t node) { return summary_of(node); });
    }
    if (!nodes_.empty()) {
        root_ = static_cast<uint32_t>(nodes_.size() - 1);
        refit_from(root_);
    }
}

void BoxTree::insert(const Item& item) {
    root_ = root_ == kNowhere ? take_node(0) : root_;
    ++size_;
    insert_at(0, item);
}

void BoxTree::remove(uint32_t key) {
    --size_;
    erase(std::exchange(places_[key], kNowhere));
}

// A box that stays among its neighbours keeps its place, which touches a node or two rather than
// two whole paths from the root.
void BoxTree::move(const Item& item) {
    const Place place = places_[item.tag.key];
    const Node& node = nodes_[place / kMost];
    const Box near = item.box.grown(item.box.size());
    const auto neighbours = [&] {
        Box all;
        for (uint32_t slot = 0; slot < node.count; ++slot) {
            all = slot != place % kMost ? all.joined(boxes_[place / kMost][slot]) : all;
        }
        return all;
    };
    if (node.parent == kNowhere ||
        (box_at(node.parent).overlaps(near) && neighbours().overlaps(near))) {
        put(place, item);
        refit_from(place / kMost);
    } else {
        remove(item.tag.key);
        insert(item);
    }
}

void BoxTree::retag(const Tag& tag) {
    const Place place = places_[tag.key];
    Node& node = nodes_[place / kMost];
    node.names[place % kMost].payload = tag.payload;
    if (std::exchange(node.traits[place % kMost], tag.traits) != tag.traits) {
        refit_from(place / kMost);
    }
}

BoxTree::Item BoxTree::item_at(Place place) const {
    const Node& node = nodes_[place / kMost];
    const Name& name = node.names[place % kMost];
    return {box_at(place), {name.key, name.payload, node.traits[place % kMost]}};
}

BoxTree::Item BoxTree::summary_of(uint32_t index) const {
    const Node& node = nodes_[index];
    Item all{.tag = {index, 0, node.traits[0]}};
    for (uint32_t slot = 0; slot < node.count; ++slot) {
        all.box = all.box.joined(boxes_[index][slot]);
        all.tag.traits = all.tag.traits.joined(node.traits[slot]);
    }
    return all;
}

uint32_t BoxTree::take_node(uint16_t height) {
    if (spare_ == kNowhere) {
        spare_ = static_cast<uint32_t>(nodes_.size());
        nodes_.emplace_back();
        boxes_.resize(std::max(boxes_.size(), nodes_.size()));
    }
    const uint32_t node = spare_;
    spare_ = std::exchange(nodes_[node].parent, kNowhere);
    nodes_[node].height = height;
    return node;
}

void BoxTree::release_node(uint32_t node) {
    nodes_[node].count = 0;
    nodes_[node].parent = std::exchange(spare_, node);
}

void BoxTree::insert_at(uint16_t height, const Item& item) {
    uint32_t index = root_;
    while (nodes_[index].height > height) {
        const Contents node = contents_of(index);
        index = node.names[least_enlarged(node.boxes, item.box)].key;
    }
    add_to(index, item, item);
}

// `news` is all that the nodes above do not yet cover.
void BoxTree::add_to(uint32_t node, const Item& item, const Item& news) {
    if (nodes_[node].count < kMost) {
        append(node, item);
        grow_from(node, news);
        return;
    }
    const Item sibling = split(node, item);
    if (node == root_) {
        root_ = take_node(nodes_[node].height + 1);
        append(root_, summary_of(node));
    }
    const Place parent = nodes_[node].parent;
    put(parent, summary_of(node));
    add_to(parent / kMost, sibling, news);
}

// Parts a full node where the two halves are least exposed, along whichever axis is best. Returns
// the new half.
BoxTree::Item BoxTree::split(uint32_t node, const Item& extra) {
    std::array<Item, kMost + 1> items;
    for (uint32_t slot = 0; slot <= kMost; ++slot) {
        items[slot] = slot < kMost ? item_at(node * kMost + slot) : extra;
    }
    using Order = std::array<std::pair<double, uint32_t>, kMost + 1>;
    Order best;
    uint32_t kept = 0;
    double least = kInfinity;
    for (int axis = 0; axis < 3; ++axis) {
        Order order;
        for (uint32_t i = 0; i <= kMost; ++i) {
            order[i] = {items[i].box.centre()[axis], i};
        }
        std::sort(order.begin(), order.end());
        std::array<double, kMost + 1> costs{};  // of a cut before each
        Box low;
        Box high;
        for (uint32_t i = 0; i < kMost; ++i) {
            low = low.joined(items[order[i].second].box);
            high = high.joined(items[order[kMost - i].second].box);
            costs[i + 1] += exposure(low);
            costs[kMost - i] += exposure(high);
        }
        // Neither half is left on the brink of being dissolved.
        const auto cut = std::min_element(costs.begin() + kLeast + 1, costs.end() - kLeast);
        if (*cut < least) {
            least = *cut;
            kept = static_cast<uint32_t>(cut - costs.begin());
            best = order;
        }
    }
    const uint32_t sibling = take_node(nodes_[node].height);
    nodes_[node].count = 0;
    for (uint32_t i = 0; i <= kMost; ++i) {
        append(i < kept ? node : sibling, items[best[i].second]);
    }
    return summary_of(sibling);
}

// A node that is left too empty goes, and what it held is inserted afresh. That also keeps the tree
// good through any amount of streaming.
void BoxTree::erase(Place place) {
    const uint32_t index = place / kMost;
    Node& node = nodes_[index];
    if (const Place last = index * kMost + --node.count; place != last) {
        put(place, item_at(last));
    }
    if (index != root_ && node.count < kLeast) {
        std::array<Item, kLeast - 1> orphans;
        for (uint32_t slot = 0; slot < orphans.size(); ++slot) {
            orphans[slot] = item_at(index * kMost + slot);
        }
        const uint16_t height = node.height;
        const Place parent = node.parent;
        release_node(index);
        erase(parent);
        for (const Item& orphan : orphans) {
            insert_at(height, orphan);
        }
    } else if (index == root_ && node.height > 0 && node.count == 1) {
        root_ = node.names[0].key;
        nodes_[root_].parent = kNowhere;
        release_node(index);
        refit_from(root_);
    } else {
        refit_from(index);
    }
}

void BoxTree::refit_from(uint32_t node) {
    for (; node != root_; node = nodes_[node].parent / kMost) {
        const Item now = summary_of(node);
        if (is_same(now, item_at(nodes_[node].parent))) {
            return;
        }
        put(nodes_[node].parent, now);
    }
    whole_ = summary_of(root_);
}

// The same, where the only change is an item that was added beside others.
void BoxTree::grow_from(uint32_t node, const Item& added) {
    for (; node != root_; node = nodes_[node].parent / kMost) {
        const Item before = item_at(nodes_[node].parent);
        const Item now = joined(before, added);
        if (is_same(now, before)) {
            return;
        }
        put(nodes_[node].parent, now);
    }
    whole_ = summary_of(root_);
}

}  // namespace gnomon::detail
