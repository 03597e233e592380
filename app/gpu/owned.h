// Ownership of one Vulkan object, and errors as exceptions.
#pragma once

#include <utility>

#include <vulkan/vulkan_core.h>

namespace gnomon::gpu {

// Throws std::runtime_error, naming `action` ("create an image"), unless the call succeeded.
void check(VkResult result, const char* action);

template <class T>
class Owned {
public:
    using Destroy = void(VKAPI_PTR*)(VkDevice, T, const VkAllocationCallbacks*);

    Owned() = default;
    // Owned(device, vkCreateFence, vkDestroyFence, info, "create a fence")
    template <class Create, class Info>
    Owned(VkDevice device, Create create, Destroy destroy, const Info& info, const char* action)
        : device_(device), destroy_(destroy) {
        check(create(device, &info, nullptr, &handle_), action);
    }
    Owned(Owned&& other) noexcept { swap(other); }
    Owned& operator=(Owned&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Owned() {
        if (handle_ != VK_NULL_HANDLE) destroy_(device_, handle_, nullptr);
    }

    operator T() const { return handle_; }

private:
    void swap(Owned& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(destroy_, other.destroy_);
        std::swap(handle_, other.handle_);
    }

    VkDevice device_ = VK_NULL_HANDLE;
    Destroy destroy_ = nullptr;
    T handle_ = VK_NULL_HANDLE;
};

}  // namespace gnomon::gpu
