// How one view maps the world to texels and depth.
#pragma once

#include "base/geometry.h"

namespace gnomon::detail {

// In the view's space, x runs along the tile's rows, y along its columns, and z away from the
// light.
//     texel = size / 2 + scale * (x, y)        depth = depth_offset + depth_scale * z
// In perspective, read (x, y) / z for (x, y) and 1 / z for z. Depth is 1 at `near` and 0 at the far
// end, where receivers are, since that is where floats are finest.
struct Projection {
    dvec3 anchor{};  // the world point at the view's origin
    dmat3 rotation{};
    uvec2 size{};
    dvec2 scale{};
    double depth_offset = 0.0;
    double depth_scale = 0.0;
    double near = 0.0;
    double far = 0.0;
    double range = kInfinity;  // casters farther than this from the anchor are left out
    bool perspective = false;

    bool operator==(const Projection&) const = default;

    // `region` is in the rotated world.
    static Projection orthographic(const dmat3& rotation, const Box& region, uvec2 size);
    static Projection frustum(const dvec3& position, const dmat3& rotation, double tan_half_angle,
                              double near, double far, uint32_t size);

    // Of an orthographic view: what it covers, in the rotated world.
    Box region() const;
    // The texels that something inside the box could touch.
    std::optional<Rect> cover(const Box& box) const;
    // To the host's clip space, from positions relative to `origin`.
    std::array<float, 16> clip_from(const dvec3& origin, const Conventions& conventions) const;
};

// The rotation into a view that looks along a unit vector, unmirrored under the host's conventions.
dmat3 look_along(const dvec3& forward, const Conventions& conventions);

}  // namespace gnomon::detail
