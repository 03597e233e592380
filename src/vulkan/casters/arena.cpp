#include "vulkan/casters/arena.h"

#include <algorithm>

namespace gnomon::vulkan {
namespace {

// Shaders address the arena by 32-bit byte offsets, which some drivers treat as signed.
constexpr size_t kMaxWords = size_t{1} << 29;
constexpr VkDeviceSize kLeastArena = 1 << 16;

}  // namespace

Result<Arena::Block> Arena::add(std::vector<uint32_t> words) {
    const auto gap = std::find_if(gaps_.begin(), gaps_.end(),
                                  [&](const auto& g) { return g.second >= words.size(); });
    if (gap == gaps_.end() && end_ + words.size() > kMaxWords) {
        return {.status = {Error::LimitExceeded,
                           "the back end holds at most 2 GiB of meshes and alpha maps"}};
    }
    const Block block{gap == gaps_.end() ? end_ : gap->first, static_cast<uint32_t>(words.size())};
    if (gap == gaps_.end()) {
        end_ += block.size;
    } else {
        if (gap->second > block.size) {
            gaps_[block.offset + block.size] = gap->second - block.size;
        }
        gaps_.erase(gap);
    }
    pending_[block.offset] = {std::move(words)};
    return {block};
}

void Arena::remove(Block block) {
    pending_.erase(block.offset);
    auto next = gaps_.lower_bound(block.offset);
    if (next != gaps_.end() && next->first == block.offset + block.size) {
        block.size += next->second;
        next = gaps_.erase(next);
    }
    if (next != gaps_.begin() && std::prev(next)->first + std::prev(next)->second == block.offset) {
        block = {std::prev(next)->first, std::prev(next)->second + block.size};
        gaps_.erase(std::prev(next));
    }
    if (block.offset + block.size == end_) {
        end_ = block.offset;
    } else {
        gaps_[block.offset] = block.size;
    }
}

Status Arena::prepare(Device& device, Uploads& uploads) {
    const VkDeviceSize needed = std::max(VkDeviceSize{end_} * sizeof(uint32_t), kLeastArena);
    if (needed > buffer_.size) {
        Buffer larger;
        GNOMON_TRY(device.create_buffer(std::max(needed, buffer_.size * 3 / 2) / 4 * 4,
                                        Residence::Gpu, larger));
        std::swap(buffer_, larger);
        if (outgrown_.memory) {
            device.retire(std::move(larger));
        } else {
            outgrown_ = std::move(larger);
        }
    }
    for (auto& [offset, pending] : pending_) {
        uploads.add(buffer_, VkDeviceSize{offset} * sizeof(uint32_t),
                    std::as_bytes(std::span(pending.words)));
        pending.recorded = true;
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
    std::erase_if(pending_, [](const auto& entry) { return entry.second.recorded; });
}

}  // namespace gnomon::vulkan
