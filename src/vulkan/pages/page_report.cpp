#include "vulkan/pages/page_report.h"

#include <cstring>

#include "vulkan/pages/page_lights.h"

namespace gnomon::vulkan {
namespace {

constexpr uint64_t kPageTexels =
    uint64_t{detail::layout::GNOMON_PAGE_SIZE} * detail::layout::GNOMON_PAGE_SIZE;

}  // namespace

Status PageReport::create(uint32_t page_count) {
    page_count_ = page_count;
    stride_ = sizeof(Tally) + sizeof(Outcome) * device_.options.planner.max_lights;
    return device_.create_buffer(stride_ * device_.options.frames_in_flight, Residence::Readback,
                                 readback_);
}

void PageReport::begin_frame(const detail::Engine& engine, std::span<const uint32_t> seen) {
    for (Slot& slot : slots_) {
        detail::reserve_ahead(slot.seen, engine.lights.slots().size());
    }
    Slot& slot = slots_[device_.slot()];
    slot.recorded = false;
    slot.seen.clear();
    for (const uint32_t index : seen) {
        slot.seen.push_back(engine.lights.slots().id(index));
    }
}

void PageReport::record(VkCommandBuffer commands, const Buffer& tally, const Buffer& outcomes) {
    Slot& slot = slots_[device_.slot()];
    slot.recorded = true;
    const VkDeviceSize start = stride_ * device_.slot();
    const VkBufferCopy head{0, start, sizeof(Tally)};
    const VkBufferCopy lights{0, start + sizeof(Tally),
                              sizeof(Outcome) * (slot.seen.back().index + 1)};
    device_.CmdCopyBuffer(commands, tally.handle.get(), readback_.handle.get(), 1, &head);
    device_.CmdCopyBuffer(commands, outcomes.handle.get(), readback_.handle.get(), 1, &lights);
}

void PageReport::collect(uint64_t frames_finished, detail::Engine& engine) {
    for (; collected_ < frames_finished; ++collected_) {
        read(static_cast<uint32_t>(collected_ % device_.options.frames_in_flight), engine);
    }
}

void PageReport::read(uint32_t slot, detail::Engine& engine) {
    Stats& stats = engine.page_stats;
    stats = {.atlas_texels = page_count_ * kPageTexels, .redraws_avoided = stats.redraws_avoided};
    if (!slots_[slot].recorded) {
        return;
    }
    const std::byte* bytes = readback_.mapped + stride_ * slot;
    Tally tally;
    std::memcpy(&tally, bytes, sizeof(tally));
    batches_ = std::max(batches_, tally.wanted_batches);

    // Steps are quarters of an octave.
    const bool automatic = device_.options.pages->density == 0.0F;
    const double allowed_step = automatic ? 4.0 * std::log2(kAutomaticDensity) : 0.0;
    for (const LightId id : slots_[slot].seen) {
        Outcome outcome{};
        std::memcpy(&outcome, bytes + sizeof(Tally) + sizeof(Outcome) * id.index, sizeof(outcome));
        const uint32_t pages = outcome.pages - outcome.lost;
        const bool degraded =
            outcome.pages > 0 && (outcome.step > allowed_step || outcome.lost > 0);
        stats.active_tiles += pages;
        stats.lights_degraded += degraded ? 1 : 0;
        if (engine.lights.slots().holds(id)) {
            engine.lights.slots()[id.index].pages.texels = pages * kPageTexels;
            engine.lights.slots()[id.index].pages.degraded = degraded;
        }
    }
    stats.views_drawn = tally.bin_groups[0];
    stats.views_cached = stats.active_tiles - std::min(stats.views_drawn, stats.active_tiles);
    stats.passes = stats.views_drawn > 0 ? 1 : 0;
    stats.tiles = page_count_ - (tally.spare[0] - std::min(tally.taken, tally.spare[0]));
    stats.resident_texels = stats.active_tiles * kPageTexels;
    stats.wasted_texels = (stats.tiles - stats.active_tiles) * kPageTexels;
    stats.texels_drawn = stats.views_drawn * kPageTexels;
    stats.redraws_avoided += stats.views_cached;
}

}  // namespace gnomon::vulkan
