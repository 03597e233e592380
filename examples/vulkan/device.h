// A Vulkan 1.3 device with no window, and short ways to make things on it. It owns what it makes.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <gnomon/vulkan.h>  // SHADOWS

#include "vulkan/heap.h"

namespace example::vulkan {

inline constexpr uint32_t kFramesInFlight = 2;
inline constexpr VkFormat kColourFormat = VK_FORMAT_R8G8B8A8_UNORM;
inline constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;

void check(VkResult result);

// Mapped, and usable for anything that this renderer does.
struct Buffer {
    VkBuffer handle = VK_NULL_HANDLE;
    VkDeviceAddress address = 0;
    void* mapped = nullptr;
};

struct Image {
    VkImage handle = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    VkImageAspectFlags aspect = 0;
    VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
};

// Undoes what was done, last first.
class Cleanup : public std::vector<std::function<void()>> {
public:
    ~Cleanup() {
        for (; !empty(); pop_back()) back()();
    }
};

class Device {
public:
    Device();
    Device(const Device&) = delete;

    Buffer make_buffer(size_t size, const void* data = nullptr);
    Image make_image(VkFormat format, VkExtent2D size);

    template <class Handle, class Info>
    Handle make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
        Handle made{};
        check(create(handle, &info, nullptr, &made));
        return own(made, destroy);
    }

    template <class Handle>
    Handle own(Handle made, void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) {
        cleanup_.emplace_back([=, this] { destroy(handle, made, nullptr); });
        return made;
    }

    // Waits for the frame that is kFramesInFlight back, whose slot this one takes.
    VkCommandBuffer begin_frame();
    void submit();
    uint32_t slot() const { return frame_ % kFramesInFlight; }

    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical = VK_NULL_HANDLE;
    VkDevice handle = VK_NULL_HANDLE;
    std::optional<Heap> heap;

private:
    void open();

    uint32_t family_ = 0;
    VkQueue queue_ = VK_NULL_HANDLE;
    VkCommandBuffer commands_[kFramesInFlight]{};
    VkFence fences_[kFramesInFlight]{};
    uint32_t frame_ = 0;
    Cleanup cleanup_;
};

// Everything before happens before everything after. An engine's render graph would ask for less.
void barrier(VkCommandBuffer commands);
void transition(VkCommandBuffer commands, Image& image, VkImageLayout layout);

}  // namespace example::vulkan
