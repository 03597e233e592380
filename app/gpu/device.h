// The best Vulkan 1.3 device in the machine, with one graphics and compute queue.
#pragma once

#include "gnomon/light.h"
#include "gpu/instance.h"

namespace gnomon::gpu {

enum class Memory {
    Device,
    Stream,  // mapped; written by the CPU each frame and read by shaders
    Host,    // mapped; for uploading and reading back
};

// What a window system asks of a device that is to show pictures.
struct Presentation {
    std::span<const char* const> instance_extensions;
    bool (*supported)(VkInstance, VkPhysicalDevice, uint32_t queue_family) = nullptr;
};

// Demands only what Vulkan 1.3 does, and enables what else the library can use of the device.
class Device {
public:
    Device() : Device(Presentation{}) {}
    explicit Device(const Presentation& presentation);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    operator VkDevice() const { return device_; }
    const Instance& instance() const { return instance_; }
    VkPhysicalDevice physical() const { return physical_; }
    VkQueue queue() const { return queue_; }
    uint32_t queue_family() const { return queue_family_; }
    const char* name() const { return properties_.deviceName; }
    bool is_software() const { return properties_.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
    const VkPhysicalDeviceLimits& limits() const { return properties_.limits; }
    MethodSet methods() const { return methods_; }  // that it can run

    Owned<VkDeviceMemory> allocate(const VkMemoryRequirements& requirements, Memory memory) const;
    void wait_idle() const;

private:
    Instance instance_;
    VkPhysicalDevice physical_ = VK_NULL_HANDLE;
    VkPhysicalDeviceProperties properties_{};
    MethodSet methods_ = 0;
    uint32_t queue_family_ = 0;
    VkDevice device_ = VK_NULL_HANDLE;
    VkQueue queue_ = VK_NULL_HANDLE;
};

}  // namespace gnomon::gpu
