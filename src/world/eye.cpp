#include "world/eye.h"

#include "world/validate.h"

namespace gnomon::detail {
namespace {

using Planes = std::array<dvec4, 6>;

dvec4 plane_through(const dvec3& normal, const dvec3& point) {
    return {normal, -dot(normal, point)};
}

Planes planes_of(const Box& box) {
    return {dvec4{1, 0, 0, -box.min.x}, dvec4{-1, 0, 0, box.max.x}, dvec4{0, 1, 0, -box.min.y},
            dvec4{0, -1, 0, box.max.y}, dvec4{0, 0, 1, -box.min.z}, dvec4{0, 0, -1, box.max.z}};
}

// Adds the ends of what the planes leave of each of a hexahedron's twelve edges.
void add_clipped_edges(const Corners& corners, const Planes& planes, const dmat3& rotation,
                       Box& bounds) {
    std::array<std::array<double, 6>, 8> heights{};
    for (size_t corner = 0; corner < 8; ++corner) {
        for (size_t plane = 0; plane < 6; ++plane) {
            heights[corner][plane] = dot(planes[plane], dvec4(corners[corner], 1.0));
        }
    }
    const auto add_edge = [&](size_t a, size_t b) {
        double enter = 0.0;
        double leave = 1.0;
        for (size_t plane = 0; plane < 6; ++plane) {
            const double from = heights[a][plane];
            const double to = heights[b][plane];
            if (from < 0.0 && to < 0.0) {
                return;
            }
            if (from < 0.0) {
                enter = std::max(enter, from / (from - to));
            } else if (to < 0.0) {
                leave = std::min(leave, from / (from - to));
            }
        }
        if (enter <= leave) {
            bounds.add(rotation * mix(corners[a], corners[b], enter));
            bounds.add(rotation * mix(corners[a], corners[b], leave));
        }
    };
    for (size_t corner = 0; corner < 8; ++corner) {
        for (size_t bit = 1; bit < 8; bit *= 2) {
            if ((corner & bit) == 0) {
                add_edge(corner, corner | bit);
            }
        }
    }
}

bool is_rigid(const dmat4& view) {
    const dmat3 product = transpose(dmat3(view)) * dmat3(view);
    const dmat3 unit(1.0);
    return distance(product[0], unit[0]) + distance(product[1], unit[1]) +
               distance(product[2], unit[2]) <
           1e-2;
}

void add_planes(Eye& eye) {
    const dvec3 inside =
        (eye.edge_start[0] + eye.edge_step[0] + eye.edge_start[3] + eye.edge_step[3]) * 0.5;
    constexpr std::array<size_t, 5> kAround = {0, 1, 3, 2, 0};
    for (size_t side = 0; side < 4; ++side) {
        const size_t a = kAround[side];
        const size_t b = kAround[side + 1];
        const dvec3 across =
            (eye.edge_start[b] - eye.edge_start[a]) + (eye.edge_step[b] - eye.edge_step[a]);
        const dvec4 plane =
            plane_through(normalize(cross(eye.edge_step[a], across)), eye.edge_start[a]);
        eye.planes[side] = dot(plane, dvec4(inside, 1.0)) < 0.0 ? -plane : plane;
    }
    eye.planes[4] = plane_through(eye.forward, eye.position) - dvec4(0, 0, 0, eye.near);
    eye.planes[5] = plane_through(-eye.forward, eye.position) + dvec4(0, 0, 0, eye.far);
}

// A projection's rows, by what each gives a point in view space.
struct ClipRows {
    dvec4 x, y, w;
    dvec4 past_near;  // these two are positive between the planes, and sum to w
    dvec4 before_far;
    bool perspective;
    bool oblique;  // the near plane does not face the eye

    ClipRows(const Matrix& projection, const Conventions& conventions) {
        const dmat4 rows = transpose(to_mat(projection));
        const dvec4 z =
            conventions.depth_range == DepthRange::ZeroToOne ? rows[2] : 0.5 * (rows[2] + rows[3]);
        x = rows[0];
        y = rows[1];
        w = rows[3];
        past_near = conventions.reversed_z ? w - z : z;
        before_far = conventions.reversed_z ? z : w - z;
        perspective = w.z != 0.0;
        oblique = z.x != 0.0 || z.y != 0.0;
    }
};

// The points at one place in the picture, in view space: start + step x view depth.
struct Sightline {
    dvec4 start;
    dvec4 step;
};

// It lies where two planes meet. Neither has a part in depth, so no near plane can bend it.
Sightline sightline(const ClipRows& rows, double x, double y, double ahead) {
    const dvec4 a = rows.x - x * rows.w;
    const dvec4 b = rows.y - y * rows.w;
    const auto solve = [&](double from_a, double from_b) {
        return dvec2(a.y * from_b - b.y * from_a, b.x * from_a - a.x * from_b) /
               (a.x * b.y - a.y * b.x);
    };
    return {dvec4(solve(a.w, b.w), 0.0, 1.0), dvec4(solve(a.z, b.z), 1.0, 0.0) * ahead};
}

// The least and greatest view depths between the two planes, wherever in the picture. A plane's
// value is linear across it, so both are at its corners.
dvec2 depth_range(const ClipRows& rows, const std::array<Sightline, 4>& corners) {
    // An eye that has crossed its oblique plane meets the two in the other order.
    const bool crossed =
        rows.oblique && rows.perspective && dot(rows.past_near, corners[0].start) > 0.0;
    const dvec4& entry = crossed ? rows.before_far : rows.past_near;
    const dvec4& exit = crossed ? rows.past_near : rows.before_far;
    dvec2 range(kInfinity, -kInfinity);
    for (const Sightline& line : corners) {
        const double rise = dot(entry, line.step);
        const double fall = -dot(exit, line.step);
        // A mirror may be wholly out of sight, which is no mistake.
        if (rise > 0.0 || (rows.oblique && rows.perspective)) {
            range.x = std::min(range.x, -dot(entry, line.start) / std::abs(rise));
        }
        range.y = std::max(range.y, fall > 0.0 ? dot(exit, line.start) / fall : kInfinity);
    }
    return range;
}

// A perspective's transpose is a perspective too, of another lens. But its -1 or 1 is misplaced.
bool looks_transposed(const Matrix& projection) {
    const auto is_unit = [](double value) { return std::abs(std::abs(value) - 1.0) < 1e-6; };
    return projection[3] != 0.0 || projection[7] != 0.0 ||
           (projection[11] != 0.0 &&
            (projection[15] != 0.0 || (is_unit(projection[14]) && !is_unit(projection[11]))));
}

}  // namespace

Corners Eye::slice(double from, double to) const {
    Corners corners;
    for (size_t i = 0; i < 8; ++i) {
        corners[i] = edge_start[i % 4] + edge_step[i % 4] * (i < 4 ? from : to);
    }
    return corners;
}

// Every corner of the overlap of two convex solids lies on an edge of one of them.
Box Eye::visible_part(const Box& box, double from, double to, const dmat3& rotation) const {
    Planes slab = planes;
    slab[4] = plane_through(forward, position + forward * from);
    slab[5] = plane_through(-forward, position + forward * to);
    Corners box_corners;
    for (int i = 0; i < 8; ++i) {
        box_corners[i] = box.corner(i);
    }
    Box part;
    add_clipped_edges(slice(from, to), planes_of(box), rotation, part);
    add_clipped_edges(box_corners, slab, rotation, part);
    return part;
}

dvec2 Eye::depth_span(const Box& box) const {
    const double end = box.empty() ? near : std::min(far, box.farthest_from(position));
    if (end <= near) {
        return {kInfinity, -kInfinity};
    }
    const Box part = visible_part(box, near, end, transpose(dmat3(right, up, forward)));
    return dvec2(part.min.z, part.max.z) - dot(position, forward);
}

Result<Eye> make_eye(const Camera& camera, const Conventions& conventions) {
    if (const Status status = validate(camera); !status) {
        return {.status = status};
    }
    const ClipRows rows(camera.projection, conventions);
    const double ahead = conventions.handedness == Handedness::Right ? -1.0 : 1.0;
    std::array<Sightline, 4> corners;
    for (size_t i = 0; i < 4; ++i) {
        corners[i] = sightline(rows, i & 1 ? 1.0 : -1.0, i & 2 ? 1.0 : -1.0, ahead);
    }
    const auto span_to = [&](size_t corner) {
        return rows.perspective ? distance(corners[0].step, corners[corner].step)
                                : distance(corners[0].start, corners[corner].start);
    };
    const auto is_size = [](double size) { return size >= 1.0 / kLargest && size <= kLargest; };
    const dvec2 depths = depth_range(rows, corners);
    const Status status = require({
        {is_rigid(to_mat(camera.view)),
         "Camera::view scales or shears; pass only its rotation and translation"},
        {!looks_transposed(camera.projection),
         "Camera::projection must be column-major, with no view multiplied in; is it transposed?"},
        {is_size(span_to(1)) && is_size(span_to(2)),
         "Camera::projection gives the picture no width or no height; was it set?"},
        {dot(rows.w, corners[0].start + corners[0].step) > 0.0 && depths.x < depths.y &&
             std::abs(depths.x) <= kLargest && (!rows.perspective || depths.x >= 0.0),
         "Camera::projection has no near plane before its far plane; check it, and reversed_z, "
         "depth_range and handedness in Conventions"},
        {!rows.perspective || is_size(depths.x),
         "Camera::projection's near plane is at the eye; put it at least 1e-15 away"},
    });
    if (!status) {
        return {.status = status};
    }

    const dmat4 world = inverse(to_mat(camera.view));
    Eye eye;
    eye.position = dvec3(world[3]);
    eye.right = normalize(dvec3(world[0]));
    eye.up = normalize(dvec3(world[1]));
    eye.forward = normalize(dvec3(world[2])) * ahead;
    eye.near = depths.x;
    eye.far = depths.y;
    for (size_t i = 0; i < 4; ++i) {
        eye.edge_start[i] = dvec3(world * corners[i].start);
        eye.edge_step[i] = dvec3(world * corners[i].step);
    }
    (rows.perspective ? eye.pixel_per_depth : eye.pixel_at_zero) = span_to(2) / camera.height;
    eye.diagonal_pixels = std::hypot(camera.width, camera.height);
    eye.visible_near = camera.visible_near;
    eye.visible_far = camera.visible_far;
    eye.measured = camera.visible_near != 0.0F || camera.visible_far != 0.0F;
    eye.cut = camera.cut;
    add_planes(eye);
    return {eye};
}

}  // namespace gnomon::detail
