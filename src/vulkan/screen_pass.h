// Everything that receivers read, and the passes over each camera's depth.
#pragma once

#include "planner/engine.h"
#include "vulkan/atlas/maps.h"
#include "vulkan/pages/page_pool.h"
#include "vulkan/uploads.h"

namespace gnomon::vulkan {

// From (x, y) in pixels from the picture's centre and a stored depth to the camera's view space.
detail::dmat4 view_from_pixel(const Camera& camera, const Conventions& conventions);

class ScreenPass {
public:
    ScreenPass(Device& device, const Pipelines& pipelines)
        : device_(device), pipelines_(pipelines) {}

    Status create(const Maps& maps, const PagePool& pool, size_t receiver_capacity);
    static Status check(const detail::Engine& engine, const Frame& frame,
                        std::span<const CameraDepth> depths);
    Status prepare(detail::Engine& engine, const Frame& frame, std::span<const CameraDepth> depths,
                   Uploads& uploads);

    void record_reset(VkCommandBuffer commands) const;
    // Writes a Findings::DepthSpan for each camera, from `spans` on.
    void record_mark(VkCommandBuffer commands, VkDeviceAddress spans) const;
    // The page set must be bound.
    void record_ask(VkCommandBuffer commands) const;
    void record_resolve(VkCommandBuffer commands) const;

    bool has_masks() const { return mask_count_ > 0; }
    VkDeviceAddress rows() const { return receiver_bytes_.address; }
    VkDescriptorSet receiver_set() const { return current_->receiver; }

private:
    struct Sets {
        VkDescriptorSet receiver = VK_NULL_HANDLE;
        std::array<VkDescriptorSet, kMaxCameras> cameras{};
    };
    struct Mask {
        uint32_t camera = 0;
        uint32_t light = 0;
        VkPipeline pipeline = VK_NULL_HANDLE;
    };

    Status grow_masks(const VkExtent3D& wanted);
    void dispatch(VkCommandBuffer commands, VkPipeline pipeline, const ScreenConstants& constants,
                  uint32_t group_pixels) const;

    Device& device_;
    const Pipelines& pipelines_;
    Buffer receiver_bytes_;
    Image mask_image_;
    std::array<Sets, 8> sets_;  // one for each frame in flight
    const Sets* current_ = sets_.data();

    std::array<std::optional<ScreenConstants>, kMaxCameras> cameras_;  // those that have depth
    std::array<Mask, kMaxMasks> masks_;
    uint32_t mask_count_ = 0;
};

}  // namespace gnomon::vulkan
