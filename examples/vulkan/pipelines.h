// The renderer's three pipelines. They reach every buffer by its address.
#pragma once

#include <glm/mat4x4.hpp>

#include "vulkan/device.h"

namespace example::vulkan {

// As in constants.glsl.
struct Constants {
    glm::mat4 clip_from_world;
    VkDeviceAddress world;
    VkDeviceAddress vertices;
    VkDeviceAddress posed;
    uint32_t object;
    uint32_t camera;
    uint32_t vertex_count;
};

// Those that draw take the viewport, the scissor and the depth comparison as dynamic state.
struct Pipelines {
    VkPipelineLayout layout = VK_NULL_HANDLE;
    VkPipeline skin = VK_NULL_HANDLE;
    VkPipeline depth = VK_NULL_HANDLE;
    VkPipeline shade = VK_NULL_HANDLE;
};

Pipelines make_pipelines(Device& device, const std::vector<VkDescriptorSetLayout>& sets);

}  // namespace example::vulkan
