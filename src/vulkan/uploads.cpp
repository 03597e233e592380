#include "vulkan/uploads.h"

#include <algorithm>
#include <cstring>

namespace gnomon::vulkan {
namespace {

#include "vulkan/shaders/scatter_records.glsl"

constexpr uint32_t kScatterCode[] =
#include "scatter.spv.inc"
    ;

// An H200 takes 3 microseconds over each region of a copy, so one dispatch moves all smaller
// pieces.
constexpr size_t kLeastCopy = 256 << 10;
constexpr size_t kRunBytes = kRunWords * sizeof(uint32_t);

constexpr VkDeviceSize kLeastStaging = 1 << 16;
constexpr VkDeviceSize kMostIdleStaging = 8 << 20;
constexpr uint32_t kPatientFrames = 8;

}  // namespace

Status Uploads::create() {
    copies_.reserve(16);
    return pipelines_.make_compute(kScatterCode, scatter_);
}

void Uploads::clear() {
    pieces_.clear();
    bytes_ = 0;
    runs_ = 0;
}

void Uploads::add(const Buffer& to, VkDeviceSize offset, std::span<const std::byte> bytes) {
    if (!bytes.empty()) {
        pieces_.push_back({&to, offset, bytes});
        bytes_ += bytes.size();
        runs_ += bytes.size() < kLeastCopy ? groups_for(bytes.size(), kRunBytes) : 0;
    }
}

// A buffer that loading made large is not kept for the small frames that follow. One of middling
// size waits a while, in case such frames come often.
Status Uploads::fit_staging(VkDeviceSize bytes) {
    Buffer& staging = staging_[device_.slot()];
    const VkDeviceSize ample = bytes + std::min(bytes / 2 + kLeastStaging, kMostIdleStaging);
    uint32_t& idle = idle_frames_[device_.slot()];
    idle = staging.size > 8 * ample ? idle + 1 : 0;
    if (staging.size > bytes && idle <= (staging.size > kMostIdleStaging ? 0 : kPatientFrames)) {
        return {};
    }
    return device_.create_buffer(std::max(bytes, std::min(ample, device_.offer.max_buffer_bytes)),
                                 Residence::Upload, staging, account_);
}

Status Uploads::stage() {
    VkDeviceSize used = runs_ * sizeof(ScatterRun);
    GNOMON_TRY(fit_staging(used + bytes_));
    std::byte* const staging = staging_[device_.slot()].mapped;
    std::byte* next_run = staging;
    copies_.clear();
    for (const Piece& piece : pieces_) {
        const size_t size = piece.bytes.size();
        std::memcpy(staging + used, piece.bytes.data(), size);
        if (size >= kLeastCopy) {
            copies_.push_back({piece.to->handle.get(), {used, piece.offset, size}});
        }
        for (size_t done = 0; done < size && size < kLeastCopy; done += kRunBytes) {
            const ScatterRun run{
                piece.to->address + piece.offset + done,
                static_cast<uint32_t>((used + done) / sizeof(uint32_t)),
                static_cast<uint32_t>(std::min(size - done, kRunBytes) / sizeof(uint32_t))};
            std::memcpy(next_run, &run, sizeof(run));
            next_run += sizeof(run);
        }
        used += size;
    }
    return {};
}

void Uploads::record(VkCommandBuffer commands) const {
    const Buffer& staging = staging_[device_.slot()];
    for (const Copy& copy : copies_) {
        device_.CmdCopyBuffer(commands, staging.handle.get(), copy.to, 1, &copy.region);
    }
    if (runs_ > 0) {
        pipelines_.push(commands, ScatterConstants{staging.address, staging.address, runs_});
        pipelines_.dispatch_rows(commands, scatter_, groups_for(runs_, kRunsInGroup));
    }
}

}  // namespace gnomon::vulkan
