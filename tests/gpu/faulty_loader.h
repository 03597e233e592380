// A Vulkan loader that passes calls on, counts what they make, and fails the one that it is told
// to.
#pragma once

#include <functional>

#include <vulkan/vulkan_core.h>

namespace gnomon::test {

struct Faults {
    int calls = 0;  // so far, of the functions that create, allocate, bind or map
    int failing_call = -1;
    VkResult failure = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    int live_objects = 0;
    bool lost = false;    // those functions, and queries, all report a lost device
    bool busy = false;    // no query is ready
    bool hollow = false;  // shaders and pipelines are counted but not compiled, so nothing can draw
    uint32_t api_version = VK_API_VERSION_1_3;
    std::function<void(VkPhysicalDeviceFeatures&, VkPhysicalDeviceVulkan12Features&)> hide_features;
};

// Vulkan functions carry no context, so there is one for the process.
Faults& faults();

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL faulty_loader(VkInstance instance, const char* name);

}  // namespace gnomon::test
