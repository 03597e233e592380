#include "gpu/device.h"

#include <array>
#include <optional>
#include <stdexcept>

namespace gnomon::gpu {
namespace {

// The feature structures, chained.
struct Features {
    VkPhysicalDeviceVulkan13Features v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                         &v13};
    VkPhysicalDeviceFeatures2 head{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &v12};

    std::array<VkBool32*, 6> needed() {
        return {&head.features.multiDrawIndirect,
                &head.features.drawIndirectFirstInstance,
                &v12.drawIndirectCount,
                &v12.bufferDeviceAddress,
                &v13.dynamicRendering,
                &v13.synchronization2};
    }
};

std::optional<uint32_t> find_queue_family(VkPhysicalDevice physical) {
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families.data());
    constexpr VkQueueFlags kNeeded = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (uint32_t i = 0; i < count; ++i) {
        if ((families[i].queueFlags & kNeeded) == kNeeded) return i;
    }
    return std::nullopt;
}

// Higher is better; 0 is unusable.
int rank(VkPhysicalDevice physical) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_3) return 0;
    Features features;
    vkGetPhysicalDeviceFeatures2(physical, &features.head);
    for (const VkBool32* present : features.needed()) {
        if (*present == VK_FALSE) return 0;
    }
    switch (properties.deviceType) {
        case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
            return 3;
        case VK_PHYSICAL_DEVICE_TYPE_CPU:
            return 1;
        default:
            return 2;
    }
}

}  // namespace

Device::Device() {
    uint32_t count = 0;
    if (vkEnumeratePhysicalDevices(instance_, &count, nullptr) != VK_SUCCESS) count = 0;
    std::vector<VkPhysicalDevice> candidates(count);
    if (count > 0)
        check(vkEnumeratePhysicalDevices(instance_, &count, candidates.data()), "list GPUs");
    int best = 0;
    for (VkPhysicalDevice candidate : candidates) {
        const std::optional<uint32_t> family = find_queue_family(candidate);
        if (!family || rank(candidate) <= best) continue;
        best = rank(candidate);
        physical_ = candidate;
        queue_family_ = *family;
    }
    if (best == 0) {
        throw std::runtime_error(
            "no usable Vulkan device: none has Vulkan 1.3 with indirect count draws");
    }
    vkGetPhysicalDeviceProperties(physical_, &properties_);

    Features features;
    for (VkBool32* feature : features.needed()) *feature = VK_TRUE;
    const float priority = 1.0F;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = queue_family_,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features.head,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue};
    check(vkCreateDevice(physical_, &info, nullptr, &device_), "open the Vulkan device");
    vkGetDeviceQueue(device_, queue_family_, 0, &queue_);
}

Device::~Device() {
    vkDestroyDevice(device_, nullptr);
}

Owned<VkDeviceMemory> Device::allocate(const VkMemoryRequirements& requirements,
                                       Memory memory) const {
    constexpr VkMemoryPropertyFlags kMapped =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const VkMemoryPropertyFlags needed = memory == Memory::Device ? 0 : kMapped;
    const VkMemoryPropertyFlags liked = memory == Memory::Host
                                            ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT
                                            : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    VkPhysicalDeviceMemoryProperties types;
    vkGetPhysicalDeviceMemoryProperties(physical_, &types);

    const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                          .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    for (const VkMemoryPropertyFlags wanted : {needed | liked, needed}) {
        for (uint32_t type = 0; type < types.memoryTypeCount; ++type) {
            if ((requirements.memoryTypeBits >> type & 1U) == 0) continue;
            if ((types.memoryTypes[type].propertyFlags & wanted) != wanted) continue;
            const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags,
                                            requirements.size, type};
            return {device_, vkAllocateMemory, vkFreeMemory, info, "allocate memory"};
        }
    }
    throw std::runtime_error("the Vulkan device has no suitable kind of memory");
}

void Device::wait_idle() const {
    check(vkDeviceWaitIdle(device_), "wait for the GPU");
}

}  // namespace gnomon::gpu
