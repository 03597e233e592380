#include "vulkan/casters/arena.h"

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
                "shadow maps draw from at most 2 GiB of meshes and alpha maps; remove some"};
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
    constexpr VkDeviceSize kLeastBytes = 1 << 16;
    const VkDeviceSize needed = std::max(ranges_.end() * VkDeviceSize{4}, kLeastBytes);
    if (needed > buffer_.size) {
        Buffer larger;
        GNOMON_TRY(device.create_buffer(
            std::max(needed, std::min(buffer_.size * 3 / 2, device.offer.max_buffer_bytes)) / 4 * 4,
            Residence::Gpu, larger, Account::Meshes));
        std::swap(buffer_, larger);
        if (outgrown_.memory) {
            device.retire(std::move(larger));
        } else {
            outgrown_ = std::move(larger);
        }
    }
    for (const auto& [offset, words] : unsent_) {
        uploads.add(buffer_, offset * VkDeviceSize{4}, std::as_bytes(std::span(words)));
    }
    return {};
}

void Arena::record_growth(const Device& device, VkCommandBuffer commands) const {
    if (outgrown_.memory) {
        const VkBufferCopy all{0, 0, outgrown_.size};
        device.CmdCopyBuffer(commands, outgrown_.handle.get(), buffer_.handle.get(), 1, &all);
        device.barrier(commands, kTransfer, kTransfer);
    }
}

void Arena::commit(Device& device) {
    device.retire(std::move(outgrown_));
    unsent_.clear();
}

}  // namespace gnomon::vulkan
