#include "renderer/view.h"

#include <algorithm>

#include <glm/ext/matrix_transform.hpp>

namespace gnomon::renderer {

glm::dmat4 perspective(glm::dvec2 half_size, double near, double far) {
    const double ratio = near / (far - near);
    return {{1.0 / half_size.x, 0.0, 0.0, 0.0},
            {0.0, -1.0 / half_size.y, 0.0, 0.0},
            {0.0, 0.0, ratio, -1.0},
            {0.0, 0.0, near * (1.0 + ratio), 0.0}};
}

glm::dmat4 orthographic(glm::dvec2 half_size, double near, double far) {
    return {{1.0 / half_size.x, 0.0, 0.0, 0.0},
            {0.0, -1.0 / half_size.y, 0.0, 0.0},
            {0.0, 0.0, 1.0 / (far - near), 0.0},
            {0.0, 0.0, far / (far - near), 1.0}};
}

Frustum::Frustum(const glm::dmat4& clip_from_world) {
    const glm::dmat4 rows = glm::transpose(clip_from_world);
    planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
               rows[3] - rows[1], rows[3] - rows[2], rows[2]};
}

bool Frustum::touches(const scene::Bounds& box) const {
    if (box.empty()) return false;
    const glm::dvec3 half = 0.5 * (box.max - box.min);
    const glm::dvec4 centre(box.min + half, 1.0);
    return std::ranges::all_of(planes_, [&](const glm::dvec4& plane) {
        return glm::dot(plane, centre) + glm::dot(glm::abs(glm::dvec3(plane)), half) >= 0.0;
    });
}

bool Frustum::touches(const glm::dvec3& centre, double radius) const {
    return std::ranges::none_of(planes_, [&](const glm::dvec4& plane) {
        return glm::dot(plane, glm::dvec4(centre, 1.0)) < -radius * glm::length(glm::dvec3(plane));
    });
}

View::View(const scene::PosedCamera& camera, VkExtent2D size, const scene::Bounds& contents)
    : extent(size),
      parallel(camera.camera.orthographic),
      origin(camera.world[3]),
      right(camera.world[0]),
      up(camera.world[1]),
      forward(-camera.world[2]),
      near(camera.camera.near),
      far(camera.camera.far),
      exposure(camera.camera.exposure),
      view_from_origin(glm::transpose(glm::dmat3(camera.world))),
      view_from_world(glm::translate(view_from_origin, -origin)) {
    const double half_height = parallel ? camera.camera.ymag : std::tan(0.5 * camera.camera.yfov);
    half_size = {half_height * size.width / size.height, half_height};
    if (parallel) {
        const scene::Bounds seen = transformed(contents, view_from_world);
        const double margin = std::abs(half_height);
        if (-seen.max.z < far) near = std::max(near, -seen.max.z - margin);
        far = std::min(far, std::max(near, -seen.min.z) + margin);
    }
    projection = parallel ? orthographic(half_size, near, far) : perspective(half_size, near, far);
    frustum = Frustum(projection * view_from_world);
}

Sphere reach_of(const scene::PosedLight& light) {
    const double range = light.light.range;
    if (light.light.type == scene::LightType::Sun || std::isinf(range)) {
        return {light.position, scene::kUnlimited};
    }
    if (light.light.type == scene::LightType::Point) return {light.position, range};
    // A narrow cone's sphere passes through its apex and its rim; a wide one's is centred in the
    // rim.
    const double angle = light.light.outer_cone;
    const bool narrow = angle < glm::quarter_pi<double>();
    const double along = narrow ? 0.5 * range / std::cos(angle) : range * std::cos(angle);
    return {light.position + light.direction * along, narrow ? along : range * std::sin(angle)};
}

}  // namespace gnomon::renderer
