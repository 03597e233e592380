// Turns a caster into a leaf of the casters' tree.
#pragma once

#include "rays/aabb.h"
#include "world/world.h"

namespace gnomon::detail::rays {

struct Instance {
    Aabb bounds;
    std::array<Row, GNOMON_TRANSLUCENT_ROWS> rows;
};

// The least multiple of the ellipsoid within a mesh's bounds that holds the mesh: 1 for a ball.
// However a round mesh is turned, its box then need not grow.
constexpr float kBoxRoundness = 1.7321F;
float roundness_of(const MeshWords& mesh);

// Where a caster's mesh and alpha map were stored.
struct Stored {
    uint32_t root = 0;
    vec3 pivot;
    uint32_t map = 0;
    float roundness = kBoxRoundness;
};

// False if the caster can cast nothing: it is hidden, wholly cut away, or scaled to a line.
bool make_instance(const Caster& caster, const MeshSummary& mesh, const Stored& stored,
                   const dvec3& centre, Instance& instance);

}  // namespace gnomon::detail::rays
