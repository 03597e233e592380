#include "atlas/projection.h"

#include "base/hints.h"

namespace gnomon::detail {

Projection Projection::orthographic(const dmat3& rotation, const Box& region, uvec2 size) {
    const dvec3 extent = region.size();
    return {.anchor = dvec3(dvec2(region.centre()), region.max.z) * rotation,
            .rotation = rotation,
            .size = size,
            .scale = dvec2(size) / dvec2(extent),
            .depth_scale = -1.0 / extent.z,
            .near = -extent.z};
}

Projection Projection::frustum(const dvec3& position, const dmat3& rotation, double tan_half_angle,
                               double near, double far, uint32_t size) {
    const double depth_scale = 1.0 / (1.0 / near - 1.0 / far);
    return {.anchor = position,
            .rotation = rotation,
            .size = uvec2(size),
            .scale = dvec2(0.5 * size / tan_half_angle),
            .depth_offset = -depth_scale / far,
            .depth_scale = depth_scale,
            .near = near,
            .far = far,
            .perspective = true};
}

Box Projection::region() const {
    const dvec3 centre = rotation * anchor;
    const dvec2 half = dvec2(size) * 0.5 / scale;
    return {centre + dvec3(-half, near), centre + dvec3(half, far)};
}

GNOMON_FLATTEN std::optional<Rect> Projection::cover(const Box& box) const {
    // The allowances cover the GPU's float rounding.
    if (perspective && box.distance_to(anchor) > range * 1.001) {
        return std::nullopt;
    }
    const Box local = box.mapped(rotation, anchor, dvec3(0.0));
    const double allowance = 1e-5 * (perspective ? std::abs(local.max.z) : far - near);
    if (local.max.z < near - allowance || local.min.z > far + allowance) {
        return std::nullopt;
    }
    dvec2 low(local.min);
    dvec2 high(local.max);
    if (perspective) {
        const double front = std::max(local.min.z, near);
        const double back = std::max(local.max.z, near);
        low = min(low / front, low / back);
        high = max(high / front, high / back);
    }
    const dvec2 limit(size);
    low = max(low * scale + limit * 0.5 - 0.5, 0.0);
    high = min(high * scale + limit * 0.5 + 0.5, limit);
    if (low.x >= high.x || low.y >= high.y) {
        return std::nullopt;
    }
    const uvec2 first(low);
    const uvec2 count = uvec2(ceil(high)) - first;
    return Rect{first.x, first.y, count.x, count.y};
}

std::array<float, 16> Projection::clip_from(const dvec3& origin,
                                            const Conventions& conventions) const {
    dmat4 view(rotation);
    view[3] = dvec4(rotation * (origin - anchor), 1.0);
    const dmat4 rows = transpose(view);
    const dvec2 to_clip = 2.0 * scale / dvec2(size);
    const double flip = conventions.y_axis == YAxis::UpFromTop ? -1.0 : 1.0;
    const dvec4 w = rows[perspective ? 2 : 3];
    dvec4 z = depth_offset * w + depth_scale * rows[perspective ? 3 : 2];
    if (conventions.depth_range == DepthRange::MinusOneToOne) {
        z = 2.0 * z - w;
    }
    const dmat4 clip_rows(rows[0] * to_clip.x, rows[1] * to_clip.y * flip, z, w);
    std::array<float, 16> matrix{};
    for (int i = 0; i < 16; ++i) {
        matrix[i] = static_cast<float>(clip_rows[i % 4][i / 4]);
    }
    return matrix;
}

dmat3 look_along(const dvec3& forward, const Conventions& conventions) {
    const dvec3 hint = std::abs(forward.y) > 0.99 ? dvec3(0, 0, 1) : dvec3(0, 1, 0);
    const dvec3 right = normalize(cross(forward, hint));
    const dvec3 up = cross(right, forward);
    return transpose(dmat3(conventions.handedness == Handedness::Right ? right : -right,
                           conventions.y_axis == YAxis::UpFromBottom ? up : -up, forward));
}

}  // namespace gnomon::detail
