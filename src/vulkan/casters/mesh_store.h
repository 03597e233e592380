// The GPU's copy of the meshes and alpha maps that shadow maps draw. Each is copied when a map
// first needs it, so a scene that is only traced takes no room here.
#pragma once

#include "vulkan/arena.h"
#include "vulkan/casters/packing.h"

namespace gnomon::vulkan {

class MeshStore {
public:
    struct Mesh {
        MeshId id;
        Arena::Block block;
        MeshLayout layout;
    };

    MeshStore(Arena& arena, const Packing& packing) : arena_(arena), packing_(packing) {}

    // After each plan: frees what the world has removed or replaced.
    void follow(const detail::World& world);
    // Copies what the geometry names, unless it is here.
    Status hold(const Geometry& geometry, const detail::World& world);

    // Of a geometry that is held.
    const Mesh& mesh_of(const Geometry& geometry) const { return meshes_[geometry.mesh.index]; }
    uint32_t alpha_map_of(const Geometry& geometry) const {
        return geometry.alpha_map ? alpha_maps_[geometry.alpha_map.index].block.offset : kNone;
    }

private:
    struct AlphaMap {
        uint32_t revision = 0;
        Arena::Block block;
    };

    Arena& arena_;
    Packing packing_;
    detail::List<Mesh> meshes_;  // these two by the world's slots; an empty block is not held
    detail::List<AlphaMap> alpha_maps_;
};

}  // namespace gnomon::vulkan
