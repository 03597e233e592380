#include "vulkan/pages/page_report.h"

#include "vulkan/pages/page_lights.h"

namespace gnomon::vulkan {
namespace {

constexpr uint64_t kPageTexels =
    uint64_t{detail::layout::GNOMON_PAGE_SIZE} * detail::layout::GNOMON_PAGE_SIZE;

}  // namespace

PageReport::PageReport(const Device& device, Readback& readback, uint32_t page_count)
    : device_(device),
      readback_(readback),
      tally_(readback.add_section(sizeof(Tally))),
      outcomes_(readback.add_section(sizeof(Outcome) * device.options.planner.max_lights)),
      page_count_(page_count) {}

void PageReport::begin_frame(const detail::PlannerLink& link, std::span<const uint32_t> seen) {
    for (Slot& slot : slots_) {
        detail::reserve_ahead(slot.seen, link.world().lights().size());
    }
    Slot& slot = slots_[device_.slot()];
    slot.recorded = false;
    slot.seen.clear();
    for (const uint32_t index : seen) {
        slot.seen.push_back(link.world().lights().id(index));
    }
}

void PageReport::send(const Buffer& tally, const Buffer& outcomes) {
    Slot& slot = slots_[device_.slot()];
    slot.recorded = true;
    readback_.send(tally, sizeof(Tally), tally_);
    readback_.send(outcomes, sizeof(Outcome) * (slot.seen.back().index + 1), outcomes_);
}

void PageReport::read(uint32_t slot, detail::PlannerLink& link) {
    Stats& stats = stats_;
    stats = {.atlas_texels = page_count_ * kPageTexels, .redraws_avoided = stats.redraws_avoided};
    if (!slots_[slot].recorded) {
        link.report_pages(stats);
        return;
    }
    const auto tally = readback_.read<Tally>(slot, tally_);
    batches_ = max(batches_ / 2U, tally.wanted_batches);

    // Steps are quarters of an octave.
    const bool automatic = device_.options.pages->density == 0.0F;
    const double allowed_step = automatic ? 4.0 * std::log2(kAutomaticDensity) : 0.0;
    for (const LightId id : slots_[slot].seen) {
        const auto outcome = readback_.read<Outcome>(slot, outcomes_, id.index);
        const bool degraded =
            outcome.step > kFloor || (outcome.pages > 0 && outcome.step > allowed_step);
        stats.active_tiles += outcome.pages;
        stats.lights_degraded += degraded ? 1 : 0;
        stats.lights_dropped += outcome.step == kDropped ? 1 : 0;
        link.report_pages(id, outcome.pages * kPageTexels, degraded);
    }
    stats.views_drawn = tally.bin_groups[0];
    stats.views_cached = stats.active_tiles - std::min(stats.views_drawn, stats.active_tiles);
    stats.passes = stats.views_drawn > 0 ? 1 : 0;
    stats.tiles = page_count_ - (tally.spare[0] - std::min(tally.taken, tally.spare[0]));
    stats.resident_texels = stats.active_tiles * kPageTexels;
    stats.wasted_texels = (stats.tiles - stats.active_tiles) * kPageTexels;
    stats.texels_drawn = stats.views_drawn * kPageTexels;
    stats.redraws_avoided += stats.views_cached;
    link.report_pages(stats);
}

}  // namespace gnomon::vulkan
