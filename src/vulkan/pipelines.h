// Every pipeline and layout of the back end, made once.
#pragma once

#include "vulkan/device.h"

namespace gnomon::vulkan {

constexpr VkShaderStageFlags kConstantStages =
    VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT;

// The mask pass has a pipeline for each filter, and one more for PCF with a soft light.
constexpr size_t kSoftResolve = static_cast<size_t>(Filter::Esm) + 1;

struct Pipelines {
    Status create(const Device& device);

    // Makes a set that lives as long as these do.
    Status allocate_set(const Device& device, const Owned<VkDescriptorSetLayout>& layout,
                        VkDescriptorSet& set) const;

    Owned<VkSampler> sampler;
    Owned<VkDescriptorSetLayout> receiver_layout;  // receiver bytes, atlas, masks
    Owned<VkDescriptorSetLayout> source_layout;    // a depth image to read, masks to write
    Owned<VkDescriptorPool> pool;
    Owned<VkPipelineLayout> draw_layout;    // a source set
    Owned<VkPipelineLayout> screen_layout;  // a receiver set, then a source set

    Owned<VkPipeline> cull;
    Owned<VkPipeline> opaque;
    Owned<VkPipeline> alpha_cut;
    Owned<VkPipeline> blur;
    Owned<VkPipeline> mark;
    std::array<Owned<VkPipeline>, kSoftResolve + 1> resolve;
};

void write_image(const Device& device, VkDescriptorSet set, uint32_t binding, VkDescriptorType type,
                 VkImageView view, VkImageLayout layout);

}  // namespace gnomon::vulkan
