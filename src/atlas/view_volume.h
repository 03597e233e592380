// The space that a rectangle of a view's texels sees, in a form that is quick to test boxes
// against.
#pragma once

#include <bit>

#include "atlas/projection.h"
#include "base/box_tree.h"

namespace gnomon::detail {

class ViewVolume {
public:
    // `part` is relative to the view's corner. As in Projection::cover, the allowances are for the
    // GPU's float rounding.
    ViewVolume(const Projection& view, const Rect& part)
        : anchor_(view.anchor), range_(view.perspective ? view.range * 1.001 : kInfinity) {
        const dvec2 corner = dvec2(part.x, part.y) - 0.5 * dvec2(view.size);
        const dvec2 low = (corner - 0.5) / view.scale;
        const dvec2 high = (corner + dvec2(part.width, part.height) + 0.5) / view.scale;
        const dmat3 axes = transpose(view.rotation);
        // A perspective view's sides lean by their distance from its middle; others shift by it.
        const dvec3 lean = view.perspective ? axes[2] : dvec3(0.0);
        const double shift = view.perspective ? 0.0 : 1.0;
        const double allowance = view.perspective ? 0.0 : 1e-5 * (view.far - view.near);
        for (int axis = 0; axis < 2; ++axis) {
            sides_[2 * axis].set(axes[axis] - low[axis] * lean, -low[axis] * shift);
            sides_[2 * axis + 1].set(high[axis] * lean - axes[axis], high[axis] * shift);
        }
        sides_[4].set(axes[2], allowance + 1e-5 * std::abs(view.near) - view.near);
        sides_[5].set(-axes[2], allowance + 1e-5 * std::abs(view.far) + view.far);
    }

    // Some boxes that only come close are not found to be outside.
    Doubts test(const Box& box, Doubts doubts) const {
        if ((doubts & kRangeBit) != 0) {
            if (!in_range(box)) {
                return kOutside;
            }
            const dvec3 farthest = max(anchor_ - box.min, box.max - anchor_);
            doubts &= kSideBits | (dot(farthest, farthest) > range_ * range_ ? kRangeBit : 0);
        }
        for (Doubts left = doubts & kSideBits; left != 0; left &= left - 1) {
            const int index = std::countr_zero(left);
            const Side& side = sides_[index];
            if (height(side, side.inmost.of(box)) < 0.0) {
                return kOutside;
            }
            doubts &= ~(static_cast<Doubts>(height(side, side.outmost.of(box)) >= 0.0) << index);
        }
        return doubts;
    }

    // The same for a few boxes at once, with a bit for each that is not outside. One doubt at a
    // time is settled for all, which leaves few branches to mispredict.
    uint32_t sift(std::span<const Box> boxes, Doubts doubts) const {
        uint32_t kept = (1U << boxes.size()) - 1;
        const auto keep_if = [&](const auto& passes) {
            for (uint32_t left = kept; left != 0; left &= left - 1) {
                const int index = std::countr_zero(left);
                kept ^= static_cast<uint32_t>(!passes(boxes[index])) << index;
            }
        };
        if ((doubts & kRangeBit) != 0) {
            keep_if([&](const Box& box) { return in_range(box); });
        }
        for (Doubts left = doubts & kSideBits; left != 0; left &= left - 1) {
            const Side& side = sides_[std::countr_zero(left)];
            keep_if([&](const Box& box) { return height(side, side.inmost.of(box)) >= 0.0; });
        }
        return kept;
    }

private:
    static constexpr Doubts kRangeBit = 1 << 6;  // after one for each side
    static constexpr Doubts kSideBits = kRangeBit - 1;

    // The same corner of any box.
    struct Corner {
        static Corner towards(const dvec3& way) {
            const auto end = [](double along) { return along > 0.0 ? &Box::max : &Box::min; };
            return {end(way.x), end(way.y), end(way.z)};
        }
        dvec3 of(const Box& box) const { return {(box.*x).x, (box.*y).y, (box.*z).z}; }

        dvec3 Box::*x;
        dvec3 Box::*y;
        dvec3 Box::*z;
    };

    struct Side {
        void set(const dvec3& inwards, double at_anchor) {
            *this = {inwards, at_anchor, Corner::towards(inwards), Corner::towards(-inwards)};
        }

        dvec3 normal;
        double offset;
        Corner inmost;
        Corner outmost;
    };

    double height(const Side& side, const dvec3& point) const {
        return dot(side.normal, point - anchor_) + side.offset;
    }

    bool in_range(const Box& box) const {
        const dvec3 nearest = min(max(anchor_, box.min), box.max) - anchor_;
        return dot(nearest, nearest) <= range_ * range_;
    }

    std::array<Side, 6> sides_;
    dvec3 anchor_;
    double range_;
};

}  // namespace gnomon::detail
