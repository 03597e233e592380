// The part of a view that is out of date, as a few rectangles that cover it.
#pragma once

#include "base/geometry.h"

namespace gnomon::detail {

class DirtyRegion {
public:
    void add(Rect rect) {
        if (holds(rect)) {
            return;
        }
        // Each merge may make another worthwhile, so the grown rectangle is offered again.
        while (count_ > 0) {
            uint32_t best = 0;
            int64_t least_waste = INT64_MAX;
            for (uint32_t i = 0; i < count_; ++i) {
                const auto waste = static_cast<int64_t>(area(joined(rects_[i], rect)) -
                                                        area(rects_[i]) - area(rect));
                if (waste < least_waste) {
                    best = i;
                    least_waste = waste;
                }
            }
            if (least_waste > kTexelsWorthACommand && count_ < rects_.size()) {
                break;
            }
            rect = joined(rects_[best], rect);
            rects_[best] = rects_[--count_];
        }
        rects_[count_++] = rect;
    }

    // Within one rectangle.
    bool holds(const Rect& rect) const {
        return std::any_of(rects_.begin(), rects_.begin() + count_,
                           [&](const Rect& own) { return joined(own, rect) == own; });
    }

    void clear() { count_ = 0; }
    bool empty() const { return count_ == 0; }
    std::span<const Rect> rects() const { return {rects_.data(), count_}; }

    Rect bounds() const {
        Rect all = rects_[0];
        for (const Rect& rect : rects()) {
            all = joined(all, rect);
        }
        return all;
    }

private:
    static constexpr int64_t kTexelsWorthACommand = 64 * 64;

    uint32_t count_ = 0;
    std::array<Rect, 12> rects_;
};

}  // namespace gnomon::detail
