// Graphics and compute pipelines from embedded SPIR-V.
#pragma once

#include <span>

#include "gpu/descriptors.h"

namespace gnomon::gpu {

using Spirv = std::span<const uint32_t>;

// Push constants are seen by kShaderStages.
Owned<VkPipelineLayout> make_pipeline_layout(const Device& device,
                                             const std::vector<VkDescriptorSetLayout>& sets,
                                             uint32_t push_constant_bytes = 0);

// `constants` are the specialization constants, by id from 0.
Owned<VkPipeline> make_compute_pipeline(const Device& device, VkPipelineLayout layout, Spirv code,
                                        const std::vector<uint32_t>& constants = {});

// One vertex buffer binding: tightly packed attributes, whose locations follow the last stream's.
struct VertexStream {
    struct Attribute {
        VkFormat format;
        uint32_t bytes;
    };
    std::vector<Attribute> attributes;
    VkVertexInputRate rate = VK_VERTEX_INPUT_RATE_VERTEX;
};

// Reversed: the greater depth wins, and so does a tie. Ignore has a depth target, but no test.
enum class Depth { None, Ignore, Test, Write };

// Color and Over take premultiplied alpha; only Over adds to the target's coverage. Multiply
// scales the target's colour by the source's.
enum class Blend { None, Color, Over, Multiply };

// Triangle lists. The viewport, scissor, cull mode and front face are dynamic.
struct GraphicsOptions {
    VkPipelineLayout layout = VK_NULL_HANDLE;
    Spirv vertex;
    Spirv fragment;  // may be empty
    std::vector<uint32_t> constants;
    std::vector<VertexStream> streams;
    std::vector<VkFormat> colors;
    Depth depth = Depth::None;
    float slope_bias = 0.0F;
    Blend blend = Blend::None;
};

Owned<VkPipeline> make_graphics_pipeline(const Device& device, const GraphicsOptions& options);

inline void bind_set(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipelineLayout layout,
                     uint32_t index, VkDescriptorSet set) {
    vkCmdBindDescriptorSets(commands, point, layout, index, 1, &set, 0, nullptr);
}

template <class T>
void push_constants(VkCommandBuffer commands, VkPipelineLayout layout, const T& value) {
    vkCmdPushConstants(commands, layout, kShaderStages, 0, sizeof(T), &value);
}

constexpr uint32_t group_count(uint32_t items, uint32_t group_size) {
    return (items + group_size - 1) / group_size;
}

}  // namespace gnomon::gpu
