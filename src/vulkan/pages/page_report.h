// What paging did, read back some frames late for the statistics. No picture waits for it.
#pragma once

#include "planner/engine.h"
#include "vulkan/device.h"
#include "vulkan/pages/page_records.h"

namespace gnomon::vulkan {

class PageReport {
public:
    explicit PageReport(Device& device) : device_(device) {}

    Status create(uint32_t page_count);
    void begin_frame(const detail::Engine& engine, std::span<const uint32_t> seen);
    // `tally` starts with a Tally. Goes after the pages are drawn.
    void record(VkCommandBuffer commands, const Buffer& tally, const Buffer& outcomes);
    // Takes in every committed frame before this one.
    void collect(uint64_t frames_finished, detail::Engine& engine);

    // The most that any frame has wanted.
    uint32_t batches() const { return batches_; }

private:
    struct Slot {
        std::vector<LightId> seen;
        bool recorded = false;
    };

    void read(uint32_t slot, detail::Engine& engine);

    Device& device_;
    Buffer readback_;  // for each slot, a Tally and then each light's Outcome
    VkDeviceSize stride_ = 0;
    std::array<Slot, 8> slots_;
    uint64_t collected_ = 0;
    uint32_t page_count_ = 0;
    uint32_t batches_ = 0;
};

}  // namespace gnomon::vulkan
