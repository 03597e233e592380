#include "vulkan/atlas/draw_pass.h"

namespace gnomon::vulkan {
namespace {

// Every job needs room for every caster, so jobs are culled in rounds that share this many draws.
constexpr uint32_t kDrawsPerRound = 400'000;
constexpr uint32_t kMostJobsPerRound = 512;
constexpr VkDeviceSize kDrawBytes = sizeof(VkDrawIndexedIndirectCommand);
constexpr VkDeviceSize kCountBytes = kBatches * sizeof(uint32_t);
constexpr Access kIndirect{VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT,
                           VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT};

float to_finite(double value) {
    return static_cast<float>(std::clamp(value, -1e30, 1e30));
}

VkCullModeFlags to_vulkan(Cull cull) {
    return cull == Cull::None   ? VK_CULL_MODE_NONE
           : cull == Cull::Back ? VK_CULL_MODE_BACK_BIT
                                : VK_CULL_MODE_FRONT_BIT;
}

VkImageCopy same_texels(const Rect& rect) {
    const VkImageSubresourceLayers depth{VK_IMAGE_ASPECT_DEPTH_BIT, 0, 0, 1};
    const VkOffset3D corner{static_cast<int32_t>(rect.x), static_cast<int32_t>(rect.y), 0};
    return {depth, corner, depth, corner, {rect.width, rect.height, 1}};
}

}  // namespace

Status DrawPass::prepare(const detail::Engine& engine, const CasterStore& store, Uploads& uploads) {
    const detail::Schedule& schedule = engine.schedule;
    commands_ = schedule.commands();
    jobs_.clear();
    constants_.clear();
    copies_.clear();
    detail::reserve_ahead(jobs_, schedule.capacity() / 4);
    detail::reserve_ahead(constants_, schedule.capacity() / 4);
    detail::reserve_ahead(copies_, schedule.capacity() / 4);
    areas_ = {};
    for (size_t i = 0; i < commands_.size(); ++i) {
        const Command& command = commands_[i];
        Rect& area = areas_[static_cast<size_t>(command.target)];
        area = area.width == 0 ? command.scissor : detail::joined(area, command.scissor);
        if (command.kind == CommandKind::Copy) {
            copies_.push_back(same_texels(command.scissor));
        } else if (command.kind == CommandKind::Draw) {
            add_job(command, schedule.jobs()[i], store);
            if (engine.is_paged(*schedule.jobs()[i].light)) {
                jobs_.back().layers = 0;  // the back end's own casters are in the pages
            }
        }
    }

    batch_sizes_ = store.batch_sizes();
    indices_ = store.arena().buffer().handle.get();
    cull_ = {.casters = store.records().address, .caster_count = store.record_count()};
    for (uint32_t batch = 0; batch < kBatches; ++batch) {
        cull_.batch_starts[batch] = cull_.draws_per_job;
        cull_.draws_per_job += batch_sizes_[batch];
    }
    jobs_per_round_ =
        std::clamp(kDrawsPerRound / std::max(cull_.draws_per_job, 1U), 1U, kMostJobsPerRound);
    GNOMON_TRY(device_.reserve(kDrawBytes * cull_.draws_per_job * jobs_per_round_, draws_));
    GNOMON_TRY(device_.reserve(sizeof(JobRecord) * jobs_.capacity(), job_buffer_));
    GNOMON_TRY(device_.reserve(kCountBytes * jobs_.capacity(), counts_));
    uploads.add(job_buffer_, 0, std::as_bytes(std::span(jobs_)));
    return {};
}

void DrawPass::add_job(const Command& command, const detail::Job& job, const CasterStore& store) {
    const detail::Projection& view = job.view->held;
    const SplitPosition anchor(view.anchor);
    const auto axis = [&](int i, double w) {
        return detail::vec4(view.rotation[0][i], view.rotation[1][i], view.rotation[2][i],
                            to_finite(w));
    };
    const detail::dvec2 low = detail::dvec2(command.scissor.x - command.viewport.x,
                                            command.scissor.y - command.viewport.y) -
                              detail::dvec2(view.size) * 0.5;
    const detail::dvec2 high = low + detail::dvec2(command.scissor.width, command.scissor.height);
    jobs_.push_back({
        .axes = {axis(0, view.near), axis(1, view.far), axis(2, view.range)},
        .anchor_high = anchor.high,
        .layers = job.light->options.layers,
        .anchor_low = anchor.low,
        .cascade = job.view->cascade,
        .window = detail::vec4(low / view.scale, high / view.scale),
        .perspective = view.perspective ? 1U : 0U,
        .flag_mask = job.group == detail::CasterGroup::All ? 0 : kMover,
        .flag_value = job.group == detail::CasterGroup::Movers ? kMover : 0,
    });
    constants_.push_back({view.clip_from(view.anchor, device_.options.planner.conventions),
                          detail::vec4(anchor.high, 0.0F), detail::vec4(anchor.low, 0.0F),
                          store.records().address, store.arena().buffer().address});
}

void DrawPass::record_reset(VkCommandBuffer commands) const {
    if (!jobs_.empty()) {
        device_.CmdFillBuffer(commands, counts_.handle.get(), 0, kCountBytes * jobs_.size(), 0);
    }
}

void DrawPass::record(VkCommandBuffer commands, VkDeviceAddress totals) {
    bound_ = VK_NULL_HANDLE;
    cull(commands, 0, totals);
    uint32_t job = 0;
    bool copied = false;
    for (const Command& command : commands_) {
        if (command.kind == CommandKind::Copy) {
            // A plan's copies come together.
            if (!std::exchange(copied, true)) {
                maps_.copy_from_cache(commands, copies_);
            }
            continue;
        }
        if (command.kind == CommandKind::Draw && job > 0 && job % jobs_per_round_ == 0) {
            cull(commands, job, totals);
        } else if (command.kind == CommandKind::Blur) {
            maps_.sample_from(commands,
                              command.target == Target::Atlas ? Target::Cache : Target::Atlas);
        }
        maps_.render_to(commands, command.target, areas_[static_cast<size_t>(command.target)]);
        if (command.kind == CommandKind::Clear) {
            const VkClearAttachment depth{.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT};
            const VkClearRect rect{to_vulkan(command.scissor), 0, 1};
            device_.CmdClearAttachments(commands, 1, &depth, 1, &rect);
        } else if (command.kind == CommandKind::Draw) {
            draw(commands, command, job++);
        } else {
            blur(commands, command);
        }
    }
    maps_.sample_from(commands, Target::Atlas);
    maps_.sample_from(commands, Target::Cache);
}

void DrawPass::cull(VkCommandBuffer commands, uint32_t first_job, VkDeviceAddress totals) {
    if (jobs_.empty() || cull_.draws_per_job == 0) {
        return;
    }
    maps_.end_rendering(commands);
    if (first_job > 0) {
        device_.barrier(commands, {kIndirect.stages | kCompute.stages, kCompute.access}, kCompute);
    }
    cull_.jobs = job_buffer_.address + sizeof(JobRecord) * first_job;
    cull_.counts = counts_.address + kCountBytes * first_job;
    cull_.draws = draws_.address;
    cull_.totals = totals;
    device_.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_.cull.get());
    device_.CmdPushConstants(commands, pipelines_.draw_layout.get(), kConstantStages, 0,
                             sizeof(cull_), &cull_);
    device_.CmdDispatch(commands, (cull_.caster_count + 63) / 64,
                        std::min(jobs_per_round_, static_cast<uint32_t>(jobs_.size()) - first_job),
                        1);
    device_.barrier(commands, kCompute, kIndirect);
}

void DrawPass::draw(VkCommandBuffer commands, const Command& command, uint32_t job) {
    set_viewport(commands, command);
    const VkDeviceSize first_draw = VkDeviceSize{job % jobs_per_round_} * cull_.draws_per_job;
    // Opaque casters go first, so that the depth test spares the alpha test what they hide.
    for (const uint32_t batch : {0U, kMirrored, kAlphaCut, kAlphaCut | kMirrored}) {
        if (batch_sizes_[batch] == 0) {
            continue;
        }
        const bool clockwise =
            (device_.options.front_face == VK_FRONT_FACE_CLOCKWISE) != ((batch & kMirrored) != 0);
        bind(commands,
             (batch & kAlphaCut) != 0 ? pipelines_.alpha_cut.get() : pipelines_.opaque.get());
        device_.CmdSetCullMode(commands, to_vulkan(command.cull));
        device_.CmdSetFrontFace(
            commands, clockwise ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
        device_.CmdPushConstants(commands, pipelines_.draw_layout.get(), kConstantStages, 0,
                                 sizeof(DrawConstants), &constants_[job]);
        device_.CmdDrawIndexedIndirectCount(
            commands, draws_.handle.get(), kDrawBytes * (first_draw + cull_.batch_starts[batch]),
            counts_.handle.get(), kCountBytes * job + sizeof(uint32_t) * batch, batch_sizes_[batch],
            kDrawBytes);
    }
    if (!command.casters.empty()) {
        device_.options.drawer(commands, command);
        bound_ = VK_NULL_HANDLE;
    }
}

void DrawPass::blur(VkCommandBuffer commands, const Command& command) {
    VkDescriptorSet source =
        maps_.source_set(command.target == Target::Atlas ? Target::Cache : Target::Atlas);
    bind(commands, pipelines_.blur.get());
    set_viewport(commands, command);
    device_.CmdSetCullMode(commands, VK_CULL_MODE_NONE);
    device_.CmdSetFrontFace(commands, VK_FRONT_FACE_CLOCKWISE);
    device_.CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                  pipelines_.draw_layout.get(), 0, 1, &source, 0, nullptr);
    device_.CmdPushConstants(commands, pipelines_.draw_layout.get(), kConstantStages, 0,
                             sizeof(command.constants), command.constants.data());
    device_.CmdDraw(commands, 3, 1, 0, 0);
}

void DrawPass::set_viewport(VkCommandBuffer commands, const Command& command) const {
    const Rect& rect = command.viewport;
    const auto height = static_cast<float>(rect.height);
    const bool flipped = device_.options.planner.conventions.y_axis == YAxis::UpFromTop;
    const VkViewport viewport{static_cast<float>(rect.x),
                              static_cast<float>(rect.y) + (flipped ? height : 0.0F),
                              static_cast<float>(rect.width),
                              flipped ? -height : height,
                              0.0F,
                              1.0F};
    const VkRect2D scissor = to_vulkan(command.scissor);
    device_.CmdSetViewport(commands, 0, 1, &viewport);
    device_.CmdSetScissor(commands, 0, 1, &scissor);
}

void DrawPass::bind(VkCommandBuffer commands, VkPipeline pipeline) {
    if (bound_ == VK_NULL_HANDLE) {
        device_.CmdBindIndexBuffer(commands, indices_, 0, VK_INDEX_TYPE_UINT32);
    }
    if (std::exchange(bound_, pipeline) != pipeline) {
        device_.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    }
}

}  // namespace gnomon::vulkan
