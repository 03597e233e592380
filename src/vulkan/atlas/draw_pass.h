// Carries out a plan's commands: culls casters in compute and draws them indirectly.
#pragma once

#include "planner/engine.h"
#include "vulkan/atlas/maps.h"
#include "vulkan/casters/caster_store.h"

namespace gnomon::vulkan {

class DrawPass {
public:
    DrawPass(Device& device, const Pipelines& pipelines, Maps& maps)
        : device_(device), pipelines_(pipelines), maps_(maps) {}

    // Takes all that it needs from the lights and casters, which the host may then edit.
    Status prepare(const detail::Engine& engine, const CasterStore& store, Uploads& uploads);
    // Goes among the uploads.
    void record_reset(VkCommandBuffer commands) const;
    // Adds the casters and triangles drawn to the counters at `totals`.
    void record(VkCommandBuffer commands, VkDeviceAddress totals);

private:
    void add_job(const Command& command, const detail::Job& job, const CasterStore& store);
    void cull(VkCommandBuffer commands, uint32_t first_job, VkDeviceAddress totals);
    void draw(VkCommandBuffer commands, const Command& command, uint32_t job);
    void blur(VkCommandBuffer commands, const Command& command);
    void set_viewport(VkCommandBuffer commands, const Command& command) const;
    void bind(VkCommandBuffer commands, VkPipeline pipeline);

    Device& device_;
    const Pipelines& pipelines_;
    Maps& maps_;

    std::span<const Command> commands_;
    std::vector<JobRecord> jobs_;  // these two have an entry for each Draw command
    std::vector<DrawConstants> constants_;
    std::vector<VkImageCopy> copies_;
    std::array<Rect, 2> areas_;  // what the commands touch, by Target
    std::array<uint32_t, kBatches> batch_sizes_{};
    CullConstants cull_{};
    uint32_t jobs_per_round_ = 0;
    VkBuffer indices_ = VK_NULL_HANDLE;
    VkPipeline bound_ = VK_NULL_HANDLE;

    Buffer job_buffer_;
    Buffer counts_;
    Buffer draws_;
};

}  // namespace gnomon::vulkan
