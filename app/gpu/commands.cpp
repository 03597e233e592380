#include "gpu/commands.h"

namespace gnomon::gpu {

Commands::Commands(const Device& device)
    : device_(device),
      pool_(device, vkCreateCommandPool, vkDestroyCommandPool,
            VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = device.queue_family()},
            "create a command pool"),
      fence_(device, vkCreateFence, vkDestroyFence,
             VkFenceCreateInfo{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}, "create a fence") {
    const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = pool_,
                                           .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(device, &info, &buffer_), "allocate a command buffer");
}

Commands::~Commands() {
    VkFence fence = fence_;
    if (pending_) vkWaitForFences(device_, 1, &fence, VK_TRUE, UINT64_MAX);
}

VkCommandBuffer Commands::begin() {
    wait();
    check(vkResetCommandPool(device_, pool_, 0), "reset a command pool");
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(buffer_, &info), "begin a command buffer");
    return buffer_;
}

void Commands::submit(VkSemaphore wait_for, VkSemaphore signal) {
    check(vkEndCommandBuffer(buffer_), "end a command buffer");
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .waitSemaphoreCount = wait_for != VK_NULL_HANDLE ? 1U : 0U,
                            .pWaitSemaphores = &wait_for,
                            .pWaitDstStageMask = &stage,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &buffer_,
                            .signalSemaphoreCount = signal != VK_NULL_HANDLE ? 1U : 0U,
                            .pSignalSemaphores = &signal};
    check(vkQueueSubmit(device_.queue(), 1, &info, fence_), "submit to the GPU");
    pending_ = true;
}

void Commands::wait() {
    if (!std::exchange(pending_, false)) return;
    VkFence fence = fence_;
    check(vkWaitForFences(device_, 1, &fence, VK_TRUE, UINT64_MAX), "wait for the GPU");
    check(vkResetFences(device_, 1, &fence), "reset a fence");
}

void submit_now(const Device& device, const std::function<void(VkCommandBuffer)>& record) {
    Commands commands(device);
    VkCommandBuffer buffer = commands.begin();
    record(buffer);
    barrier(buffer, {VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_WRITE_BIT},
            {VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_HOST_BIT,
             VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT});
    commands.submit();
    commands.wait();
}

void barrier(VkCommandBuffer commands, const Use& before, const Use& after) {
    const VkMemoryBarrier2 memory{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                  .srcStageMask = before.stages,
                                  .srcAccessMask = before.access,
                                  .dstStageMask = after.stages,
                                  .dstAccessMask = after.access};
    const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                .memoryBarrierCount = 1,
                                .pMemoryBarriers = &memory};
    vkCmdPipelineBarrier2(commands, &info);
}

void barrier(VkCommandBuffer commands, VkImage image, const VkImageSubresourceRange& range,
             const Use& before, const Use& after) {
    const VkImageMemoryBarrier2 transition{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                           .srcStageMask = before.stages,
                                           .srcAccessMask = before.access,
                                           .dstStageMask = after.stages,
                                           .dstAccessMask = after.access,
                                           .oldLayout = before.layout,
                                           .newLayout = after.layout,
                                           .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                           .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                           .image = image,
                                           .subresourceRange = range};
    const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                .imageMemoryBarrierCount = 1,
                                .pImageMemoryBarriers = &transition};
    vkCmdPipelineBarrier2(commands, &info);
}

Timestamps::Timestamps(const Device& device, uint32_t spans)
    : device_(device),
      pool_(device, vkCreateQueryPool, vkDestroyQueryPool,
            VkQueryPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                  .queryCount = spans + 1},
            "create a query pool"),
      capacity_(spans + 1) {}

void Timestamps::start(VkCommandBuffer commands) {
    vkCmdResetQueryPool(commands, pool_, 0, capacity_);
    written_ = 0;
    end_span(commands);
}

void Timestamps::end_span(VkCommandBuffer commands) {
    if (device_.limits().timestampComputeAndGraphics == VK_FALSE) return;
    vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, pool_, written_++);
}

std::vector<double> Timestamps::milliseconds() const {
    std::vector<double> spans(capacity_ - 1);
    if (written_ == 0) return spans;
    std::vector<uint64_t> ticks(written_);
    check(vkGetQueryPoolResults(device_, pool_, 0, written_, ticks.size() * sizeof(uint64_t),
                                ticks.data(), sizeof(uint64_t),
                                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "read timestamps");
    for (uint32_t i = 1; i < written_; ++i) {
        const auto elapsed = static_cast<int64_t>(ticks[i] - ticks[i - 1]);
        spans[i - 1] = static_cast<double>(elapsed) * device_.limits().timestampPeriod * 1e-6;
    }
    return spans;
}

}  // namespace gnomon::gpu
