#include "vulkan/casters/mesh_store.h"

namespace gnomon::vulkan {

void MeshStore::follow(const detail::World& world) {
    meshes_.resize(world.meshes().size());
    alpha_maps_.resize(world.alpha_maps().size());
    for (const uint32_t slot : world.edited_meshes()) {
        if (!world.meshes().holds(meshes_[slot].id)) {
            arena_.free(meshes_[slot].block);
        }
    }
    for (const uint32_t slot : world.edited_alpha_maps()) {
        if (alpha_maps_[slot].revision != world.alpha_maps()[slot].revision) {
            arena_.free(alpha_maps_[slot].block);
        }
    }
}

Status MeshStore::hold(const Geometry& geometry, const detail::World& world) {
    if (Mesh& mesh = meshes_[geometry.mesh.index]; mesh.block.size == 0) {
        mesh.id = geometry.mesh;
        const detail::MeshWords& source = world.meshes()[geometry.mesh.index].copy;
        GNOMON_TRY(arena_.store(pack_mesh(source, packing_, mesh.layout), mesh.block));
    }
    if (!geometry.alpha_map || alpha_maps_[geometry.alpha_map.index].block.size > 0) {
        return {};
    }
    AlphaMap& map = alpha_maps_[geometry.alpha_map.index];
    const detail::AlphaMap& source = world.alpha_maps()[geometry.alpha_map.index];
    map.revision = source.revision;
    return arena_.store(pack_alpha_map(source.data(), packing_), map.block);
}

}  // namespace gnomon::vulkan
