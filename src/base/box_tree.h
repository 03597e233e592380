// A bounding-volume tree with up to 16 boxes side by side in each node: an R-tree (Guttman 1984).
// An edit takes logarithmic time, and building the whole from a Morton order linear time.
#pragma once

#include "base/morton.h"

namespace gnomon::detail {

// What a search can ask of a whole branch: each field is the union of those beneath it.
struct BoxTraits {
    uint32_t layers = 0;
    uint16_t kinds = 0;  // bits of the owner's choosing
    uint16_t level = 0;  // the greatest

    bool operator==(const BoxTraits&) const = default;
    BoxTraits joined(const BoxTraits& other) const {
        return {layers | other.layers, static_cast<uint16_t>(kinds | other.kinds),
                std::max(level, other.level)};
    }
    // Shares a layer and a kind with `wanted`, and reaches its level.
    bool suit(const BoxTraits& wanted) const {
        return (layers & wanted.layers) != 0 && (kinds & wanted.kinds) != 0 &&
               level >= wanted.level;
    }
};

inline constexpr BoxTraits kAnyTraits{~0U, 0xFFFF, 0};

// A search's test may have several parts, such as the planes of a frustum. These bits are the parts
// that a box passes only in part, and so are all that the boxes within it need be put to.
using Doubts = uint32_t;
inline constexpr Doubts kWhollyInside = 0;
inline constexpr Doubts kAllInDoubt = 0x7FFFFFFF;
inline constexpr Doubts kOutside = 0xFFFFFFFF;

class BoxTree {
public:
    struct Tag {
        uint32_t key = 0;      // small, and this box's alone
        uint32_t payload = 0;  // the owner's
        BoxTraits traits;
    };
    struct Item {
        Box box;
        Tag tag;
    };

    // Keys must be under `keys`. Until `items` are held, nothing then allocates.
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
        clear();
        build_level(0, item_of);
        build_branches();
    }

    bool holds(uint32_t key) const { return places_[key] != kNowhere; }
    void insert(const Item& item);
    void remove(uint32_t key);
    void move(const Item& item);
    void retag(const Tag& tag);

    uint32_t size() const { return size_; }
    const Box& box(uint32_t key) const { return box_at(places_[key]); }
    const Box& bounds() const { return bounds_; }

    // Calls `visit(tag, doubts)` for each box that suits `wanted` and is not outside. It and the
    // branches above it are put to `test(box, traits, doubts)`, which returns the doubts that
    // remain.
    template <class Test, class Visit>
    void search(const BoxTraits& wanted, const Test& test, const Visit& visit) const {
        if (root_ != kNowhere) {
            descend(nodes_[root_], kAllInDoubt, wanted, test, visit);
        }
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

private:
    static constexpr uint32_t kMost = 16;  // in a node
    static constexpr uint32_t kLeast = 5;  // in any but the root
    using Place = uint32_t;                // node x kMost + slot
    static constexpr Place kNowhere = 0xFFFFFFFF;

    struct Node {
        Place parent = kNowhere;  // of a spare node: the next spare one
        uint16_t count = 0;
        uint16_t height = 0;  // above 0, each tag's key is a node
        std::array<Tag, kMost> tags;
        std::array<Box, kMost> boxes;
    };

    template <class Test, class Visit>
    void descend(const Node& node, Doubts above, const BoxTraits& wanted, const Test& test,
                 const Visit& visit) const {
        for (uint32_t slot = 0; slot < node.count; ++slot) {
            const Tag& tag = node.tags[slot];
            const Doubts doubts =
                tag.traits.suit(wanted) ? test(node.boxes[slot], tag.traits, above) : kOutside;
            if (doubts == kOutside) {
                continue;
            }
            if (node.height == 0) {
                visit(tag, doubts);
            } else if (doubts == kWhollyInside) {
                take_all(nodes_[tag.key], wanted, visit);
            } else {
                descend(nodes_[tag.key], doubts, wanted, test, visit);
            }
        }
    }

    template <class Visit>
    void take_all(const Node& node, BoxTraits wanted, const Visit& visit) const {
        const std::span<const Tag> tags = std::span(node.tags).first(node.count);
        if (node.height == 0) {
            for (const Tag& tag : tags) {
                if (tag.traits.suit(wanted)) {
                    visit(tag, kWhollyInside);
                }
            }
            return;
        }
        for (const Tag& tag : tags) {
            if (tag.traits.suit(wanted)) {
                take_all(nodes_[tag.key], wanted, visit);
            }
        }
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
    void clear();

    const Box& box_at(Place place) const { return nodes_[place / kMost].boxes[place % kMost]; }
    Item item_at(Place place) const;
    Item summary_of(uint32_t index) const;
    uint32_t take_node(uint16_t height);
    void release_node(uint32_t node);
    void put(Place place, const Item& item);
    void append(uint32_t node, const Item& item);
    void insert_at(uint16_t height, const Item& item);
    void add_to(uint32_t node, const Item& item);
    Item split(uint32_t node, const Item& extra);
    void erase(Place place);
    void refit_from(uint32_t node);

    List<Node> nodes_;
    List<Place> places_;  // by key
    MortonOrder order_;
    Box bounds_;
    uint32_t root_ = kNowhere;
    uint32_t spare_ = kNowhere;
    uint32_t size_ = 0;
};

}  // namespace gnomon::detail
