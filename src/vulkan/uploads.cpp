#include "vulkan/uploads.h"

#include <algorithm>
#include <cstring>

namespace gnomon::vulkan {
namespace {

constexpr VkDeviceSize kLeastStaging = 1 << 16;
constexpr VkDeviceSize kMostIdleStaging = 8 << 20;
constexpr uint32_t kPatientFrames = 8;

}  // namespace

void Uploads::add(const Buffer& to, VkDeviceSize offset, std::span<const std::byte> bytes) {
    if (!bytes.empty()) {
        pieces_.push_back({to.handle.get(), offset, bytes});
    }
}

Status Uploads::stage(Device& device) {
    VkDeviceSize total = 0;
    for (const Piece& piece : pieces_) {
        total += piece.bytes.size();
    }
    // A buffer that loading made large is not kept for the small frames that follow. One of middling
    // size waits a while, in case such frames come often.
    Buffer& staging = staging_[device.slot()];
    const VkDeviceSize ample = total + std::min(total / 2 + kLeastStaging, kMostIdleStaging);
    uint32_t& idle = idle_frames_[device.slot()];
    idle = staging.size > 8 * ample ? idle + 1 : 0;
    if (staging.size <= total || idle > (staging.size > kMostIdleStaging ? 0 : kPatientFrames)) {
        GNOMON_TRY(device.create_buffer(ample, Residence::Upload, staging, account_));
    }
    copies_.clear();
    VkDeviceSize used = 0;
    for (const Piece& piece : pieces_) {
        std::memcpy(staging.mapped + used, piece.bytes.data(), piece.bytes.size());
        copies_.push_back({used, piece.offset, piece.bytes.size()});
        used += piece.bytes.size();
    }
    return {};
}

void Uploads::record(const Device& device, VkCommandBuffer commands) {
    for (size_t first = 0, end = 0; first < pieces_.size(); first = end) {
        while (end < pieces_.size() && pieces_[end].to == pieces_[first].to) {
            ++end;
        }
        device.CmdCopyBuffer(commands, staging_[device.slot()].handle.get(), pieces_[first].to,
                             static_cast<uint32_t>(end - first), &copies_[first]);
    }
}

}  // namespace gnomon::vulkan
