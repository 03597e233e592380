// The host's meshes and alpha maps, checked and laid out as the shaders read them.
#pragma once

#include <vector>

#include "gnomon/vulkan.h"
#include "vulkan/records.h"

namespace gnomon::vulkan {

// Offsets are in words from the mesh's start, where its indices are.
struct MeshLayout {
    uint32_t index_count = 0;
    uint32_t positions = kNoOffset;
    uint32_t cutouts = kNoOffset;
    bool has_uvs = false;
};

struct PackedMesh {
    MeshLayout layout;
    std::vector<uint32_t> words;
};

Result<PackedMesh> pack_mesh(const MeshData& data);

// A word of size, a word of sampling modes, then a byte for each texel.
Result<std::vector<uint32_t>> pack_alpha_map(const AlphaMapData& data);

}  // namespace gnomon::vulkan
