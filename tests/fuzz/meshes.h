// Meshes of every ill shape, and what the library owes them.
#pragma once

#include <cstdint>
#include <span>

namespace gnomon::fuzz {

// Makes a mesh from the bytes, then prepares, copies, adds, places and poses it. Returns false if
// it was refused. Throws std::logic_error if the library breaks a promise of mesh.h or planner.h.
bool exercise_mesh(std::span<const uint8_t> choices);

}  // namespace gnomon::fuzz
