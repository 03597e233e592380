// The Vulkan instance, with validation if the environment has GNOMON_VALIDATE=1.
#pragma once

#include <string>
#include <vector>

#include "gpu/owned.h"

namespace gnomon::gpu {

class Instance {
public:
    Instance();
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    operator VkInstance() const { return instance_; }
    // Synchronisation is validated too, and VK_EXT_debug_utils is enabled.
    bool validating() const { return messenger_ != VK_NULL_HANDLE; }

private:
    VkInstance instance_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

// What validation has said since the last call. It spans the process, so that leaks reported as a
// device is destroyed can still be read. Each message also goes to stderr.
std::vector<std::string> take_validation_messages();

}  // namespace gnomon::gpu
