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
    uint32_t clusters = kNoOffset;
    bool has_uvs = false;
};

struct PackedMesh {
    MeshLayout layout;
    std::vector<uint32_t> words;
};

// Pages need the triangles in clusters that lie close together, each with its box.
Result<PackedMesh> pack_mesh(const MeshData& data, bool clustered);

// Six floats for each cluster.
inline size_t cluster_words(uint32_t index_count) {
    return 6 * size_t{(index_count / 3 + kClusterTriangles - 1) / kClusterTriangles};
}

// A word of size, a word of sampling modes, then a byte for each texel.
Result<std::vector<uint32_t>> pack_alpha_map(const AlphaMapData& data);

}  // namespace gnomon::vulkan
