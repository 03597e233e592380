// The world's meshes, alpha maps and materials, laid out as the shaders of maps read them.
#pragma once

#include "vulkan/casters/caster_records.h"
#include "world/world.h"

namespace gnomon::vulkan {

// Offsets are in words from the mesh's start, where its indices are.
struct MeshLayout {
    uint32_t index_count = 0;
    uint32_t positions = kNone;
    uint32_t cutouts = kNone;
    uint32_t colors = kNone;
    uint32_t clusters = kNone;
    float finest = kUnlimited;  // the size of its smallest triangle
};

// What the methods in use need of meshes.
struct Packing {
    bool clusters = false;  // pages cull triangles in clusters that lie close together
    bool colors = false;    // without rays, colours decide where translucent casters cast
};

detail::List<uint32_t> pack_mesh(const detail::MeshWords& mesh, const Packing& packing,
                                 MeshLayout& layout);
detail::List<uint32_t> pack_alpha_map(const AlphaMapData& data, const Packing& packing);

// The point that a caster's vertices are measured from, before its transform.
vec3 pivot_of(const detail::Box& bounds, const MeshLayout& mesh);

// Six floats for each cluster.
inline size_t cluster_words(uint32_t index_count) {
    return 6 * size_t{(index_count / 3 + kClusterTriangles - 1) / kClusterTriangles};
}

// How a caster's material shows in maps, which hold whole shadows or none.
struct Coverage {
    enum class Kind : uint8_t {
        Nowhere,
        Everywhere,
        Cut,     // where the map's alpha x the vertices' reaches the cutoff
        Tinted,  // where the share of light that its tint stops does
    };

    Kind kind = Kind::Everywhere;
    float cutoff = 0.0F;
};

Coverage coverage_of(const Geometry& geometry, const detail::MeshSummary& mesh);

}  // namespace gnomon::vulkan
