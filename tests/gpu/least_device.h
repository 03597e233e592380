// A Vulkan loader that makes the device report the least that Vulkan 1.3 allows, and fails the test
// if a call asks for more.
#pragma once

#include <vulkan/vulkan_core.h>

namespace gnomon::test {

struct LeastDevice {
    bool atlas = false;                       // it also has what the atlas needs
    VkDeviceSize max_buffer_size = 1U << 30;  // tests lower it, to reach it quickly
    bool integrated = false;
    int allocations = 0;  // live
};

// Vulkan functions carry no context, so there is one for the process.
LeastDevice& least_device();

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL least_loader(VkInstance instance, const char* name);

}  // namespace gnomon::test
