// Every pipeline and layout of the back end, made once.
#pragma once

#include "vulkan/device.h"

namespace gnomon::vulkan {

constexpr VkShaderStageFlags kConstantStages =
    VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT;

// The mask pass has a pipeline for each filter, and one more for PCF with a soft light.
constexpr size_t kSoftResolve = static_cast<size_t>(Filter::Esm) + 1;

// Where a light's shadow is: bits, since it may be in both.
constexpr size_t kInAtlas = 1;
constexpr size_t kInPages = 2;

enum class PageKernel : uint8_t {
    Ask,
    Invalidate,
    Coarse,
    Pose,
    Refit,
    Budget,
    Keep,
    Assign,
    Bin,
    Sift,
    Raster,
    RasterCut
};

struct Pipelines {
    Status create(const Device& device);

    // Makes a set that lives as long as these do.
    Status allocate_set(const Device& device, const Owned<VkDescriptorSetLayout>& layout,
                        VkDescriptorSet& set) const;

    VkPipeline page(PageKernel kernel) const {
        return page_kernels[static_cast<size_t>(kernel)].get();
    }

    Owned<VkSampler> sampler;
    Owned<VkDescriptorSetLayout> receiver_layout;  // receiver bytes, atlas, masks, page table, pool
    Owned<VkDescriptorSetLayout> source_layout;    // a depth image to read, masks to write
    Owned<VkDescriptorSetLayout> page_layout;      // a PageFrame, the pool to write
    Owned<VkDescriptorPool> pool;
    Owned<VkPipelineLayout> draw_layout;    // a source set
    Owned<VkPipelineLayout> screen_layout;  // a receiver set, a source set and a page set

    Owned<VkPipeline> scatter;
    Owned<VkPipeline> cull;
    Owned<VkPipeline> opaque;
    Owned<VkPipeline> alpha_cut;
    Owned<VkPipeline> blur;
    Owned<VkPipeline> mark;
    // By where the light is, then by filter. Those that no light could need are not made.
    std::array<std::array<Owned<VkPipeline>, kSoftResolve + 1>, 4> resolve;
    std::array<Owned<VkPipeline>, static_cast<size_t>(PageKernel::RasterCut) + 1> page_kernels;
    Owned<VkPipeline>
        page_raster;  // instead of the last three kernels, for the hardware rasteriser
};

void write_buffer(const Device& device, VkDescriptorSet set, uint32_t binding,
                  VkDescriptorType type, const Buffer& buffer);
void write_image(const Device& device, VkDescriptorSet set, uint32_t binding, VkDescriptorType type,
                 VkImageView view, VkImageLayout layout);

}  // namespace gnomon::vulkan
