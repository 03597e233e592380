// Which phases each frame recorded, and how long the GPU took over them.
#pragma once

#include "vulkan/device.h"

namespace gnomon::vulkan {

class PhaseTimer {
public:
    static constexpr uint32_t kPhases = 4;
    using Times = std::array<float, kPhases>;  // milliseconds, by Phase

    explicit PhaseTimer(const Device& device) : device_(device) {}

    Status create();

    void begin_frame(VkCommandBuffer commands);
    void begin(VkCommandBuffer commands, Phase phase);
    void end(VkCommandBuffer commands, Phase phase) const;

    bool recorded(Phase phase, uint32_t slot) const {
        return recorded_[slot][static_cast<size_t>(phase)];
    }
    // OutOfOrder if the slot's frame has not finished.
    Result<Times> read(uint32_t slot) const;

private:
    void stamp(VkCommandBuffer commands, Phase phase, uint32_t end) const;

    const Device& device_;
    Owned<VkQueryPool> timestamps_;  // none if the device has none
    PerFrame<std::array<bool, kPhases>> recorded_{};
};

}  // namespace gnomon::vulkan
