// glTF files in and out. A failure throws std::runtime_error, with one line that names the cause.
#pragma once

#include <filesystem>

#include "scene/scene.h"

namespace gnomon::scene {

// Reads a .gltf or a .glb, told apart by content.
Scene load_gltf(const std::filesystem::path& path);

// A self-contained .glb that load_gltf reads back as the same scene.
std::vector<uint8_t> encode_glb(const Scene& scene);

}  // namespace gnomon::scene
