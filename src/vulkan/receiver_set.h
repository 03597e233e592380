// The descriptor set that gnomon/vulkan.glsl declares, and the receiver bytes in it.
#pragma once

#include "vulkan/pipelines.h"
#include "vulkan/uploads.h"

namespace gnomon::vulkan {

// What the other parts lend to it. Each that is null or not yet made gets a stand-in, since a
// host's shader may declare bindings of methods that are not in use.
struct ReceiverResources {
    const Image* atlas = nullptr;
    const Image* masks = nullptr;
    const Buffer* page_table = nullptr;
    const Image* pool = nullptr;
    const Buffer* words = nullptr;
};

class ReceiverSet {
public:
    ReceiverSet(Device& device, const Pipelines& pipelines)
        : device_(device), pipelines_(pipelines) {}

    Status create(size_t receiver_capacity);
    // Writes this frame's set.
    void prepare(const ReceiverResources& resources, std::span<const std::byte> rows,
                 Uploads& uploads);
    // Goes among the uploads.
    void record_reset(VkCommandBuffer commands) const;

    VkDeviceAddress rows() const { return rows_.address; }
    VkDescriptorSet current() const { return sets_[slot_]; }

private:
    Device& device_;
    const Pipelines& pipelines_;
    Buffer rows_;
    Buffer no_buffer_;
    std::array<Image, 3> no_images_;  // for the atlas, the masks and the pool
    PerFrame<VkDescriptorSet> sets_{};
    uint32_t slot_ = 0;  // of the latest update
};

}  // namespace gnomon::vulkan
