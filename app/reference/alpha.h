// Alpha cut-outs, as glTF defines them.
#pragma once

#include "scene/scene.h"

namespace gnomon::reference {

// A vertex attribute at a point of a triangle; `weights` are those of its second and third corners.
template <typename T>
T interpolate(const std::vector<T>& values, const uint32_t* corners, const glm::vec2& weights) {
    const T& first = values[corners[0]];
    return first + (values[corners[1]] - first) * weights.x +
           (values[corners[2]] - first) * weights.y;
}

// Whether the primitive's material leaves a hole at that point.
bool is_cut_out(const scene::Scene& scene, const scene::Primitive& primitive, uint32_t triangle,
                const glm::vec2& weights);

}  // namespace gnomon::reference
