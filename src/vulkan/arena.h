// One growing GPU buffer of 32-bit words that holds many blocks, such as every mesh and alpha map,
// so that one draw or dispatch can reach them all.
#pragma once

#include "base/range_allocator.h"
#include "vulkan/growing_buffer.h"
#include "vulkan/uploads.h"

namespace gnomon::vulkan {

class Arena {
public:
    using Block = detail::Range;  // in words
    using Words = detail::List<uint32_t>;

    // Replaces a block, which may be empty, by one that holds these words from the next committed
    // frame on. On failure the block is left empty.
    Status store(Words words, Block& block);
    // The same for a block that the owner or the GPU fills. One of that size already stays.
    Status resize(uint64_t size, Block& block);
    // Later uploads are ordered after earlier draws, so the space can be reused at once.
    void free(Block& block);

    Status prepare(Device& device, Uploads& uploads);
    // Goes before the uploads.
    void record_growth(const Device& device, VkCommandBuffer commands) const {
        buffer_.record_growth(device, commands);
    }
    void commit(Device& device);

    const Buffer& buffer() const { return buffer_.get(); }

private:
    // Shaders address the arena by 32-bit byte offsets, which some drivers treat as signed.
    detail::RangeAllocator ranges_{1U << 29};
    detail::Map<uint32_t, Words> unsent_;  // by offset
    GrowingBuffer buffer_;
};

}  // namespace gnomon::vulkan
