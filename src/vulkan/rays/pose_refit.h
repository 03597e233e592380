// Refits the trees of casters that the host poses on the GPU, where their positions are.
#pragma once

#include "rays/store.h"
#include "vulkan/arena.h"
#include "vulkan/pipelines.h"
#include "vulkan/posed_casters.h"

namespace gnomon::vulkan {

#include "vulkan/rays/shaders/refit_records.glsl"

class PoseRefit {
public:
    PoseRefit(Device& device, const Pipelines& pipelines)
        : device_(device), pipelines_(pipelines) {}

    Status create();
    // `words` is the buffer that holds the trees.
    Status prepare(const detail::PlannerLink& link, const PosedCasters& posed, const Plan& plan,
                   const Buffer& words, Uploads& uploads);
    // Goes before the uploads.
    void record_growth(VkCommandBuffer commands) const { arena_.record_growth(device_, commands); }
    void record(VkCommandBuffer commands) const;
    // Only a frame that drew and was committed has refitted anything.
    void commit(bool drew);
    void abandon() { settled_ = false; }

private:
    struct Tree {
        Arena::Block block;   // its starts, branches and quads
        uint32_t serial = 0;  // of the pose that they describe
        uint32_t heights = 0;
        uint32_t groups = 0;  // that each height is given
    };

    Status store(const detail::rays::MeshTree& source, Tree& tree);
    Status follow(const detail::PlannerLink& link, uint32_t slot);

    Device& device_;
    const Pipelines& pipelines_;
    Pipeline refit_;
    Arena arena_;
    detail::List<Tree> trees_;  // by the casters' slots
    detail::List<RefitJob> jobs_;
    Buffer job_buffer_;
    uint32_t groups_ = 0;
    uint32_t heights_ = 0;
    bool settled_ = true;  // every frame so far has refitted what it had to
};

}  // namespace gnomon::vulkan
