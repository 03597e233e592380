// Masks: a light's visibility at each pixel of a camera, worked out once in compute.
#pragma once

#include "planner/back_end.h"
#include "vulkan/screen/resolvers.h"
#include "vulkan/screen/screens.h"

namespace gnomon::vulkan {

class Masks {
public:
    Masks(Device& device, const Screens& screens) : device_(device), screens_(screens) {}

    Status create(const Pipelines& pipelines);
    Status check(const detail::PlannerLink& link, std::span<const CameraDepth> depths) const;
    // Tells receivers, through the planner's rows, which lights to read from a mask.
    Status prepare(detail::PlannerLink& link, const Frame& frame,
                   std::span<const CameraDepth> depths);

    // Goes among the uploads.
    void record_reset(VkCommandBuffer commands) const;
    void record_resolve(VkCommandBuffer commands) const;

    bool any() const { return count_ > 0; }
    const Image& image() const { return image_; }

private:
    struct Mask {
        uint32_t camera = 0;
        uint32_t light = 0;
        const Pipeline* resolver = nullptr;
        bool halved = false;
    };

    Status grow(const ImageShape& wanted);
    ScreenConstants constants_for(uint32_t layer) const;

    Device& device_;
    const Screens& screens_;
    Resolvers resolvers_;
    Pipeline upsample_;
    Image image_;
    std::array<Mask, kMaxMasks> masks_;  // by layer
    uint32_t count_ = 0;
};

}  // namespace gnomon::vulkan
