// A bounding-volume tree with up to 16 boxes side by side in each node: an R-tree (Guttman 1984).
// An edit takes logarithmic time, and building the whole from a Morton order linear time.
#pragma once

#include "base/hints.h"
#include "base/morton.h"

namespace gnomon::detail {

// What a search can ask of a whole branch: each field is the union of those beneath it.
struct BoxTraits {
    uint32_t layers = 0;
    uint16_t kinds = 0;  // bits of the owner's choosing
    uint8_t level = 0;   // the greatest
    bool mixed = false;  // some beneath it differ

    bool operator==(const BoxTraits&) const = default;
    BoxTraits joined(const BoxTraits& other) const {
        return {layers | other.layers, static_cast<uint16_t>(kinds | other.kinds),
                std::max(level, other.level), mixed || other != *this};
    }
    // Shares a layer and a kind with `wanted`, and reaches its level. It takes no branch.
    bool suit(const BoxTraits& wanted) const {
        return std::min({layers & wanted.layers, static_cast<uint32_t>(kinds & wanted.kinds),
                         static_cast<uint32_t>(level >= wanted.level)}) != 0;
    }
};

inline constexpr BoxTraits kAnyTraits{~0U, 0xFFFF, 0, true};

// A search's test may have several parts, such as the planes of a frustum. These bits are the parts
// that a box passes only in part, and so are all that the boxes within it need be put to.
using Doubts = uint32_t;
inline constexpr Doubts kWhollyInside = 0;
inline constexpr Doubts kAllInDoubt = 0x7FFFFFFF;
inline constexpr Doubts kOutside = 0xFFFFFFFF;

class BoxTree {
public:
    static constexpr uint32_t kMost = 16;  // in a node

    struct Name {
        uint32_t key = 0;      // small, and this box's alone
        uint32_t payload = 0;  // the owner's
    };
    // A name, and what searches ask of it.
    struct Tag {
        uint32_t key = 0;
        uint32_t payload = 0;
        BoxTraits traits;
    };
    struct Item {
        Box box;
        Tag tag;
    };
    // What one node holds. Each array is apart, since many searches need only the names.
    struct Contents {
        const std::array<Name, kMost>& names;  // those past the boxes' count mean nothing
        const std::array<BoxTraits, kMost>& traits;
        std::span<const Box> boxes;
    };

    // Keys must be under the `keys` last given here or to build. Until `items` are held, nothing
    // then allocates.
    void reserve(size_t keys, size_t items);

    // Replaces all. `item_of(key)` is asked for every key under `keys`; layers of 0 leave one out.
    template <class ItemOf>
    void build(uint32_t keys, const ItemOf& item_of) {
        order_.clear();
        for (uint32_t key = 0; key < keys; ++key) {
            if (item_of(key).tag.traits.layers != 0) {
                order_.add(key);
            }
        }
        order_.sort([&](uint32_t key) { return item_of(key).box.centre(); });
        clear(keys);
        build_level(0, item_of);
        build_branches();
    }

    bool holds(uint32_t key) const { return places_[key] != kNowhere; }
    // A hint that the key will soon be edited.
    GNOMON_PREFETCHES void expect(uint32_t key) const {
        if (holds(key)) {
            prefetch(nodes_[places_[key] / kMost]);
            prefetch(boxes_[places_[key] / kMost]);
        }
    }
    void insert(const Item& item);
    void remove(uint32_t key);
    void move(const Item& item);
    void retag(const Tag& tag);

    uint32_t size() const { return size_; }
    const Box& box(uint32_t key) const { return box_at(places_[key]); }
    const Box& bounds() const { return whole_.box; }

    // Calls `visit(contents, traits, doubts)` for each leaf that suits `wanted` and is not outside.
    // It and the branches above it are put to `test(box, traits, doubts)`, which returns the doubts
    // that remain.
    template <class Test, class Visit>
    void search_leaves(const BoxTraits& wanted, const Test& test, const Visit& visit) const {
        if (root_ == kNowhere) {
            return;
        }
        if (nodes_[root_].height == 0) {
            visit(contents_of(root_), whole_.tag.traits, kAllInDoubt);
        } else {
            descend(root_, kAllInDoubt, wanted, test, visit);
        }
    }

    // The same down to each box, for which it calls `visit(tag, doubts)`.
    template <class Test, class Visit>
    void search(const BoxTraits& wanted, const Test& test, const Visit& visit) const {
        search_leaves(wanted, test, [&](const Contents& leaf, const BoxTraits&, Doubts above) {
            sift(leaf, above, wanted, test, visit);
        });
    }

    // Visits the key of each box that passes `test`, which must also pass any larger box.
    template <class Test, class Visit>
    void query(const Test& test, const Visit& visit) const {
        search(
            kAnyTraits,
            [&](const Box& box, const BoxTraits&, Doubts) {
                return test(box) ? kAllInDoubt : kOutside;
            },
            [&](const Tag& tag, Doubts) { visit(tag.key); });
    }

    // One step of a search: puts a node's boxes to the test, and visits those that pass.
    template <class Test, class Visit>
    static void sift(const Contents& node, Doubts above, BoxTraits wanted, const Test& test,
                     const Visit& visit) {
        for (size_t slot = 0; slot < node.boxes.size(); ++slot) {
            const BoxTraits& traits = node.traits[slot];
            if (!traits.suit(wanted)) {
                continue;
            }
            const Doubts doubts =
                above == kWhollyInside ? above : test(node.boxes[slot], traits, above);
            if (doubts != kOutside) {
                visit(Tag{node.names[slot].key, node.names[slot].payload, traits}, doubts);
            }
        }
    }

private:
    static constexpr uint32_t kLeast = 5;  // in any node but the root
    using Place = uint32_t;                // node x kMost + slot
    static constexpr Place kNowhere = 0xFFFFFFFF;

    struct Node {
        Place parent = kNowhere;  // of a spare node: the next spare one
        uint16_t count = 0;
        uint16_t height = 0;  // above 0, each key is a node
        std::array<Name, kMost> names;
        std::array<BoxTraits, kMost> traits;
    };
    using Boxes = std::array<Box, kMost>;

    Contents contents_of(uint32_t index) const {
        const Node& node = nodes_[index];
        return {node.names, node.traits, {boxes_[index].data(), node.count}};
    }

    template <class Test, class Visit>
    GNOMON_FLATTEN void descend(uint32_t index, Doubts above, const BoxTraits& wanted,
                                const Test& test, const Visit& visit) const {
        const Node& node = nodes_[index];
        for (uint32_t slot = 0; slot < node.count && above == kWhollyInside; ++slot) {
            prefetch(&nodes_[node.names[slot].key], offsetof(Node, traits));
        }
        sift(contents_of(index), above, wanted, test, [&](const Tag& child, Doubts doubts) {
            if (node.height == 1) {
                visit(contents_of(child.key), child.traits, doubts);
            } else {
                descend(child.key, doubts, wanted, test, visit);
            }
        });
    }

    // Packs the order into nodes, and leaves the order of those nodes in its place.
    template <class ItemOf>
    void build_level(uint16_t height, const ItemOf& item_of) {
        size_ += height == 0 ? static_cast<uint32_t>(order_.size()) : 0;
        order_.group(kLeast, kMost, [&](std::span<const MortonOrder::Entry> entries) {
            const uint32_t node = take_node(height);
            for (const MortonOrder::Entry& entry : entries) {
                append(node, item_of(entry.key));
            }
            return node;
        });
    }
    void build_branches();
    void clear(uint32_t keys);

    void put(Place place, const Item& item) {
        Node& node = nodes_[place / kMost];
        boxes_[place / kMost][place % kMost] = item.box;
        node.names[place % kMost] = {item.tag.key, item.tag.payload};
        node.traits[place % kMost] = item.tag.traits;
        (node.height == 0 ? places_[item.tag.key] : nodes_[item.tag.key].parent) = place;
    }
    void append(uint32_t node, const Item& item) { put(node * kMost + nodes_[node].count++, item); }

    const Box& box_at(Place place) const { return boxes_[place / kMost][place % kMost]; }
    Item item_at(Place place) const;
    Item summary_of(uint32_t index) const;
    uint32_t take_node(uint16_t height);
    void release_node(uint32_t node);
    void insert_at(uint16_t height, const Item& item);
    void add_to(uint32_t node, const Item& item, const Item& news);
    Item split(uint32_t node, const Item& extra);
    void erase(Place place);
    void refit_from(uint32_t node);
    void grow_from(uint32_t node, const Item& added);

    List<Node> nodes_;
    List<Boxes> boxes_;   // by node
    List<Place> places_;  // by key
    MortonOrder order_;
    Item whole_;  // the root's summary
    uint32_t root_ = kNowhere;
    uint32_t spare_ = kNowhere;
    uint32_t size_ = 0;
};

}  // namespace gnomon::detail
