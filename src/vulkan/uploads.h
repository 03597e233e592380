// A frame's copies from the CPU to the GPU. They are gathered first and recorded together, so that
// a failure on the way leaves the command buffer untouched.
#pragma once

#include "vulkan/device.h"

namespace gnomon::vulkan {

class Uploads {
public:
    void clear() { pieces_.clear(); }
    // `bytes` must stay as they are until `stage`.
    void add(const Buffer& to, VkDeviceSize offset, std::span<const std::byte> bytes);

    Status stage(Device& device);
    void record(const Device& device, VkCommandBuffer commands);

private:
    struct Piece {
        VkBuffer to;
        VkDeviceSize offset;
        std::span<const std::byte> bytes;
    };

    std::vector<Piece> pieces_;
    std::vector<VkBufferCopy> copies_;
    std::array<Buffer, 8> staging_;  // one for each frame in flight
};

}  // namespace gnomon::vulkan
