#include "vulkan/phase_timer.h"

namespace gnomon::vulkan {
namespace {

constexpr std::array kPhaseNames{"gnomon update", "gnomon mark", "gnomon draw", "gnomon resolve"};
constexpr Status kUnfinished{Error::OutOfOrder,
                             "a committed frame has not finished on the GPU; wait for the frame "
                             "that is frames_in_flight back, and commit only what is submitted"};

uint32_t first_query(uint32_t slot, uint32_t phase) {
    return 2 * (slot * PhaseTimer::kPhases + phase);
}

}  // namespace

Status PhaseTimer::create() {
    const VkQueryPoolCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = first_query(device_.options.frames_in_flight, 0)};
    return device_.offer.timestamp_bits > 0
               ? device_.create(device_.CreateQueryPool, device_.DestroyQueryPool, info,
                                timestamps_)
               : Status{};
}

void PhaseTimer::begin_frame(VkCommandBuffer commands) {
    recorded_[device_.slot()] = {};
    if (timestamps_.get() != VK_NULL_HANDLE) {
        device_.CmdResetQueryPool(commands, timestamps_.get(), first_query(device_.slot(), 0),
                                  2 * kPhases);
    }
}

void PhaseTimer::begin(VkCommandBuffer commands, Phase phase) {
    recorded_[device_.slot()][static_cast<size_t>(phase)] = true;
    device_.begin_label(commands, kPhaseNames[static_cast<size_t>(phase)]);
    stamp(commands, phase, 0);
}

void PhaseTimer::end(VkCommandBuffer commands, Phase phase) const {
    stamp(commands, phase, 1);
    device_.end_label(commands);
}

void PhaseTimer::stamp(VkCommandBuffer commands, Phase phase, uint32_t end) const {
    if (timestamps_.get() != VK_NULL_HANDLE) {
        device_.CmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                   timestamps_.get(),
                                   first_query(device_.slot(), static_cast<uint32_t>(phase)) + end);
    }
}

Result<PhaseTimer::Times> PhaseTimer::read(uint32_t slot) const {
    Times times{};
    for (uint32_t phase = 0; phase < kPhases && timestamps_.get() != VK_NULL_HANDLE; ++phase) {
        if (!recorded_[slot][phase]) {
            continue;
        }
        std::array<uint64_t, 2> ticks{};
        const VkResult result = device_.GetQueryPoolResults(
            device_.options.device, timestamps_.get(), first_query(slot, phase), 2, sizeof(ticks),
            ticks.data(), sizeof(uint64_t), VK_QUERY_RESULT_64_BIT);
        if (result != VK_SUCCESS) {
            return {.status = result == VK_NOT_READY ? kUnfinished : to_status(result)};
        }
        // A narrow counter may wrap between the two.
        const uint64_t elapsed =
            (ticks[1] - ticks[0]) & ~uint64_t{0} >> (64 - device_.offer.timestamp_bits);
        times[phase] = static_cast<float>(elapsed) * device_.offer.limits.timestampPeriod * 1e-6F;
    }
    return {times};
}

}  // namespace gnomon::vulkan
