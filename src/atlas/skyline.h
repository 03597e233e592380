// Packs a handful of rectangles into a square.
#pragma once

#include <numeric>

#include "base/geometry.h"

namespace gnomon::detail {

// Sets the first `count` rectangles' x and y, and returns whether all fit. Tallest first, each goes
// as low as it can on top of those already there.
template <size_t N>
bool pack_skyline(std::array<Rect, N>& rects, size_t count, uint32_t side) {
    std::array<size_t, N> order{};
    std::iota(order.begin(), order.end(), size_t{0});
    std::sort(order.begin(), order.begin() + std::min(count, N), [&](size_t a, size_t b) {
        return std::pair{rects[a].height, b} > std::pair{rects[b].height, a};
    });
    for (size_t done = 0; done < count; ++done) {
        Rect& rect = rects[order[done]];
        if (rect.width > side || rect.height > side) {
            return false;
        }
        rect.y = side;
        const auto try_column = [&](uint32_t x) {
            uint32_t y = 0;
            for (size_t i = 0; i < done; ++i) {
                const Rect& below = rects[order[i]];
                if (below.x < x + rect.width && x < below.x + below.width) {
                    y = std::max(y, below.y + below.height);
                }
            }
            if (x + rect.width <= side && y < rect.y) {
                rect.x = x;
                rect.y = y;
            }
        };
        try_column(0);
        for (size_t i = 0; i < done; ++i) {
            try_column(rects[order[i]].x + rects[order[i]].width);
        }
        try_column(side - rect.width);
        if (rect.y + rect.height > side) {
            return false;
        }
    }
    return true;
}

}  // namespace gnomon::detail
