// A frame's copies from the CPU to the GPU. They are gathered first and recorded together, so that
// a failure on the way leaves the command buffer untouched.
#pragma once

#include "vulkan/pipelines.h"

namespace gnomon::vulkan {

// How uploads write their buffers.
constexpr Access kUploading{kTransfer.stages | kCompute.stages, kTransfer.access | kCompute.access};

class Uploads {
public:
    Uploads(Device& device, const Pipelines& pipelines, Account account)
        : device_(device), pipelines_(pipelines), account_(account) {}

    Status create();

    Account account() const { return account_; }
    void clear();
    // Whole words, which must stay as they are until `stage`. Pieces may not overlap.
    void add(const Buffer& to, VkDeviceSize offset, std::span<const std::byte> bytes);

    Status stage();
    void record(VkCommandBuffer commands) const;

private:
    struct Piece {
        const Buffer* to;
        VkDeviceSize offset;
        std::span<const std::byte> bytes;
    };
    struct Copy {
        VkBuffer to;
        VkBufferCopy region;
    };

    Status fit_staging(VkDeviceSize bytes);

    Device& device_;
    const Pipelines& pipelines_;
    Account account_;
    Pipeline scatter_;
    detail::List<Piece> pieces_;
    detail::List<Copy> copies_;
    VkDeviceSize bytes_ = 0;
    uint32_t runs_ = 0;
    PerFrame<Buffer> staging_;          // the runs, and then the pieces
    PerFrame<uint32_t> idle_frames_{};  // in a row, that used little of it
};

}  // namespace gnomon::vulkan
