// The ring through which the GPU's findings come back, frames_in_flight frames late and with no
// wait. Each frame has a slot, in which each pass that reports has a section.
#pragma once

#include <cstring>
#include "vulkan/device.h"

namespace gnomon::vulkan {

class Readback {
public:
    using Section = VkDeviceSize;  // its offset in a slot

    explicit Readback(Device& device) : device_(device) {}

    // Every section is added before `create`.
    Section add_section(VkDeviceSize bytes) { return std::exchange(stride_, stride_ + bytes); }
    Status create();

    // Copies the start of what compute shaders wrote to this frame's slot, at the end of the phase.
    void send(const Buffer& from, VkDeviceSize bytes, Section to);
    void end_phase(VkCommandBuffer commands);

    // Item `index` of a section. The slot's frame must have finished.
    template <class T>
    T read(uint32_t slot, Section section, size_t index = 0) const {
        T item;
        std::memcpy(&item, ring_.mapped + stride_ * slot + section + sizeof(T) * index, sizeof(T));
        return item;
    }

private:
    struct Copy {
        VkBuffer from;
        VkBufferCopy region;
    };

    Device& device_;
    Buffer ring_;
    VkDeviceSize stride_ = 0;
    detail::List<Copy> copies_;
};

}  // namespace gnomon::vulkan
