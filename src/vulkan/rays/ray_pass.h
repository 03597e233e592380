// The method of rays, on the GPU: one buffer that follows each plan's uploads, and the refit of
// casters that are posed there.
#pragma once

#include "vulkan/rays/pose_refit.h"

namespace gnomon::vulkan {

// One buffer serves every frame in flight: the queue runs them in order, and update's barriers put
// a frame's writes after the last one's reads.
class RayPass {
public:
    RayPass(Device& device, const Pipelines& pipelines)
        : device_(device), refit_(device, pipelines) {}

    Status create() { return refit_.create(); }

    Status prepare(const detail::PlannerLink& link, const PosedCasters& posed, const Plan& plan,
                   Uploads& uploads) {
        GNOMON_TRY(words_.grow(device_, plan.buffer_size));
        for (const Upload& upload : plan.uploads) {
            uploads.add(words(), upload.offset, upload.bytes);
        }
        return refit_.prepare(link, posed, plan, words(), uploads);
    }

    // Goes before the uploads.
    void record_growth(VkCommandBuffer commands) const {
        words_.record_growth(device_, commands);
        refit_.record_growth(commands);
    }
    void record_draw(VkCommandBuffer commands) const { refit_.record(commands); }

    void commit(bool drew) {
        words_.commit(device_);
        refit_.commit(drew);
    }
    void abandon() { refit_.abandon(); }

    const Buffer& words() const { return words_.get(); }

private:
    Device& device_;
    GrowingBuffer words_;
    PoseRefit refit_;
};

}  // namespace gnomon::vulkan
