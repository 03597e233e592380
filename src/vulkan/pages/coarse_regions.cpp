#include "vulkan/pages/coarse_regions.h"

namespace gnomon::vulkan {
namespace {

using detail::dvec2;

constexpr double kPageReach = 32000.0;  // GNOMON_PAGE_REACH

void add_region(uint32_t view, const dvec2& low, const dvec2& high, double width,
                detail::List<Region>& regions) {
    const dvec2 farthest = detail::max(detail::abs(low), detail::abs(high));
    const double least = std::max({farthest.x / kPageReach, farthest.y / kPageReach, 1e-20});
    const double level = std::ceil(std::log2(std::max(width, least)));
    const detail::ivec2 first(detail::floor(low * std::exp2(-level)));
    const detail::ivec2 last(detail::floor(high * std::exp2(-level)));
    regions.push_back({first, last - first + 1, static_cast<int32_t>(level), view});
}

// The span of a face's plane, along one axis, that a cone meets. Its axis is (sideways, forward).
dvec2 cone_span(const dvec2& axis, double sine) {
    constexpr double kEighth = 0.25 * detail::kPi;
    const double length = detail::length(axis);
    if (sine >= length) {
        return {0.0, 1.999};
    }
    const double middle = std::atan2(axis.x, axis.y);
    const double spread = std::asin(sine / length);
    if (std::abs(middle) > spread + kEighth) {
        return {1.0, 0.0};
    }
    return {1.0 + std::tan(std::max(middle - spread, -kEighth)) + 1e-9,
            std::min(1.0 + std::tan(std::min(middle + spread, kEighth)), 1.999)};
}

}  // namespace

void add_sun_regions(const PagePlane& plane, const detail::Eye& eye, const detail::Box& receivers,
                     double likely_depth, double pages, detail::List<Region>& regions) {
    const dvec2 span = eye.depth_span(receivers);
    if (span.x > span.y) {
        return;
    }
    const dvec2 anchor(plane.rotation * plane.anchor);
    double to = std::clamp(likely_depth, span.x, span.y);
    const double octaves =
        eye.pixel_per_depth > 0.0
            ? std::clamp<double>(std::ceil(std::log2(to / span.x)), 1.0, kCoarseOctaves)
            : 1.0;
    const auto cover = [&](double near, double far) {
        const detail::Box part = eye.visible_part(receivers, near, far, plane.rotation);
        if (!part.empty()) {
            const dvec2 size(part.size());
            const double width = std::max(std::sqrt(size.x * size.y * octaves / pages),
                                          (size.x + size.y) * octaves / pages);
            add_region(plane.light.index << 3 | 4, dvec2(part.min) - anchor,
                       dvec2(part.max) - anchor, width, regions);
        }
    };
    if (to < span.y) {
        cover(to, span.y);
    }
    for (auto left = static_cast<int>(octaves); left > 0; --left) {
        // Whole powers of two, so that most regions keep their level as the scene's depth changes.
        const double from =
            left == 1 ? span.x : std::max(detail::round_up_log(0.4 * to, 1.0), span.x);
        cover(from, std::exchange(to, from));
    }
}

void add_lamp_regions(const PagePlane& plane, const detail::Light& light, double pages,
                      detail::List<Region>& regions) {
    const bool spot = light.options.type == LightType::Spot;
    const double half_angle = spot ? 0.51 * light.options.cone_angle + 1e-5 : detail::kPi;
    // A cube's faces have an area of 24, and a narrow cone's square one of 4 tan^2.
    const double area = std::min(24.0, 8.0 * half_angle * half_angle);
    const double width = std::min(std::sqrt(area / pages), 2.0);
    const double sine = half_angle < 0.5 * detail::kPi ? std::sin(half_angle) : 2.0;
    for (uint32_t face = 0; face < 6; ++face) {
        const detail::dvec3 axis = face_rotation(plane.rotation, face) * light.direction;
        const dvec2 x = cone_span({axis.x, axis.z}, sine);
        const dvec2 y = cone_span({axis.y, axis.z}, sine);
        if (x.x <= x.y && y.x <= y.y) {
            add_region(plane.light.index << 3 | face, {x.x, y.x}, {x.y, y.y}, width, regions);
        }
    }
}

}  // namespace gnomon::vulkan
