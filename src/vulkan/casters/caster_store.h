// The GPU's copy of the casters that shadow maps draw: one record for each of the planner's slots.
#pragma once

#include "vulkan/casters/mesh_store.h"
#include "vulkan/posed_casters.h"

namespace gnomon::vulkan {

class CasterStore {
public:
    CasterStore(const detail::PlannerLink& link, const PosedCasters& posed, const Packing& packing)
        : link_(link), posed_(posed), clustered_(packing.clusters), meshes_(arena_, packing) {}

    // After each plan in which no light has maps. Casters' edits wait in the planner's index.
    void idle() { meshes_.follow(link_.world()); }
    // After any other. What it uploads is sent again by every such frame until one is committed.
    Status prepare(Device& device, Uploads& uploads);
    void commit(Device& device);

    // The slots whose records the latest `prepare` wrote, even if it failed.
    std::span<const uint32_t> edited() const { return edited_; }
    const Arena& arena() const { return arena_; }
    const Buffer& records() const { return buffer_; }
    const CasterRecord& record(uint32_t slot) const { return records_[slot]; }
    uint32_t record_count() const { return static_cast<uint32_t>(records_.size()); }
    const std::array<uint32_t, kBatches>& batch_sizes() const { return batch_sizes_; }

private:
    // What one caster has in the arena, beside its mesh.
    struct Own {
        Arena::Block pose;      // from Planner::set_pose
        Arena::Block clusters;  // of either kind of pose; the GPU bounds them anew each frame
        Arena::Block tint;
        uint32_t revision = 0;  // of the caster, when its pose was last taken
        bool pose_unsent = false;
    };

    Status follow();
    Result<CasterRecord> store(uint32_t slot);
    Status store_pose(uint32_t slot, uint32_t index_count);
    Status store_tint(const Geometry& geometry, Arena::Block& tint);
    CasterRecord make_record(uint32_t slot, const Coverage& coverage) const;

    const detail::PlannerLink& link_;
    const PosedCasters& posed_;
    bool clustered_;
    Arena arena_;
    MeshStore meshes_;
    detail::List<Own> own_;  // these two by the casters' slots
    detail::List<CasterRecord> records_;
    detail::List<uint32_t> edited_;
    detail::List<uint32_t> refused_;  // the arena had no room; they are tried again
    detail::List<uint32_t> unsent_poses_;
    bool uncommitted_ = false;  // the GPU may have missed a frame's records
    std::array<uint32_t, kBatches> batch_sizes_{};
    Buffer buffer_;
};

}  // namespace gnomon::vulkan
