// What a material does to a ray at one point of a triangle, as glTF defines it.
#pragma once

#include "scene/scene.h"

namespace gnomon::reference {

struct SurfacePoint {
    const scene::Primitive& primitive;
    uint32_t triangle = 0;
    glm::vec2 weights{0.0F};  // of the triangle's second and third corners

    // A vertex attribute there.
    template <typename T>
    T interpolate(const std::vector<T>& values) const {
        const uint32_t* corners = &primitive.indices[size_t{triangle} * 3];
        const T& first = values[corners[0]];
        return first + (values[corners[1]] - first) * weights.x +
               (values[corners[2]] - first) * weights.y;
    }
};

// How much of the point is there: 0 in a cut-out's hole, a blended material's alpha, or else 1.
double presence(const scene::Scene& scene, const SurfacePoint& point);

// What light that crosses the point is multiplied by, in linear colour:
// (1 - presence) + presence x transmission x base colour.
glm::dvec3 transmittance(const scene::Scene& scene, const SurfacePoint& point);

// Rec. 709. Exactly 1 for white.
inline double luminance(const glm::dvec3& color) {
    return color.g + 0.2126 * (color.r - color.g) + 0.0722 * (color.b - color.g);
}

}  // namespace gnomon::reference
