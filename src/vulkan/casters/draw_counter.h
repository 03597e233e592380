// Counts the casters and triangles that the GPU draws.
#pragma once

#include "vulkan/casters/caster_records.h"
#include "vulkan/readback.h"

namespace gnomon::vulkan {

class DrawCounter {
public:
    DrawCounter(Device& device, Readback& readback) : device_(device), readback_(readback) {}

    Status create() {
        section_ = readback_.add_section(sizeof(DrawTotals));
        return device_.create_buffer(sizeof(DrawTotals), Residence::Gpu, totals_);
    }
    Totals address() const { return totals_.address; }

    void begin_frame() { sent_[device_.slot()] = false; }
    // Goes among the uploads.
    void record_reset(VkCommandBuffer commands) const { device_.zero(commands, totals_); }
    // After the last draw.
    void send() {
        sent_[device_.slot()] = true;
        readback_.send(totals_, sizeof(DrawTotals), section_);
    }
    // Of a finished frame.
    void read(uint32_t slot, GpuStats& stats) const {
        const auto totals = sent_[slot] ? readback_.read<DrawTotals>(slot, section_) : DrawTotals{};
        stats.triangles_drawn = uint64_t{totals.triangles_high} << 32 | totals.triangles_low;
        stats.casters_drawn = totals.casters;
    }

private:
    Device& device_;
    Readback& readback_;
    Readback::Section section_ = 0;
    Buffer totals_;
    PerFrame<bool> sent_{};
};

}  // namespace gnomon::vulkan
