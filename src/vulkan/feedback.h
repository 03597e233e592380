// What comes back from the GPU, some frames late and with no wait: visible depths, counts and
// times.
#pragma once

#include "vulkan/device.h"
#include "vulkan/records.h"

namespace gnomon::vulkan {

class Feedback {
public:
    explicit Feedback(Device& device) : device_(device) {}

    Status create();

    // Takes in every committed frame before this one.
    Status collect(uint64_t frames_finished);
    // Gives a camera that has no visible depths of its own the latest that were measured.
    void advise(Camera& camera, size_t index) const;

    void begin_frame(VkCommandBuffer commands, std::span<const Camera> cameras);
    // Goes among the uploads.
    void record_reset(VkCommandBuffer commands) const;
    void begin_phase(VkCommandBuffer commands, Phase phase);
    void end_phase(VkCommandBuffer commands, Phase phase) const;
    bool recorded(Phase phase) const {
        return slots_[device_.slot()].recorded[static_cast<size_t>(phase)];
    }

    VkDeviceAddress spans() const { return findings_.address + offsetof(Findings, spans); }
    VkDeviceAddress totals() const { return findings_.address + offsetof(Findings, casters); }
    const GpuStats& stats() const { return stats_; }

private:
    static constexpr uint32_t kPhases = 4;

    struct Slot {
        std::array<Camera, kMaxCameras> cameras;
        size_t camera_count = 0;
        std::array<bool, kPhases> recorded{};
    };
    struct Sighting {
        detail::dvec2 depths;
        detail::dvec3 position;
    };

    Status read(uint64_t frame);
    uint32_t query(uint32_t slot, Phase phase) const {
        return 2 * (slot * kPhases + static_cast<uint32_t>(phase));
    }

    Device& device_;
    Buffer findings_;
    Buffer readback_;  // Findings for each slot
    Owned<VkQueryPool> timestamps_;
    std::array<Slot, 8> slots_;
    std::array<std::optional<Sighting>, kMaxCameras> sightings_;
    std::array<uint64_t, kMaxCameras> last_cut_{};
    uint64_t collected_ = 0;
    GpuStats stats_;
};

}  // namespace gnomon::vulkan
