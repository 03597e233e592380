// Pairs a mesh's triangles into quads, which halves its leaves and their bytes.
#pragma once

#include "rays/aabb.h"

namespace gnomon::detail::rays {

// The vertices of the triangles 0 1 2 and 0 2 3, wound as they were. A lone triangle repeats 0.
using Quad = std::array<uint32_t, 4>;

// `positions` are tightly packed. A mesh that has none yet is all at zero.
inline Float4 position_of(const float* positions, size_t vertex) {
    return positions == nullptr ? Float4{}
                                : Float4{positions[3 * vertex], positions[3 * vertex + 1],
                                         positions[3 * vertex + 2], 0.0F};
}

inline Aabb bounds_of(const Quad& quad, const float* positions) {
    Aabb box;
    for (const uint32_t vertex : quad) {
        box.add(position_of(positions, vertex));
    }
    return box;
}

// In a mesh that keeps its shape, vertices that are alike in all else count as one, whatever their
// indices. `mesh` is tightly packed.
List<Quad> pair_triangles(const MeshData& mesh, bool keeps_shape);

}  // namespace gnomon::detail::rays
