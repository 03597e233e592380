// A GPU buffer that keeps its contents as it grows, even if the frame that grew it is abandoned.
#pragma once

#include "vulkan/device.h"

namespace gnomon::vulkan {

class GrowingBuffer {
public:
    // Does nothing if it is that large already.
    Status grow(Device& device, VkDeviceSize size) {
        if (size <= buffer_.size) {
            return {};
        }
        Buffer other;
        GNOMON_TRY(device.create_buffer(size, Residence::Gpu, other, Account::Meshes));
        std::swap(buffer_, other);
        if (outgrown_.memory) {
            device.retire(std::move(other));
        } else {
            outgrown_ = std::move(other);
        }
        return {};
    }

    // Goes before the uploads.
    void record_growth(const Device& device, VkCommandBuffer commands) const {
        if (outgrown_.memory) {
            const VkBufferCopy all{0, 0, outgrown_.size};
            device.CmdCopyBuffer(commands, outgrown_.handle.get(), buffer_.handle.get(), 1, &all);
            device.barrier(commands, kTransfer, kEverything);
        }
    }

    void commit(Device& device) { device.retire(std::move(outgrown_)); }

    const Buffer& get() const { return buffer_; }

private:
    Buffer buffer_;
    Buffer outgrown_;  // holds the contents until a frame that copies them is committed
};

}  // namespace gnomon::vulkan
