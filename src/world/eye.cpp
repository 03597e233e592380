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
    if (!is_rigid(to_mat(camera.view))) {
        return {.status = invalid(
                    "Camera::view scales or shears; pass only its rotation and translation")};
    }
    const dmat4 world = inverse(to_mat(camera.view));
    const dmat4 unproject = inverse(to_mat(camera.projection));
    const bool perspective = camera.projection[11] != 0.0;
    const double ahead = conventions.handedness == Handedness::Right ? -1.0 : 1.0;
    const double lowest = conventions.depth_range == DepthRange::ZeroToOne ? 0.0 : -1.0;
    const double near_z = conventions.reversed_z ? 1.0 : lowest;
    const double far_z = conventions.reversed_z ? lowest : 1.0;
    const auto view_point = [&](double x, double y, double z) {
        const dvec4 point = unproject * dvec4(x, y, z, 1.0);
        return dvec3(point) / point.w;
    };

    Eye eye;
    eye.position = dvec3(world[3]);
    eye.right = normalize(dvec3(world[0]));
    eye.up = normalize(dvec3(world[1]));
    eye.forward = normalize(dvec3(world[2])) * ahead;
    eye.near = view_point(0.0, 0.0, near_z).z * ahead;
    eye.far = view_point(0.0, 0.0, far_z).z * ahead;
    if (perspective && !(eye.far > 0.0)) {
        eye.far = kInfinity;  // rounding can push an infinite plane past infinity
    }
    if (!(eye.near < eye.far) || !std::isfinite(eye.near) || (perspective && eye.near <= 0.0)) {
        return {.status =
                    invalid("Camera::projection has no near plane before its far plane; check it, "
                            "and reversed_z, depth_range and handedness in Conventions")};
    }

    std::array<dvec3, 4> at_near;
    for (size_t i = 0; i < 4; ++i) {
        at_near[i] = view_point(i & 1 ? 1.0 : -1.0, i & 2 ? 1.0 : -1.0, near_z);
        const dvec3 step = perspective ? at_near[i] / eye.near : dvec3(0.0, 0.0, ahead);
        eye.edge_start[i] = dvec3(world * dvec4(at_near[i] - step * eye.near, 1.0));
        eye.edge_step[i] = dmat3(world) * step;
    }
    const double pixel = distance(at_near[0], at_near[2]) / camera.height;
    eye.pixel_at_zero = perspective ? 0.0 : pixel;
    eye.pixel_per_depth = perspective ? pixel / eye.near : 0.0;
    eye.diagonal_pixels = std::hypot(camera.width, camera.height);
    eye.visible_near = camera.visible_near;
    eye.visible_far = camera.visible_far;
    eye.measured = camera.visible_near != 0.0F || camera.visible_far != 0.0F;
    eye.cut = camera.cut;
    add_planes(eye);
    return {eye};
}

}  // namespace gnomon::detail
