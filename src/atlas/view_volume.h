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
        const dvec4 w = view.perspective ? dvec4(0, 0, 1, 0) : dvec4(0, 0, 0, 1);
        const double allowance = view.perspective ? 0.0 : 1e-5 * (view.far - view.near);
        const std::array<dvec4, 6> planes{
            dvec4(1, 0, 0, 0) - low.x * w,
            dvec4(-1, 0, 0, 0) + high.x * w,
            dvec4(0, 1, 0, 0) - low.y * w,
            dvec4(0, -1, 0, 0) + high.y * w,
            dvec4(0, 0, 1, allowance + 1e-5 * std::abs(view.near) - view.near),
            dvec4(0, 0, -1, allowance + 1e-5 * std::abs(view.far) + view.far)};
        for (size_t i = 0; i < planes.size(); ++i) {
            const dvec3 normal = dvec3(planes[i]) * view.rotation;
            sides_[i] = {normal, abs(normal), planes[i].w};
        }
    }

    // Some boxes that only come close are not found to be outside.
    Doubts test(const Box& box, Doubts doubts) const {
        const dvec3 centre = box.centre() - anchor_;
        const dvec3 half = 0.5 * box.size();
        if ((doubts & kRangeBit) != 0) {
            const dvec3 nearest = max(abs(centre) - half, 0.0);
            const dvec3 farthest = abs(centre) + half;
            if (dot(nearest, nearest) > range_ * range_) {
                return kOutside;
            }
            doubts &= (kRangeBit - 1) | (dot(farthest, farthest) > range_ * range_ ? kRangeBit : 0);
        }
        for (Doubts left = doubts & (kRangeBit - 1); left != 0; left &= left - 1) {
            const int index = std::countr_zero(left);
            const Side& side = sides_[index];
            const double height = dot(side.normal, centre) + side.offset;
            const double reach = dot(side.spread, half);
            if (height < -reach) {
                return kOutside;
            }
            doubts &= ~(static_cast<Doubts>(height >= reach) << index);
        }
        return doubts;
    }

private:
    static constexpr Doubts kRangeBit = 1 << 6;  // after one for each side

    struct Side {
        dvec3 normal;  // inwards, in the world
        dvec3 spread;  // its absolute value
        double offset;
    };

    std::array<Side, 6> sides_;
    dvec3 anchor_;
    double range_;
};

}  // namespace gnomon::detail
