// Turns a caster into a leaf of the casters' tree.
#pragma once

#include "rays/aabb.h"
#include "world/world.h"

namespace gnomon::detail::rays {

struct Instance {
    Aabb bounds;
    std::array<Row, GNOMON_TRANSLUCENT_ROWS> rows;
};

// Where a caster's mesh and alpha map were stored.
struct Stored {
    uint32_t root = 0;
    vec3 pivot;
    uint32_t map = 0;
};

// False if the caster can cast nothing: it is hidden, wholly cut away, or scaled to a line.
bool make_instance(const Caster& caster, const MeshSummary& mesh, const Stored& stored,
                   const dvec3& centre, Instance& instance);

}  // namespace gnomon::detail::rays
