// The part of a view that is out of date, as a few rectangles that cover it.
#pragma once

#include "base/geometry.h"

namespace gnomon::detail {

class DirtyRegion {
public:
    void add(const Rect& rect) {
        if (holds(rect)) {
            return;
        }
        if (count_ >= kMany && nearly_fills_bounds()) {
            parts_[0] = Edges::of(bounds());
            count_ = 1;
        }
        // Each merge may make another worthwhile, so the grown rectangle is offered again.
        Edges grown = Edges::of(rect);
        while (count_ > 0) {
            // Each growth carries its index, so that finding the least takes no branch.
            uint64_t least = UINT64_MAX;
            for (uint32_t i = 0; i < count_; ++i) {
                const uint64_t growth = parts_[i].joined(grown).area() - parts_[i].area();
                least = std::min(least, growth << 32 | i);
            }
            const auto best = static_cast<uint32_t>(least);
            const int32_t waste = static_cast<int32_t>(least >> 32) - grown.area();
            if (waste > kTexelsWorthACommand && count_ < parts_.size()) {
                break;
            }
            grown = parts_[best].joined(grown);
            parts_[best] = parts_[--count_];
        }
        parts_[count_++] = grown;
    }

    // Within one rectangle.
    bool holds(const Rect& rect) const {
        const Edges edges = Edges::of(rect);
        return std::any_of(parts_.begin(), parts_.begin() + count_,
                           [&](const Edges& part) { return part.holds(edges); });
    }

    void clear() { count_ = 0; }
    bool empty() const { return count_ == 0; }
    uint32_t size() const { return count_; }
    Rect operator[](uint32_t index) const { return parts_[index].rect(); }

    Rect bounds() const {
        Edges all = parts_[0];
        for (uint32_t i = 1; i < count_; ++i) {
            all = all.joined(parts_[i]);
        }
        return all.rect();
    }

private:
    static constexpr int32_t kTexelsWorthACommand = 64 * 64;
    static constexpr uint32_t kMany = 4;

    // Half the size of a Rect, since every view has two regions. No view is over 32,768 wide.
    struct Edges {
        static Edges of(const Rect& r) {
            return {static_cast<uint16_t>(r.x), static_cast<uint16_t>(r.y),
                    static_cast<uint16_t>(r.x + r.width), static_cast<uint16_t>(r.y + r.height)};
        }
        Rect rect() const { return {left, top, uint32_t{right} - left, uint32_t{bottom} - top}; }
        int32_t area() const { return (right - left) * (bottom - top); }
        Edges joined(const Edges& other) const {
            return {std::min(left, other.left), std::min(top, other.top),
                    std::max(right, other.right), std::max(bottom, other.bottom)};
        }
        // With one branch rather than four.
        bool holds(const Edges& other) const {
            return ((other.left - left) | (other.top - top) | (right - other.right) |
                    (bottom - other.bottom)) >= 0;
        }

        uint16_t left, top, right, bottom;
    };

    // Then one rectangle has few more texels than many, which list each caster on a border twice.
    bool nearly_fills_bounds() const {
        uint64_t sum = 0;
        for (uint32_t i = 0; i < count_; ++i) {
            sum += parts_[i].area();
        }
        return 6 * sum >= 5 * area(bounds());
    }

    uint32_t count_ = 0;
    std::array<Edges, 12> parts_{};
};

}  // namespace gnomon::detail
