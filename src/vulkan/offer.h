// What a physical device can do, of all that the back end might ask of it.
#pragma once

#include "gnomon/vulkan.h"

namespace gnomon::vulkan {

struct Offer {
    VkPhysicalDeviceLimits limits{};
    VkPhysicalDeviceMemoryProperties memory{};
    VkDeviceSize max_buffer_bytes = 0;  // in one buffer, and in one allocation
    uint32_t timestamp_bits = 0;        // on every graphics queue; 0 if one has none
    bool is_cpu = false;
    bool is_integrated = false;
    bool subgroups = false;    // ballot and arithmetic
    bool color_masks = false;  // compute can write R8G8B8A8_UNORM, without naming the format
    bool grey_masks = false;   // and R8_UNORM
    // Each names what the device lacks for it. Pages and rays need only Vulkan 1.3.
    Status atlas;
    Status hardware_rasteriser;

    // The largest group of up to `wanted` threads, a power of two.
    uint32_t threads(uint32_t wanted) const;
};

// Unsupported below Vulkan 1.3.
Result<Offer> query_offer(VkInstance instance, VkPhysicalDevice device,
                          PFN_vkGetInstanceProcAddr loader);

constexpr Status kNeedsVulkan13{
    Error::Unsupported,
    "the back end needs Vulkan 1.3, in the device and in the instance's apiVersion"};

}  // namespace gnomon::vulkan
