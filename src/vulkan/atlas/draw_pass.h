// Carries out a plan's commands: culls casters in compute and draws them indirectly.
#pragma once

#include "planner/back_end.h"
#include "vulkan/atlas/maps.h"
#include "vulkan/casters/caster_store.h"

namespace gnomon::vulkan {

#include "vulkan/atlas/shaders/atlas_records.glsl"

class DrawPass {
public:
    DrawPass(Device& device, const Pipelines& pipelines)
        : device_(device), pipelines_(pipelines), maps_(device) {}

    // Indirect draws get `list_bytes`, or more if the casters are many.
    Status create(const Rect& size, uint64_t list_bytes);

    // Takes all that it needs from the lights and casters, which the host may then edit.
    Status prepare(const detail::PlannerLink& link, const CasterStore& store, Uploads& uploads);
    // Goes among the uploads.
    void record_reset(VkCommandBuffer commands) const;
    // Adds the casters and triangles drawn to the counters at `totals`.
    void record(VkCommandBuffer commands, Totals totals);
    void commit() { maps_.commit(); }

    // Made by the first frame that draws in it.
    const Image& atlas() const { return maps_.atlas(); }

private:
    void add_job(const Command& command, const detail::Job& job, const CasterStore& store);
    void cull(VkCommandBuffer commands, uint32_t first_job, Totals totals);
    void draw(VkCommandBuffer commands, const Command& command, uint32_t job);
    void blur(VkCommandBuffer commands, const Command& command);
    void set_viewport(VkCommandBuffer commands, const Command& command) const;
    void bind(VkCommandBuffer commands, VkPipeline pipeline);

    Device& device_;
    const Pipelines& pipelines_;
    Maps maps_;
    Pipeline culling_;
    Pipeline opaque_;
    Pipeline alpha_cut_;
    Pipeline blur_;
    Rect size_;
    uint64_t list_draws_ = 0;

    std::span<const Command> commands_;
    detail::List<JobRecord> jobs_;  // these two have an entry for each Draw command
    detail::List<DrawConstants> constants_;
    detail::List<VkImageCopy> copies_;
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
