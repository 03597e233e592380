#include "vulkan/arena.h"

#include <algorithm>

namespace gnomon::vulkan {

Status Arena::store(Words words, Block& block) {
    GNOMON_TRY(resize(words.size(), block));
    unsent_[block.offset] = std::move(words);
    return {};
}

Status Arena::resize(uint64_t size, Block& block) {
    if (size == block.size) {
        return {};
    }
    free(block);
    const std::optional<Block> found = size > 0 ? ranges_.allocate(size) : Block{};
    if (!found) {
        return {Error::LimitExceeded,
                "the back end holds at most 2 GiB of meshes and alpha maps; remove some"};
    }
    block = *found;
    return {};
}

void Arena::free(Block& block) {
    if (block.size > 0) {
        unsent_.erase(block.offset);
        ranges_.free(std::exchange(block, {}));
    }
}

Status Arena::prepare(Device& device, Uploads& uploads) {
    constexpr VkDeviceSize kLeastBytes = 1 << 18;
    const VkDeviceSize needed = std::max(ranges_.end() * VkDeviceSize{4}, kLeastBytes);
    if (needed > buffer().size) {
        const VkDeviceSize ample = std::min(buffer().size * 3 / 2, device.offer.max_buffer_bytes);
        GNOMON_TRY(buffer_.grow(device, std::max(needed, ample) / 4 * 4));
    }
    for (const auto& [offset, words] : unsent_) {
        uploads.add(buffer(), offset * VkDeviceSize{4}, std::as_bytes(std::span(words)));
    }
    return {};
}

void Arena::commit(Device& device) {
    buffer_.commit(device);
    unsent_.clear();
}

}  // namespace gnomon::vulkan
