#include "vulkan/feedback.h"

#include <bit>
#include <cstring>

#include "vulkan/screen_pass.h"

namespace gnomon::vulkan {
namespace {

constexpr std::array kPhaseNames{"gnomon update", "gnomon mark", "gnomon draw", "gnomon resolve"};
constexpr Access kHostRead{VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT};

detail::dvec3 position_of(const Camera& camera) {
    return detail::dvec3(inverse(detail::to_mat(camera.view))[3]);
}

double view_depth(const Camera& camera, const Conventions& conventions, uint32_t stored_bits) {
    const detail::dvec4 point = view_from_pixel(camera, conventions) *
                                detail::dvec4(0.0, 0.0, std::bit_cast<float>(stored_bits), 1.0);
    return (conventions.handedness == Handedness::Right ? -point.z : point.z) / point.w;
}

}  // namespace

Status Feedback::create() {
    const uint32_t slots = device_.options.frames_in_flight;
    GNOMON_TRY(device_.create_buffer(sizeof(Findings), Residence::Gpu, findings_));
    GNOMON_TRY(device_.create_buffer(sizeof(Findings) * slots, Residence::Readback, readback_));
    const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                     .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                     .queryCount = query(slots, Phase::Update)};
    return device_.limits.timestampComputeAndGraphics == VK_TRUE
               ? device_.create(device_.CreateQueryPool, device_.DestroyQueryPool, info,
                                timestamps_)
               : Status{};
}

Status Feedback::collect(uint64_t frames_finished) {
    for (; collected_ < frames_finished; ++collected_) {
        GNOMON_TRY(read(collected_));
    }
    return {};
}

Status Feedback::read(uint64_t frame) {
    const auto index = static_cast<uint32_t>(frame % device_.options.frames_in_flight);
    const Slot& slot = slots_[index];
    std::array<float, kPhases> times{};
    for (uint32_t phase = 0; phase < kPhases && timestamps_.get() != VK_NULL_HANDLE; ++phase) {
        std::array<uint64_t, 2> ticks{};
        const VkResult result = !slot.recorded[phase]
                                    ? VK_SUCCESS
                                    : device_.GetQueryPoolResults(
                                          device_.options.device, timestamps_.get(),
                                          query(index, static_cast<Phase>(phase)), 2, sizeof(ticks),
                                          ticks.data(), sizeof(uint64_t), VK_QUERY_RESULT_64_BIT);
        if (result == VK_NOT_READY) {
            return {Error::OutOfOrder,
                    "a committed frame has not finished on the GPU; wait for the frame that is "
                    "frames_in_flight back, and commit only what is submitted"};
        }
        GNOMON_TRY(to_status(result));
        times[phase] =
            static_cast<float>(ticks[1] - ticks[0]) * device_.limits.timestampPeriod * 1e-6F;
    }

    Findings findings{};
    std::memcpy(&findings, readback_.mapped + sizeof(Findings) * index, sizeof(Findings));
    const bool drew = slot.recorded[static_cast<size_t>(Phase::Draw)];
    stats_ = {drew ? uint64_t{findings.triangles_high} << 32 | findings.triangles_low : 0,
              drew ? findings.casters : 0,
              times[0],
              times[1],
              times[2],
              times[3]};
    for (size_t i = 0; i < kMaxCameras; ++i) {
        const Findings::DepthSpan& span = findings.spans[i];
        const bool marked =
            slot.recorded[static_cast<size_t>(Phase::Mark)] && i < slot.camera_count;
        sightings_[i].reset();
        if (marked && span.greatest_inverted != 0 && frame >= last_cut_[i]) {
            const Conventions& conventions = device_.options.planner.conventions;
            const double a = view_depth(slot.cameras[i], conventions, ~span.greatest_inverted);
            const double b = view_depth(slot.cameras[i], conventions, span.greatest);
            sightings_[i] = {{std::min(a, b), std::max(a, b)}, position_of(slot.cameras[i])};
        }
    }
    return {};
}

void Feedback::advise(Camera& camera, size_t index) const {
    if (camera.cut || camera.visible_near != 0.0F || camera.visible_far != 0.0F ||
        !sightings_[index]) {
        return;
    }
    const double moved = detail::distance(position_of(camera), sightings_[index]->position);
    const detail::dvec2 depths = sightings_[index]->depths + detail::dvec2(-moved, moved);
    if (depths.x > -1e15 && depths.y < 1e15) {
        camera.visible_near = static_cast<float>(depths.x);
        camera.visible_far = static_cast<float>(depths.y);
    }
}

void Feedback::begin_frame(VkCommandBuffer commands, std::span<const Camera> cameras) {
    Slot& slot = slots_[device_.slot()];
    slot = {.camera_count = cameras.size()};
    for (size_t i = 0; i < cameras.size(); ++i) {
        slot.cameras[i] = cameras[i];
        if (cameras[i].cut) {
            last_cut_[i] = device_.frame();
            sightings_[i].reset();
        }
    }
    if (timestamps_.get() != VK_NULL_HANDLE) {
        device_.CmdResetQueryPool(commands, timestamps_.get(), query(device_.slot(), Phase::Update),
                                  2 * kPhases);
    }
}

void Feedback::record_reset(VkCommandBuffer commands) const {
    device_.CmdFillBuffer(commands, findings_.handle.get(), 0, VK_WHOLE_SIZE, 0);
}

void Feedback::begin_phase(VkCommandBuffer commands, Phase phase) {
    slots_[device_.slot()].recorded[static_cast<size_t>(phase)] = true;
    device_.begin_label(commands, kPhaseNames[static_cast<size_t>(phase)]);
    if (timestamps_.get() != VK_NULL_HANDLE) {
        device_.CmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                   timestamps_.get(), query(device_.slot(), phase));
    }
}

void Feedback::end_phase(VkCommandBuffer commands, Phase phase) const {
    if (phase == Phase::Mark || phase == Phase::Draw) {
        const VkDeviceSize counters = offsetof(Findings, casters);
        const VkDeviceSize offset = phase == Phase::Mark ? 0 : counters;
        const VkBufferCopy copy{offset, sizeof(Findings) * device_.slot() + offset,
                                phase == Phase::Mark ? counters : sizeof(Findings) - counters};
        device_.barrier(commands, kCompute, kTransfer);
        device_.CmdCopyBuffer(commands, findings_.handle.get(), readback_.handle.get(), 1, &copy);
        device_.barrier(commands, kTransfer, kHostRead);
    }
    if (timestamps_.get() != VK_NULL_HANDLE) {
        device_.CmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                   timestamps_.get(), query(device_.slot(), phase) + 1);
    }
    device_.end_label(commands);
}

}  // namespace gnomon::vulkan
