// One growing GPU buffer of 32-bit words that holds every mesh and alpha map, so that one indirect
// draw can reach them all.
#pragma once

#include <map>

#include "vulkan/uploads.h"

namespace gnomon::vulkan {

class Arena {
public:
    struct Block {
        uint32_t offset = 0;  // in words
        uint32_t size = 0;
    };

    // The words reach the GPU with the next committed frame.
    Result<Block> add(std::vector<uint32_t> words);
    // Later uploads are ordered after earlier draws, so the space can be reused at once.
    void remove(Block block);

    Status prepare(Device& device, Uploads& uploads);
    // Goes before the uploads.
    void record_growth(const Device& device, VkCommandBuffer commands) const;
    void commit(Device& device);

    const Buffer& buffer() const { return buffer_; }

private:
    struct Pending {
        std::vector<uint32_t> words;
        bool recorded = false;
    };

    std::map<uint32_t, uint32_t> gaps_;    // offset to size
    std::map<uint32_t, Pending> pending_;  // by offset
    uint32_t end_ = 0;
    Buffer buffer_;
    Buffer outgrown_;  // holds the contents until a frame that copies them is committed
};

}  // namespace gnomon::vulkan
