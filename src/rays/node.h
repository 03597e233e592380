// Packs a node as gnomon/rays/layout.glsl describes it.
#pragma once

#include "rays/aabb.h"

namespace gnomon::detail::rays {

constexpr uint32_t kBranching = 4;

// Of child `child`, from the first child's row.
constexpr uint32_t child_row(uint32_t child, uint32_t leaves, uint32_t leaf_rows) {
    return child < leaves ? child * leaf_rows
                          : leaves * leaf_rows + (child - leaves) * GNOMON_NODE_ROWS;
}

// Writes GNOMON_NODE_ROWS rows, in which no box has shrunk, and returns the bounds of the boxes.
inline Aabb write_node(std::span<const Aabb> boxes, uint32_t leaves, uint32_t first_row,
                       Row* rows) {
    // Boxes count from the centre of the largest, which is then exact. If that is flat ground, a
    // ray that starts just above it misses it.
    Aabb bounds;
    const Aabb* largest = boxes.data();
    float most_area = 0.0F;
    for (const Aabb& box : boxes) {
        bounds.add(box);
        const float area = box.area();
        largest = area > most_area ? &box : largest;
        most_area = std::max(area, most_area);
    }
    const Float4 centre = largest->centre();
    // The shader rounds the ray's start. The last term keeps a box of no thickness from being a
    // denormal, which GPUs flush.
    const Float4 rounding = magnitude(centre) * 0x1p-22F + splat(1e-30F);
    const uint32_t link =
        first_row << GNOMON_LINK_ROW | leaves << GNOMON_LINK_LEAVES | ((1U << boxes.size()) - 1);
    const std::array<uint32_t, 4> last{bits_of(centre[0]), bits_of(centre[1]), bits_of(centre[2]),
                                       link};
    for (size_t child = 0; child < kBranching; ++child) {
        std::array<uint32_t, 4> words{};
        if (child < boxes.size()) {
            const Float4 offset = boxes[child].centre() - centre;
            // An offset keeps 8 bits, so it moves by up to 2^-8 of itself.
            const Float4 half =
                boxes[child].size() * 0x1.004p-1F + magnitude(offset) * 0x1.05p-8F + rounding;
            // All four lanes, which compilers then make vector instructions of.
            const auto halves = std::bit_cast<std::array<uint32_t, 4>>(half);
            words = std::bit_cast<std::array<uint32_t, 4>>(offset);
            for (size_t lane = 0; lane < words.size(); ++lane) {
                const uint32_t low = (halves[lane] + 0xFFFF) >> 16;
                words[lane] = ((words[lane] + 0x8000 - low) & 0xFFFF0000) | low;
            }
        }
        rows[child] = std::bit_cast<Row>(words);
        rows[child].w = last[child];
    }
    return bounds;
}

}  // namespace gnomon::detail::rays
