// A camera's matrices and frustum. Depth is reversed, from 1 to 0, and clip-space +Y points down.
#pragma once

#include <array>

#include <vulkan/vulkan_core.h>

#include "scene/envelope.h"
#include "scene/pose.h"

namespace gnomon::renderer {

// `half_size` is at a depth of 1 for a perspective, whose far plane may be infinite.
glm::dmat4 perspective(glm::dvec2 half_size, double near, double far);
glm::dmat4 orthographic(glm::dvec2 half_size, double near, double far);

using scene::transformed;

class Frustum {
public:
    Frustum() = default;
    explicit Frustum(const glm::dmat4& clip_from_world);

    // Conservative.
    bool touches(const scene::Bounds& box) const;
    bool touches(const glm::dvec3& centre, double radius) const;

private:
    std::array<glm::dvec4, 6> planes_{};  // inside is positive
};

struct View {
    // `contents` holds all that is drawn. An orthographic camera's depth is spent on it alone.
    View(const scene::PosedCamera& camera, VkExtent2D size, const scene::Bounds& contents);

    // Half the width and height of what is seen at a view depth.
    glm::dvec2 half_size_at(double depth) const { return half_size * (parallel ? 1.0 : depth); }

    VkExtent2D extent;
    bool parallel;  // orthographic
    glm::dvec3 origin;
    glm::dvec3 right;
    glm::dvec3 up;
    glm::dvec3 forward;
    glm::dvec2 half_size{};
    double near;
    double far;
    double exposure;  // stops
    glm::dmat4 view_from_origin;
    glm::dmat4 view_from_world;
    glm::dmat4 projection{};
    Frustum frustum;
};

struct Sphere {
    glm::dvec3 centre;
    double radius;  // may be infinite
};

// Holds all that a light can reach.
Sphere reach_of(const scene::PosedLight& light);

}  // namespace gnomon::renderer
