// Descriptor sets whose bindings are numbered from 0 and seen by every shader stage in use.
#pragma once

#include "gpu/device.h"

namespace gnomon::gpu {

inline constexpr VkShaderStageFlags kShaderStages =
    VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT;

inline constexpr VkDescriptorType kUniformBuffer = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
inline constexpr VkDescriptorType kStorageBuffer = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
inline constexpr VkDescriptorType kTexture = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
inline constexpr VkDescriptorType kStorageImage = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;

// Write it as VkDescriptorBufferInfo{...} or VkDescriptorImageInfo{...}.
struct Descriptor {
    Descriptor(const VkDescriptorBufferInfo& info) : buffer(info) {}
    Descriptor(const VkDescriptorImageInfo& info) : image(info) {}

    VkDescriptorBufferInfo buffer{};
    VkDescriptorImageInfo image{};
};

inline Descriptor whole_buffer(VkBuffer buffer) {
    return VkDescriptorBufferInfo{buffer, 0, VK_WHOLE_SIZE};
}

// A layout, and a fixed number of sets of it.
class DescriptorSets {
public:
    DescriptorSets(const Device& device, std::vector<VkDescriptorType> bindings, size_t count);

    VkDescriptorSetLayout layout() const { return layout_; }
    VkDescriptorSet operator[](size_t set) const { return sets_[set]; }
    // One descriptor for each binding. The GPU must not be using the set.
    void write(size_t set, const std::vector<Descriptor>& descriptors) const;

private:
    VkDevice device_;
    std::vector<VkDescriptorType> bindings_;
    Owned<VkDescriptorSetLayout> layout_;
    Owned<VkDescriptorPool> pool_;
    std::vector<VkDescriptorSet> sets_;
};

}  // namespace gnomon::gpu
