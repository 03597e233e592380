// What paging did, read back some frames late for the statistics. No picture waits for it.
#pragma once

#include "planner/back_end.h"
#include "vulkan/pages/page_records.h"
#include "vulkan/readback.h"

namespace gnomon::vulkan {

class PageReport {
public:
    PageReport(const Device& device, Readback& readback, uint32_t page_count);

    void begin_frame(const detail::PlannerLink& link, std::span<const uint32_t> seen);
    // After the pages are drawn.
    void send(const Buffer& tally, const Buffer& outcomes);
    // Takes in a finished frame.
    void read(uint32_t slot, detail::PlannerLink& link);

    // Of each kind: what recent frames have wanted.
    uvec2 batches() const { return batches_; }

private:
    struct Slot {
        detail::List<LightId> seen;
        bool recorded = false;
    };

    const Device& device_;
    Readback& readback_;
    Readback::Section tally_;
    Readback::Section outcomes_;
    PerFrame<Slot> slots_;
    uint32_t page_count_;
    uvec2 batches_;
    Stats stats_;
};

}  // namespace gnomon::vulkan
