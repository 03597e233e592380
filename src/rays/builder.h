// Sorts boxes into a tree with four children to a node, by the binned surface area heuristic:
// Wald, "On fast construction of SAH-based bounding volume hierarchies", 2007.
#pragma once

#include "rays/node.h"

namespace gnomon::detail::rays {

// A box and a number of the caller's, which rides in a spare lane so that sorting moves 32 bytes.
class Item {
public:
    Item(const Aabb& bounds, uint32_t number) : box(bounds) {
        box.low[3] = std::bit_cast<float>(number | kNormal);
        box.high[3] = box.low[3];
    }
    uint32_t number() const { return bits_of(box.low[3]) & ~kNormal; }

    Aabb box;

private:
    static constexpr uint32_t kNormal = 0x20000000;  // arithmetic on denormals is slow
};

struct Branch {
    // The leaves come first, as items' numbers. The rest are branches, which lie after this one.
    std::array<uint32_t, kBranching> children{};
    uint8_t count = 0;
    uint8_t leaves = 0;
    uint8_t level = 0;  // the root's is 0
};

// A branch has under four children only if all are leaves, and then at least two.
constexpr uint32_t most_branches(uint32_t items) {
    return static_cast<uint32_t>(uint64_t{items} * 2 / 3 + 1);
}

// Reorders the items, of which there are from 1 to 4^levels, and replaces `branches`, root first.
// Returns the sum of the branches' areas, which measures what a ray costs.
float build_tree(std::span<Item> items, uint32_t levels, List<Branch>& branches);

}  // namespace gnomon::detail::rays
