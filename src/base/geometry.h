// Boxes, rectangles and the step between the public arrays and glm.
#pragma once

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/ext/matrix_double3x3.hpp>
#include <glm/ext/matrix_double4x4.hpp>
#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_uint2.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include "gnomon/planner.h"

namespace gnomon::detail {

using glm::dmat3;
using glm::dmat4;
using glm::dvec2;
using glm::dvec3;
using glm::dvec4;
using glm::uvec2;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kPi = 3.14159265358979323846;

inline dvec3 to_glm(const Vector& v) {
    return {v[0], v[1], v[2]};
}

inline dmat4 to_glm(const Matrix& m) {
    return {m[0], m[1], m[2],  m[3],  m[4],  m[5],  m[6],  m[7],
            m[8], m[9], m[10], m[11], m[12], m[13], m[14], m[15]};
}

inline double max_component(const dvec3& v) {
    return std::max(std::max(v.x, v.y), v.z);
}

// A length that doubles can still tell from zero this far from the origin.
inline double grain_at(const dvec3& place) {
    return 1e-14 * max_component(glm::abs(place));
}

// The least value at or above `value` on a ladder of `steps` rungs to each doubling.
inline double round_up_log(double value, double steps) {
    return std::exp2(std::ceil(std::log2(value) * steps) / steps);
}

struct Box {
    dvec3 min{kInfinity};
    dvec3 max{-kInfinity};

    bool empty() const { return min.x > max.x; }
    dvec3 centre() const { return (min + max) * 0.5; }
    dvec3 size() const { return max - min; }
    dvec3 corner(int i) const {
        return {i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z};
    }
    void add(const dvec3& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    Box joined(const Box& other) const {
        return {glm::min(min, other.min), glm::max(max, other.max)};
    }
    // The two must overlap.
    Box within(const Box& other) const {
        return {glm::max(min, other.min), glm::min(max, other.max)};
    }
    Box grown(const dvec3& margin) const { return {min - margin, max + margin}; }
    bool contains(const Box& other) const {
        return glm::all(glm::lessThanEqual(min, other.min)) &&
               glm::all(glm::lessThanEqual(other.max, max));
    }
    bool overlaps(const Box& other) const {
        // With no early exits, which a search of a tree could not predict.
        const dvec3 gap = glm::max(min - other.max, other.min - max);
        return max_component(gap) <= 0.0;
    }
    double distance_to(const dvec3& point) const {
        return glm::distance(point, glm::clamp(point, min, max));
    }
    double farthest_from(const dvec3& point) const {
        return glm::length(glm::max(point - min, max - point));
    }
    // The bounds of `linear * (point - from) + to` over the box, which must not be empty.
    Box mapped(const dmat3& linear, const dvec3& from, const dvec3& to) const {
        const dvec3 middle = linear * (centre() - from) + to;
        const dvec3 half = size() * 0.5;
        const dvec3 reach = glm::abs(linear[0]) * half.x + glm::abs(linear[1]) * half.y +
                            glm::abs(linear[2]) * half.z;
        return {middle - reach, middle + reach};
    }
};

inline Box to_box(const Bounds& bounds) {
    return {to_glm(bounds.min), to_glm(bounds.max)};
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
