// Bounds a primitive in any pose without visiting its vertices.
#pragma once

#include <span>

#include "scene/scene.h"

namespace gnomon::scene {

// The smallest box around a transformed box.
Bounds transformed(const Bounds& bounds, const glm::dmat4& matrix);

Bounds merged(const Bounds& a, const Bounds& b);

class Envelope {
public:
    explicit Envelope(const Primitive& primitive);

    const Bounds& rest() const { return rest_; }

    // Holds every vertex that `deform` gives. Either list may be empty.
    Bounds deformed(std::span<const float> morph_weights, std::span<const glm::dmat4> joints) const;

private:
    Bounds rest_;
    std::vector<Bounds> offsets_;    // of each morph target
    std::vector<Bounds> followers_;  // of the vertices that each joint pulls
};

}  // namespace gnomon::scene
