// The method of rays, on the CPU: keeps the world in the host's buffer as trees.
//
// Whatever needs room takes it when the host makes the edit, before the world is told, so that a
// full buffer is an error that changes nothing. A plan only fills that room.
#pragma once

#include "rays/caster_tree.h"
#include "rays/mesh_tree.h"
#include "world/eye.h"

namespace gnomon::detail::rays {

// One caster's own copy of its mesh's tree.
struct Pose : HostAllocated {
    explicit Pose(MeshTree mesh_tree) : tree(std::move(mesh_tree)) {}

    MeshTree tree;
    BlockId block;
    uint32_t triangles = 0;
    uint32_t serial = 0;  // differs for each pose that a store makes
};

struct FrameInput {
    const Frame& frame;
    std::span<const Eye> eyes;
    std::span<const Method> methods;  // by the lights' slots; Automatic for none
    Effort effort;
};

class Store {
public:
    // The world keeps copies of its meshes, from which poses are built.
    Store(const PlannerOptions& options, const World& world);
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;

    // These take the slot that the world will give, or has given.
    Status add_mesh(uint32_t slot, const MeshWords& mesh);
    void remove_mesh(uint32_t slot);
    Status set_alpha_map(uint32_t slot, const AlphaMapData& map);
    void remove_alpha_map(uint32_t slot);
    Status set_geometry(uint32_t caster, const Geometry& geometry, bool gpu_posed);
    Status set_pose(uint32_t caster, const Strided<float>& positions);
    void remove_caster(uint32_t caster);

    // For a host whose uploads cost little apiece.
    void prefer_small_uploads() { buffer_.prefer_small_uploads(); }

    Status reserve_frame(size_t cameras);
    void plan(const FrameInput& input, Plan& plan);
    void abandon() { buffer_.abandon(); }
    void start_over() { buffer_.start_over(); }

    uint64_t triangles() const { return triangles_; }

    // For a back end that refits GPU-posed casters. Uploads may overwrite a pose's rows with those
    // of its mesh at rest: when it is new, after a plan that resized, and after an abandoned one.
    const Pose* pose_of(uint32_t caster) const;
    uint32_t root_of(const Pose& pose) const { return buffer_.row_of(pose.block); }

private:
    struct SharedTree {
        BlockId block;
        vec3 pivot;
        float roundness = kBoxRoundness;
    };

    Status make_pose(uint32_t caster, MeshId mesh, const float* positions);
    void drop_pose(uint32_t caster);
    void refit_pose(uint32_t slot);
    void update_caster(uint32_t slot);
    void write_frame(const FrameInput& input);

    const World& world_;
    Conventions conventions_;
    Buffer buffer_;
    BlockId head_;
    BlockId frame_;
    CasterTree opaque_;
    CasterTree translucent_;
    dvec3 centre_{};     // what the casters' trees count from
    Instance instance_;  // scratch, which is slow to clear for each caster

    List<SharedTree> meshes_;
    List<BlockId> alpha_maps_;
    List<std::unique_ptr<Pose>> poses_;  // by the casters' slots
    uint32_t poses_made_ = 0;
    int64_t rebuild_credit_ = 0;  // quads of poses
    uint64_t triangles_ = 0;
};

}  // namespace gnomon::detail::rays
