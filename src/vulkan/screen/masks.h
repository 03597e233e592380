// Masks: a light's visibility at each pixel of a camera, worked out once in compute.
#pragma once

#include "planner/back_end.h"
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
    // What a pipeline holds the code of. The rest folds away, which saves registers.
    struct Ability {
        MethodSet methods = 0;
        FilterSet filters = 0;
        bool soft = false;

        bool covers(const Ability& need) const;
    };
    struct Resolver {
        Ability ability;
        Pipeline pipeline;
    };
    struct Mask {
        uint32_t camera = 0;
        uint32_t light = 0;
        const Resolver* resolver = nullptr;
    };

    Status add_resolver(const Pipelines& pipelines, const Ability& ability);
    Status add_map_resolvers(const Pipelines& pipelines, MethodSet methods, FilterSet filters);
    Status grow(const ImageShape& wanted);

    Device& device_;
    const Screens& screens_;
    detail::List<Resolver> resolvers_;  // the least able first
    Image image_;
    std::array<Mask, kMaxMasks> masks_;  // by layer
    uint32_t count_ = 0;
};

}  // namespace gnomon::vulkan
