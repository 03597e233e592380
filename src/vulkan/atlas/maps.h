// The atlas and its cache, and what each is being used for as commands are recorded.
#pragma once

#include "vulkan/pipelines.h"

namespace gnomon::vulkan {

class Maps {
public:
    explicit Maps(Device& device) : device_(device) {}

    Status create(const Pipelines& pipelines);
    // Makes the images, unless they are made.
    Status make_images(const Rect& size);
    // Gives new images a layout. Between phases both images are ready to sample.
    void record_first_use(VkCommandBuffer commands) const;
    void commit() { used_ = maps_[0].image.memory != nullptr; }

    // Each of these ends the rendering in progress unless it can go on with it.
    void render_to(VkCommandBuffer commands, Target target, const Rect& area);
    void sample_from(VkCommandBuffer commands, Target target);
    void copy_from_cache(VkCommandBuffer commands, std::span<const VkImageCopy> regions);
    void end_rendering(VkCommandBuffer commands);

    const Image& atlas() const { return maps_[0].image; }
    VkDescriptorSet source_set(Target target) const {
        return maps_[static_cast<size_t>(target)].set;
    }

private:
    struct Map {
        Image image;
        VkDescriptorSet set = VK_NULL_HANDLE;
        Access use = kSampled;
    };

    size_t count() const { return device_.options.planner.static_cache ? 2 : 1; }
    void change(VkCommandBuffer commands, Target target, const Access& use);

    Device& device_;
    std::array<Map, 2> maps_;  // by Target
    std::optional<Target> rendering_;
    bool used_ = false;  // by a committed frame
};

inline VkRect2D to_vulkan(const Rect& rect) {
    return {{static_cast<int32_t>(rect.x), static_cast<int32_t>(rect.y)},
            {rect.width, rect.height}};
}

}  // namespace gnomon::vulkan
