// The cameras' depth buffers, and how a compute pass runs over one.
#pragma once

#include "vulkan/receiver_set.h"

namespace gnomon::vulkan {

#include "vulkan/screen/shaders/screen_records.glsl"

// From (x, y) in pixels from the picture's centre and a stored depth to the camera's view space.
dmat4 view_from_pixel(const Camera& camera, const Conventions& conventions);

class Screens {
public:
    Screens(const Device& device, const Pipelines& pipelines, const ReceiverSet& receivers)
        : device_(device), pipelines_(pipelines), receivers_(receivers) {}

    Status create();
    static Status check(const Frame& frame, std::span<const CameraDepth> depths);
    // `masks` need not have been made.
    void prepare(const Frame& frame, std::span<const CameraDepth> depths, const Image& masks);

    // One for each camera that has a depth buffer.
    std::span<const ScreenConstants> all() const { return {screens_.data(), count_}; }
    const ScreenConstants& of(uint32_t camera) const;  // which must have one
    // Each group takes a tile of this many pixels.
    void dispatch(VkCommandBuffer commands, const Pipeline& pipeline,
                  const ScreenConstants& constants, VkExtent2D tile) const;

private:
    const Device& device_;
    const Pipelines& pipelines_;
    const ReceiverSet& receivers_;
    PerFrame<std::array<VkDescriptorSet, kMaxCameras>> sets_{};
    std::array<ScreenConstants, kMaxCameras> screens_{};
    size_t count_ = 0;
};

}  // namespace gnomon::vulkan
