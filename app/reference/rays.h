// Ray queries around an origin. Embree proposes hits in floats, and each is confirmed in doubles,
// so a ray that starts a hair above a vast triangle does not strike it.
#pragma once

#include <span>

#include "reference/geometry.h"

namespace gnomon::reference {

// Covers origin + t * direction for t from near to far.
struct Ray {
    glm::dvec3 origin{0.0};
    glm::dvec3 direction{0.0};
    double near = 0.0;
    double far = scene::kUnlimited;
};

// Both normals are of unit length, and belong to the side that the ray struck.
struct Hit {
    double t = 0.0;
    glm::dvec3 position{0.0};
    glm::dvec3 normal{0.0};
    glm::dvec3 shading_normal{0.0};
};

// All positions, in and out, are relative to `origin`. Any number of threads may query at once.
class RayCaster {
public:
    static constexpr int kPacket = 16;

    RayCaster(const Geometry& geometry, const glm::dvec3& origin);

    // What a camera sees: it looks through cut-outs and the backs of single-sided faces.
    std::optional<Hit> first_visible(const Ray& ray) const;

    // Whether either face of a caster is in the way.
    bool blocked(const Ray& ray) const;
    int count_blocked(std::span<const Ray, kPacket> rays) const;

private:
    struct Query;

    const Geometry& geometry_;
    glm::dvec3 origin_;
    EmbreeScene hierarchy_;
};

}  // namespace gnomon::reference
