// The Vulkan instance, with validation if the environment has GNOMON_VALIDATE=1.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "gpu/owned.h"

namespace gnomon::gpu {

class Instance {
public:
    explicit Instance(std::span<const char* const> extensions);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    operator VkInstance() const { return instance_; }
    // Synchronisation is validated too.
    bool validating() const { return messenger_ != VK_NULL_HANDLE; }
    // VK_EXT_debug_utils is enabled wherever it is offered, for tools such as RenderDoc.
    bool labelling() const { return begin_label_ != nullptr; }
    void begin_label(VkCommandBuffer commands, const char* name) const;
    void end_label(VkCommandBuffer commands) const;

private:
    VkInstance instance_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
    PFN_vkCmdBeginDebugUtilsLabelEXT begin_label_ = nullptr;
    PFN_vkCmdEndDebugUtilsLabelEXT end_label_ = nullptr;
};

// What validation has said since the last call. It spans the process, so that leaks reported as a
// device is destroyed can still be read. Each message also goes to stderr.
std::vector<std::string> take_validation_messages();

}  // namespace gnomon::gpu
