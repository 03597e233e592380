// Ray queries around an origin. Embree proposes hits in floats, and each is confirmed in doubles,
// so a ray that starts a hair above a vast triangle does not strike it.
#pragma once

#include <span>

#include "reference/geometry.h"

namespace gnomon::reference {

// Both normals are of unit length, and belong to the side that the ray struck.
struct Hit {
    double t = 0.0;
    glm::dvec3 position{0.0};
    glm::dvec3 normal{0.0};
    glm::dvec3 shading_normal{0.0};
    const scene::Material* material = nullptr;
    uint32_t object = 0;  // of Geometry::objects()
    uint32_t triangle = 0;
    double side = 1.0;  // -1 on the triangle's back
};

// Covers origin + t * direction for t from near to far. One that covers nothing meets nothing.
struct Ray {
    glm::dvec3 origin{0.0};
    glm::dvec3 direction{0.0};
    double near = 0.0;
    double far = 0.0;
    // If set, a shadow ray starts beneath that facet, and may freely come out of the same surface.
    const Hit* beneath = nullptr;
};

// A camera always looks through cut-outs and the backs of single-sided faces.
enum class Sight {
    Opaque,   // and through glass and blended surfaces
    Nearest,  // but stops at those, where their alpha is at least one half
};

// All positions, in and out, are relative to `origin`. Any number of threads may query at once.
// Rays go in packets, so neighbours in a list should be alike. Each gives one element of `out`.
class RayCaster {
public:
    static constexpr size_t kPacket = 16;

    RayCaster(const Geometry& geometry, const glm::dvec3& origin);

    void look(std::span<const Ray> rays, Sight sight, std::span<std::optional<Hit>> out) const;

    // The luminance of the white light that gets through. Both faces of a caster are in the way.
    void shine(std::span<const Ray> rays, std::span<float> out) const;

    // The node of an unlit caster that stops the ray, or kNone.
    int unlit_blocker(const Ray& ray) const;

private:
    struct Query;
    struct CameraQuery;
    struct ShadowQuery;

    const Geometry& geometry_;
    glm::dvec3 origin_;
    EmbreeScene hierarchy_;
};

}  // namespace gnomon::reference
