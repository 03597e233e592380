// Hands out square, power-of-two tiles of a rectangle. Freed neighbours merge again.
#pragma once

#include "base/geometry.h"

namespace gnomon::detail {

class Quadtree {
public:
    // The sides must be multiples of `min_size`.
    Quadtree(uint32_t width, uint32_t height, uint32_t min_size);

    std::optional<Rect> allocate(uint32_t size);
    void release(const Rect& tile);

private:
    // One more than the highest level that is wholly free inside a square; 0 if none is.
    uint8_t& room(uint32_t level, uint32_t x, uint32_t y);
    void merge(uint32_t level, uint32_t x, uint32_t y);
    void set(const Rect& tile, bool free);
    uint32_t level_of(uint32_t size) const;

    uint32_t min_size_;
    List<List<uint8_t>> levels_;  // 0 holds the smallest squares
};

}  // namespace gnomon::detail
