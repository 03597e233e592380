// Recording and submitting: command buffers, barriers and timestamps.
#pragma once

#include <functional>

#include "gpu/device.h"

namespace gnomon::gpu {

// A reusable command buffer. It waits for its last submission before it is begun or destroyed.
class Commands {
public:
    explicit Commands(const Device& device);
    ~Commands();

    VkCommandBuffer begin();
    // A swapchain's image is waited for before any copy, and signalled once all is done.
    void submit(VkSemaphore wait_for = VK_NULL_HANDLE, VkSemaphore signal = VK_NULL_HANDLE);
    void wait();

private:
    const Device& device_;
    Owned<VkCommandPool> pool_;
    Owned<VkFence> fence_;
    VkCommandBuffer buffer_ = VK_NULL_HANDLE;
    bool pending_ = false;
};

// Records, submits and waits. What the commands wrote is then visible to the host and the device.
void submit_now(const Device& device, const std::function<void(VkCommandBuffer)>& record);

// One way of using a resource. Buffers ignore the layout.
struct Use {
    VkPipelineStageFlags2 stages = VK_PIPELINE_STAGE_2_NONE;
    VkAccessFlags2 access = VK_ACCESS_2_NONE;
    VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
};

inline constexpr VkPipelineStageFlags2 kShadingStages =
    VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT | VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
inline constexpr VkPipelineStageFlags2 kDepthTestStages =
    VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT;

inline constexpr Use kCopySource{VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_READ_BIT,
                                 VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
inline constexpr Use kCopyTarget{VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT,
                                 VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};
inline constexpr Use kSampled{kShadingStages, VK_ACCESS_2_SHADER_READ_BIT,
                              VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
inline constexpr Use kComputeUpdate{VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                                    VK_ACCESS_2_SHADER_READ_BIT | VK_ACCESS_2_SHADER_WRITE_BIT,
                                    VK_IMAGE_LAYOUT_GENERAL};
inline constexpr Use kComputeWrite{VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                                   VK_ACCESS_2_SHADER_WRITE_BIT, VK_IMAGE_LAYOUT_GENERAL};
inline constexpr Use kColorTarget{
    VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
    VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT,
    VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
inline constexpr Use kDepthTarget{
    kDepthTestStages,
    VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
    VK_IMAGE_LAYOUT_DEPTH_ATTACHMENT_OPTIMAL};
// Tested against, sampled, or both.
inline constexpr Use kDepthRead{
    kDepthTestStages | kShadingStages,
    VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_2_SHADER_READ_BIT,
    VK_IMAGE_LAYOUT_DEPTH_READ_ONLY_OPTIMAL};

// Orders two uses of every buffer, or of one image.
void barrier(VkCommandBuffer commands, const Use& before, const Use& after);
void barrier(VkCommandBuffer commands, VkImage image, const VkImageSubresourceRange& range,
             const Use& before, const Use& after);

// Times consecutive spans of one command buffer.
class Timestamps {
public:
    Timestamps(const Device& device, uint32_t spans);

    void start(VkCommandBuffer commands);
    void end_span(VkCommandBuffer commands);
    // Once the commands have finished. Zeros if the device has no timestamps.
    std::vector<double> milliseconds() const;

private:
    const Device& device_;
    Owned<VkQueryPool> pool_;
    uint32_t capacity_;
    uint32_t written_ = 0;
};

}  // namespace gnomon::gpu
