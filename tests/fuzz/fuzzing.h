// Damaged glTF files, and what the loader owes them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace gnomon::fuzz {

using File = std::vector<uint8_t>;

// Sound .glb files that between them use every feature that the loader reads.
const std::vector<File>& seeds();

// A few edits to a .glb's JSON or data that leave it well formed, so that they reach past the
// parser. Anything but such a .glb gives a seed.
File mutate(std::span<const uint8_t> glb, uint32_t random_seed);

// Loads, stages, poses and deforms a file, and returns false if it was refused. Throws
// std::logic_error if the scene or the refusal breaks a promise of scene.h or gltf.h.
bool exercise(std::span<const uint8_t> file);

}  // namespace gnomon::fuzz
