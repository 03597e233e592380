// The GPU's copy of the casters: meshes, alpha maps, and one record for each of the planner's
// slots.
#pragma once

#include "vulkan/casters/arena.h"
#include "vulkan/casters/packing.h"
#include "vulkan/pipelines.h"
#include "world/casters.h"

namespace gnomon::vulkan {

class CasterStore {
public:
    CasterStore(detail::Casters& casters, bool clustered)
        : casters_(casters), clustered_(clustered) {}

    Result<MeshId> add_mesh(const MeshData& data);
    Status remove_mesh(MeshId id);
    Result<AlphaMapId> add_alpha_map(const AlphaMapData& data);
    Status set_alpha_map(AlphaMapId id, const AlphaMapData& data);
    Status remove_alpha_map(AlphaMapId id);
    Status set_geometry(CasterId caster, const Geometry& geometry, const PosedPositions& posed);

    // After each plan. What it uploads is sent again by every frame until one is committed.
    Status prepare(Device& device, Uploads& uploads);
    // Goes after the uploads and their barrier.
    void record_edits(const Device& device, const Pipelines& pipelines,
                      VkCommandBuffer commands) const;
    void commit(Device& device);

    const Arena& arena() const { return arena_; }
    const Buffer& records() const { return buffer_; }
    const CasterRecord& record(uint32_t slot) const { return records_[slot]; }
    uint32_t record_count() const { return static_cast<uint32_t>(records_.size()); }
    const std::array<uint32_t, kBatches>& batch_sizes() const { return batch_sizes_; }

private:
    struct Mesh {
        Arena::Block block;
        MeshLayout layout;
        uint32_t users = 0;
    };
    struct AlphaMap {
        Arena::Block block;
        uint32_t users = 0;
    };
    struct Binding {
        CasterId caster;
        Geometry geometry;
        PosedPositions posed;
        Arena::Block posed_clusters;  // the GPU bounds them anew each frame
    };

    Status check(const Geometry& geometry, const PosedPositions& posed) const;
    Result<Arena::Block> store(const AlphaMapData& data);
    void bind(uint32_t slot, const Binding& binding);
    void unbind_removed(std::span<const uint32_t> slots);
    CasterRecord make_record(uint32_t slot) const;

    detail::Casters& casters_;
    bool clustered_;
    Arena arena_;
    detail::Slots<MeshId, Mesh> meshes_;
    detail::Slots<AlphaMapId, AlphaMap> alpha_maps_;
    std::vector<Binding> bindings_;
    std::vector<CasterRecord> records_;
    std::vector<CasterEdit> edits_;  // not yet committed
    bool all_unsent_ = false;
    std::array<uint32_t, kBatches> batch_sizes_{};
    Buffer buffer_;
    Buffer edit_buffer_;
};

}  // namespace gnomon::vulkan
