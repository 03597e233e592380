// A host's camera as plain geometry, with its conventions worked out of it.
#pragma once

#include "base/geometry.h"

namespace gnomon::detail {

// Bit 0 of the index picks the side, bit 1 top or bottom, bit 2 the far end; as Box::corner.
using Corners = std::array<dvec3, 8>;

struct Eye {
    dvec3 position{};
    dvec3 forward{};
    dvec3 right{};
    dvec3 up{};
    double near = 0.0;  // view depths; with an oblique plane, the least and greatest in the picture
    double far = 0.0;
    double visible_near = 0.0;  // valid if `measured`
    double visible_far = 0.0;
    bool measured = false;
    bool cut = false;

    double pixel_at_zero = 0.0;
    double pixel_per_depth = 0.0;  // 0 for an orthographic camera
    double diagonal_pixels = 0.0;

    // The frustum's four long edges: at view depth d, edge_start + edge_step * d.
    std::array<dvec3, 4> edge_start{};
    std::array<dvec3, 4> edge_step{};
    // Unit normals point inwards. The four sides, then near and far.
    std::array<dvec4, 6> planes{};

    double pixel_at(double depth) const { return pixel_at_zero + pixel_per_depth * depth; }
    double depth_of(const dvec3& point) const { return dot(point - position, forward); }
    Corners slice(double from, double to) const;

    // Bounds of the part of `box` that lies in the frustum between two finite view depths, after
    // `rotation`. Empty if no part does.
    Box visible_part(const Box& box, double from, double to, const dmat3& rotation) const;
    // The view depths over which the frustum meets `box`; x > y if it does not.
    dvec2 depth_span(const Box& box) const;
};

Result<Eye> make_eye(const Camera& camera, const Conventions& conventions);

}  // namespace gnomon::detail
