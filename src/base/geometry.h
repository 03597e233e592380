// Boxes, rectangles and the step between the public arrays and base/linear.h.
#pragma once

#include "base/linear.h"
#include "base/list.h"
#include "gnomon/planner.h"

namespace gnomon::detail {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kPi = 3.14159265358979323846;

inline dvec3 to_vec(const Vector& v) {
    return {v[0], v[1], v[2]};
}

inline dmat4 to_mat(const Matrix& m) {
    return {dvec4(m[0], m[1], m[2], m[3]), dvec4(m[4], m[5], m[6], m[7]),
            dvec4(m[8], m[9], m[10], m[11]), dvec4(m[12], m[13], m[14], m[15])};
}

// However long or short it is.
inline dvec3 unit_or_zero(const dvec3& v) {
    const double longest = max_component(abs(v));
    return longest > 0.0 ? normalize(v / longest) : v;
}

// A length that doubles can still tell from zero this far from the origin.
inline double grain_at(const dvec3& place) {
    return 1e-14 * max_component(abs(place));
}

// The least value at or above `value` on a ladder of `steps` rungs to each doubling.
inline double round_up_log(double value, double steps) {
    return std::exp2(std::ceil(std::log2(value) * steps) / steps);
}

struct Box {
    dvec3 min{kInfinity};
    dvec3 max{-kInfinity};

    bool operator==(const Box&) const = default;
    bool empty() const { return min.x > max.x; }
    dvec3 centre() const { return (min + max) * 0.5; }
    dvec3 size() const { return max - min; }
    dvec3 corner(int i) const {
        return {i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z};
    }
    void add(const dvec3& point) {
        min = detail::min(min, point);
        max = detail::max(max, point);
    }
    Box joined(const Box& other) const {
        return {detail::min(min, other.min), detail::max(max, other.max)};
    }
    // The two must overlap.
    Box within(const Box& other) const {
        return {detail::max(min, other.min), detail::min(max, other.max)};
    }
    Box grown(const dvec3& margin) const { return {min - margin, max + margin}; }
    bool contains(const Box& other) const {
        return detail::min(min, other.min) == min && detail::max(max, other.max) == max;
    }
    bool overlaps(const Box& other) const {
        // With no early exits, which a search of a tree could not predict.
        const dvec3 gap = detail::max(min - other.max, other.min - max);
        return max_component(gap) <= 0.0;
    }
    double distance_to(const dvec3& point) const { return distance(point, clamp(point, min, max)); }
    double farthest_from(const dvec3& point) const {
        return length(detail::max(point - min, max - point));
    }
    // The bounds of `linear * (point - from) + to` over the box, which must not be empty.
    Box mapped(const dmat3& linear, const dvec3& from, const dvec3& to) const {
        const dvec3 middle = linear * (centre() - from) + to;
        const dvec3 half = size() * 0.5;
        const dvec3 reach =
            abs(linear[0]) * half.x + abs(linear[1]) * half.y + abs(linear[2]) * half.z;
        return {middle - reach, middle + reach};
    }
};

inline Box to_box(const Bounds& bounds) {
    return {to_vec(bounds.min), to_vec(bounds.max)};
}

inline uint64_t area(const Rect& rect) {
    return uint64_t{rect.width} * rect.height;
}

inline Rect joined(const Rect& a, const Rect& b) {
    const uint32_t x = std::min(a.x, b.x);
    const uint32_t y = std::min(a.y, b.y);
    return {x, y, std::max(a.x + a.width, b.x + b.width) - x,
            std::max(a.y + a.height, b.y + b.height) - y};
}

// `rect`, given relative to `frame`'s corner, in the frame's own coordinates.
inline Rect placed(const Rect& rect, const Rect& frame) {
    return {frame.x + rect.x, frame.y + rect.y, rect.width, rect.height};
}

}  // namespace gnomon::detail
