#include "atlas/quadtree.h"

#include <algorithm>
#include <bit>

namespace gnomon::detail {

Quadtree::Quadtree(uint32_t width, uint32_t height, uint32_t min_size) : min_size_(min_size) {
    const uint32_t cells = std::bit_ceil(std::max(width, height)) / min_size;
    for (uint32_t side = cells; side > 0; side /= 2) {
        levels_.emplace_back(size_t{side} * side);
    }
    // What lies outside the rectangle is simply never free.
    for (uint32_t level = 0; level < levels_.size(); ++level) {
        const uint32_t size = min_size << level;
        for (uint32_t y = 0; y * size < height; ++y) {
            const uint32_t whole = y < height / size ? width / size : 0;
            std::fill_n(&room(level, 0, y), whole, static_cast<uint8_t>(level + 1));
            for (uint32_t x = whole; x * size < width; ++x) {
                merge(level, x, y);
            }
        }
    }
}

std::optional<Rect> Quadtree::allocate(uint32_t size) {
    const uint32_t wanted = level_of(size);
    auto level = static_cast<uint32_t>(levels_.size() - 1);
    if (room(level, 0, 0) <= wanted) {
        return std::nullopt;
    }
    uint32_t x = 0;
    uint32_t y = 0;
    while (level-- > wanted) {
        // The tightest quarter that will do, which keeps large squares whole.
        uint32_t best = 0;
        uint32_t best_room = 0xFF;
        for (uint32_t quarter = 0; quarter < 4; ++quarter) {
            const uint32_t there = room(level, 2 * x + quarter % 2, 2 * y + quarter / 2);
            if (there > wanted && there < best_room) {
                best = quarter;
                best_room = there;
            }
        }
        x = 2 * x + best % 2;
        y = 2 * y + best / 2;
    }
    const Rect tile{x * size, y * size, size, size};
    set(tile, false);
    return tile;
}

void Quadtree::release(const Rect& tile) {
    set(tile, true);
}

uint8_t& Quadtree::room(uint32_t level, uint32_t x, uint32_t y) {
    return levels_[level][(size_t{y} << (levels_.size() - 1 - level)) + x];
}

void Quadtree::merge(uint32_t level, uint32_t x, uint32_t y) {
    const auto [least, most] =
        std::minmax({room(level - 1, 2 * x, 2 * y), room(level - 1, 2 * x + 1, 2 * y),
                     room(level - 1, 2 * x, 2 * y + 1), room(level - 1, 2 * x + 1, 2 * y + 1)});
    room(level, x, y) = least == level ? static_cast<uint8_t>(level + 1) : most;
}

void Quadtree::set(const Rect& tile, bool free) {
    uint32_t level = level_of(tile.width);
    uint32_t x = tile.x / tile.width;
    uint32_t y = tile.y / tile.width;
    room(level, x, y) = static_cast<uint8_t>(free ? level + 1 : 0);
    while (++level < levels_.size()) {
        x /= 2;
        y /= 2;
        merge(level, x, y);
    }
}

uint32_t Quadtree::level_of(uint32_t size) const {
    return static_cast<uint32_t>(std::countr_zero(size / min_size_));
}

}  // namespace gnomon::detail
