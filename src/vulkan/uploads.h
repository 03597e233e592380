// A frame's copies from the CPU to the GPU. They are gathered first and recorded together, so that
// a failure on the way leaves the command buffer untouched.
#pragma once

#include "vulkan/device.h"

namespace gnomon::vulkan {

class Uploads {
public:
    explicit Uploads(Account account) : account_(account) {}

    Account account() const { return account_; }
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

    detail::List<Piece> pieces_;
    detail::List<VkBufferCopy> copies_;
    PerFrame<Buffer> staging_;
    PerFrame<uint32_t> idle_frames_{};  // in a row, that used little of it
    Account account_;
};

}  // namespace gnomon::vulkan
