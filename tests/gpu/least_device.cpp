#include "gpu/least_device.h"

#include <gtest/gtest.h>

#include <map>
#include <string_view>

#include "gpu/group_needs.h"

namespace gnomon::test {
namespace {

// From the specification's table of required limits.
constexpr uint32_t kThreads = 128;
constexpr uint32_t kSharedBytes = 16384;
constexpr uint32_t kGroups = 65535;
constexpr uint32_t kImageSide = 4096;
constexpr int kAllocations = 4096;

template <class T>
T* chained(void* first, VkStructureType type) {
    auto* next = static_cast<VkBaseOutStructure*>(first);
    while (next != nullptr && next->sType != type) next = next->pNext;
    return reinterpret_cast<T*>(next);
}

VKAPI_ATTR void VKAPI_CALL GetPhysicalDeviceProperties(VkPhysicalDevice device,
                                                       VkPhysicalDeviceProperties* properties) {
    vkGetPhysicalDeviceProperties(device, properties);
    properties->deviceType = least_device().integrated ? VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU
                                                       : VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    VkPhysicalDeviceLimits& limits = properties->limits;
    limits.maxComputeWorkGroupInvocations = kThreads;
    limits.maxComputeWorkGroupSize[0] = limits.maxComputeWorkGroupSize[1] = kThreads;
    limits.maxComputeSharedMemorySize = kSharedBytes;
    std::fill_n(limits.maxComputeWorkGroupCount, 3, kGroups);
    limits.maxImageDimension2D = limits.maxFramebufferWidth = limits.maxFramebufferHeight =
        kImageSide;
    limits.maxStorageBufferRange = 1U << 27;
    limits.maxMemoryAllocationCount = kAllocations;
    limits.maxDrawIndirectCount = least_device().atlas ? 65535 : 1;
    limits.timestampComputeAndGraphics = VK_FALSE;
}

VKAPI_ATTR void VKAPI_CALL GetPhysicalDeviceProperties2(VkPhysicalDevice device,
                                                        VkPhysicalDeviceProperties2* properties) {
    vkGetPhysicalDeviceProperties2(device, properties);
    GetPhysicalDeviceProperties(device, &properties->properties);
    if (auto* v11 = chained<VkPhysicalDeviceVulkan11Properties>(
            properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES)) {
        v11->subgroupSupportedOperations = VK_SUBGROUP_FEATURE_BASIC_BIT;
        v11->maxMemoryAllocationSize = 1U << 30;
    }
    if (auto* v13 = chained<VkPhysicalDeviceVulkan13Properties>(
            properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES)) {
        v13->maxBufferSize = least_device().max_buffer_size;
    }
}

VKAPI_ATTR void VKAPI_CALL GetPhysicalDeviceFeatures2(VkPhysicalDevice device,
                                                      VkPhysicalDeviceFeatures2* features) {
    vkGetPhysicalDeviceFeatures2(device, features);
    const VkBool32 atlas = least_device().atlas ? VK_TRUE : VK_FALSE;
    features->features = {.multiDrawIndirect = atlas, .drawIndirectFirstInstance = atlas};
    if (auto* v12 = chained<VkPhysicalDeviceVulkan12Features>(
            features, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES)) {
        v12->drawIndirectCount = atlas;
    }
}

VKAPI_ATTR void VKAPI_CALL GetPhysicalDeviceFormatProperties2(VkPhysicalDevice device,
                                                              VkFormat format,
                                                              VkFormatProperties2* properties) {
    vkGetPhysicalDeviceFormatProperties2(device, format, properties);
    auto* newer = chained<VkFormatProperties3>(properties, VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_3);
    if (format == VK_FORMAT_R8_UNORM || (format == VK_FORMAT_D32_SFLOAT && !least_device().atlas)) {
        properties->formatProperties.optimalTilingFeatures = VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
        if (newer != nullptr) newer->optimalTilingFeatures = VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
    }
}

VKAPI_ATTR void VKAPI_CALL GetPhysicalDeviceQueueFamilyProperties(
    VkPhysicalDevice device, uint32_t* count, VkQueueFamilyProperties* families) {
    vkGetPhysicalDeviceQueueFamilyProperties(device, count, families);
    for (uint32_t i = 0; families != nullptr && i < *count; ++i) families[i].timestampValidBits = 0;
}

std::map<VkShaderModule, std::vector<uint32_t>>& modules() {
    static std::map<VkShaderModule, std::vector<uint32_t>> codes;
    return codes;
}

VKAPI_ATTR VkResult VKAPI_CALL CreateShaderModule(VkDevice device,
                                                  const VkShaderModuleCreateInfo* info,
                                                  const VkAllocationCallbacks* callbacks,
                                                  VkShaderModule* module) {
    const VkResult result = vkCreateShaderModule(device, info, callbacks, module);
    modules()[*module].assign(info->pCode, info->pCode + info->codeSize / sizeof(uint32_t));
    return result;
}

VKAPI_ATTR VkResult VKAPI_CALL CreateComputePipelines(VkDevice device, VkPipelineCache cache,
                                                      uint32_t count,
                                                      const VkComputePipelineCreateInfo* infos,
                                                      const VkAllocationCallbacks* callbacks,
                                                      VkPipeline* pipelines) {
    for (const VkComputePipelineCreateInfo& info : std::span(infos, count)) {
        const GroupNeeds needs =
            group_needs(modules().at(info.stage.module), info.stage.pSpecializationInfo);
        EXPECT_GT(needs.threads, 0U);
        EXPECT_LE(needs.threads, kThreads);
        EXPECT_LE(needs.shared_bytes, kSharedBytes);
        EXPECT_FALSE(needs.subgroups);
    }
    return vkCreateComputePipelines(device, cache, count, infos, callbacks, pipelines);
}

VKAPI_ATTR VkResult VKAPI_CALL CreateImage(VkDevice device, const VkImageCreateInfo* info,
                                           const VkAllocationCallbacks* callbacks, VkImage* image) {
    EXPECT_LE(std::max(info->extent.width, info->extent.height), kImageSide);
    EXPECT_NE(info->format, VK_FORMAT_R8_UNORM);
    EXPECT_TRUE(info->format != VK_FORMAT_D32_SFLOAT || least_device().atlas);
    return vkCreateImage(device, info, callbacks, image);
}

VKAPI_ATTR VkResult VKAPI_CALL CreateBuffer(VkDevice device, const VkBufferCreateInfo* info,
                                            const VkAllocationCallbacks* callbacks,
                                            VkBuffer* buffer) {
    EXPECT_LE(info->size, least_device().max_buffer_size);
    return vkCreateBuffer(device, info, callbacks, buffer);
}

VKAPI_ATTR VkResult VKAPI_CALL AllocateMemory(VkDevice device, const VkMemoryAllocateInfo* info,
                                              const VkAllocationCallbacks* callbacks,
                                              VkDeviceMemory* memory) {
    EXPECT_LE(++least_device().allocations, kAllocations);
    return vkAllocateMemory(device, info, callbacks, memory);
}

VKAPI_ATTR void VKAPI_CALL FreeMemory(VkDevice device, VkDeviceMemory memory,
                                      const VkAllocationCallbacks* callbacks) {
    --least_device().allocations;
    vkFreeMemory(device, memory, callbacks);
}

VKAPI_ATTR void VKAPI_CALL CmdDispatch(VkCommandBuffer commands, uint32_t x, uint32_t y,
                                       uint32_t z) {
    EXPECT_LE(std::max({x, y, z}), kGroups);
    vkCmdDispatch(commands, x, y, z);
}

VKAPI_ATTR void VKAPI_CALL CmdWriteTimestamp2(VkCommandBuffer /*commands*/,
                                              VkPipelineStageFlags2 /*stage*/, VkQueryPool /*pool*/,
                                              uint32_t /*query*/) {
    ADD_FAILURE() << "a timestamp, on a queue that has none";
}

VKAPI_ATTR void VKAPI_CALL CmdBeginRendering(VkCommandBuffer commands,
                                             const VkRenderingInfo* info) {
    EXPECT_TRUE(least_device().atlas) << "only the atlas needs a render pass";
    vkCmdBeginRendering(commands, info);
}

#define WRAPPED(name) \
    { "vk" #name, reinterpret_cast<PFN_vkVoidFunction>(PFN_vk##name{name}) }

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL GetDeviceProcAddr(VkDevice device, const char* name) {
    static const std::map<std::string_view, PFN_vkVoidFunction> wrappers{
        WRAPPED(CreateShaderModule), WRAPPED(CreateComputePipelines), WRAPPED(CreateImage),
        WRAPPED(CreateBuffer),       WRAPPED(AllocateMemory),         WRAPPED(FreeMemory),
        WRAPPED(CmdDispatch),        WRAPPED(CmdWriteTimestamp2),     WRAPPED(CmdBeginRendering)};
    const auto found = wrappers.find(name);
    return found != wrappers.end() ? found->second : vkGetDeviceProcAddr(device, name);
}

}  // namespace

LeastDevice& least_device() {
    static LeastDevice state;
    return state;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL least_loader(VkInstance instance, const char* name) {
    static const std::map<std::string_view, PFN_vkVoidFunction> wrappers{
        WRAPPED(GetDeviceProcAddr),
        WRAPPED(GetPhysicalDeviceProperties),
        WRAPPED(GetPhysicalDeviceProperties2),
        WRAPPED(GetPhysicalDeviceFeatures2),
        WRAPPED(GetPhysicalDeviceFormatProperties2),
        WRAPPED(GetPhysicalDeviceQueueFamilyProperties)};
    const auto found = wrappers.find(name);
    return found != wrappers.end() ? found->second : vkGetInstanceProcAddr(instance, name);
}

}  // namespace gnomon::test
