#include "renderer/light_grid.h"

#include <algorithm>

namespace gnomon::renderer {
namespace {

// The signed distance from one of the grid's planes, positive towards higher cells. `point` has x
// to the right, y down and z ahead.
double past_boundary(const View& view, double depth, const glm::dvec3& point, int axis,
                     size_t boundary) {
    const double share = static_cast<double>(boundary) / kGridCells;
    if (axis == 2)
        return boundary == kGridCells ? -scene::kUnlimited : point.z - depth * share * share;
    const double edge = (2.0 * share - 1.0) * view.half_size[axis];
    if (view.parallel) return point[axis] - edge;
    return (point[axis] - edge * point.z) / std::sqrt(1.0 + edge * edge);
}

}  // namespace

void LightGrid::build(const View& view, std::span<const scene::PosedLight> lights) {
    depth = std::max(view.near, 1e-6);
    for (const scene::PosedLight& light : lights) {
        const auto [centre, radius] = reach_of(light);
        if (std::isinf(radius) || !view.frustum.touches(centre, radius)) continue;
        depth = std::max(depth, 1.1 * (glm::dot(centre - view.origin, view.forward) + radius));
    }

    bits.assign(words_for(lights.size()), 0);
    const size_t words = bits.size() / (3 * kGridCells);
    for (size_t index = 0; index < lights.size(); ++index) {
        const auto [centre, radius] = reach_of(lights[index]);
        if (!view.frustum.touches(centre, radius)) continue;
        const glm::dvec3 point = glm::dvec3(view.view_from_world * glm::dvec4(centre, 1.0)) *
                                 glm::dvec3(1.0, -1.0, -1.0);
        for (int axis = 0; axis < 3; ++axis) {
            double from = past_boundary(view, depth, point, axis, 0);
            for (size_t cell = 0; cell < kGridCells; ++cell) {
                const double to = past_boundary(view, depth, point, axis, cell + 1);
                if (from >= -radius && to <= radius) {
                    bits[(axis * kGridCells + cell) * words + index / 32] |= 1U << (index % 32);
                }
                from = to;
            }
        }
    }
}

}  // namespace gnomon::renderer
