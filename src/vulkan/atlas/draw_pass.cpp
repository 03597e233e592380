#include "vulkan/atlas/draw_pass.h"

#include <bit>

namespace gnomon::vulkan {
namespace {

constexpr uint32_t kCullCode[] =
#include "cull.spv.inc"
    ;
constexpr uint32_t kOpaqueVertexCode[] =
#include "opaque_vertex.spv.inc"
    ;
constexpr uint32_t kAlphaCutVertexCode[] =
#include "alpha_cut_vertex.spv.inc"
    ;
constexpr uint32_t kAlphaCutCode[] =
#include "alpha_cut.spv.inc"
    ;
constexpr uint32_t kCoverCode[] =
#include "cover.spv.inc"
    ;
constexpr uint32_t kBlurCode[] =
#include "blur.spv.inc"
    ;

// Every job needs room for every caster, so jobs are culled in rounds that share the list of draws.
constexpr uint32_t kFewestJobsPerRound = 4;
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

Status DrawPass::create(const Rect& size, uint64_t list_bytes) {
    static_assert(sizeof(DrawRecord) == kDrawBytes);
    size_ = size;
    list_draws_ = list_bytes / kDrawBytes;
    GNOMON_TRY(maps_.create(pipelines_));
    GNOMON_TRY(pipelines_.make_compute(kCullCode, culling_));
    GNOMON_TRY(pipelines_.make_graphics(kOpaqueVertexCode, {}, VK_COMPARE_OP_GREATER, opaque_));
    GNOMON_TRY(pipelines_.make_graphics(kAlphaCutVertexCode, kAlphaCutCode, VK_COMPARE_OP_GREATER,
                                        alpha_cut_));
    return (device_.options.planner.filters & filter_bit(Filter::Esm)) != 0
               ? pipelines_.make_graphics(kCoverCode, kBlurCode, VK_COMPARE_OP_ALWAYS, blur_)
               : Status{};
}

Status DrawPass::prepare(const detail::PlannerLink& link, const CasterStore& store,
                         Uploads& uploads) {
    const detail::Schedule& schedule = *link.schedule();
    commands_ = schedule.commands();
    jobs_.clear();
    constants_.clear();
    copies_.clear();
    if (commands_.empty() && !atlas().memory) {
        return {};
    }
    GNOMON_TRY(maps_.make_images(size_));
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
            if ((schedule.jobs()[i].light->kinds & detail::kMeshKinds) == 0) {
                jobs_.back().layers = 0;  // the back end's own casters are in pages or rays
            }
        }
    }

    batch_sizes_ = store.batch_sizes();
    indices_ = store.arena().buffer().handle.get();
    cull_ = {.casters = store.records().address, .caster_count = store.record_count()};
    for (uint32_t batch = 0; batch < kBatches; ++batch) {
        cull_.batch_starts[static_cast<int>(batch)] = cull_.draws_per_job;
        cull_.draws_per_job += batch_sizes_[batch];
    }
    if (*std::max_element(batch_sizes_.begin(), batch_sizes_.end()) >
        device_.offer.limits.maxDrawIndirectCount) {
        return {Error::LimitExceeded,
                "the atlas has more casters than this device's maxDrawIndirectCount; use rays or "
                "pages, or merge casters"};
    }
    jobs_per_round_ = static_cast<uint32_t>(std::clamp<uint64_t>(
        list_draws_ / std::max(cull_.draws_per_job, 1U), kFewestJobsPerRound, kMostJobsPerRound));
    const uint64_t draws = uint64_t{cull_.draws_per_job} * jobs_per_round_;
    GNOMON_TRY(
        draws > list_draws_
            ? device_.reserve(kDrawBytes * draws, draws_, Account::Meshes)
            : device_.reserve(kDrawBytes * std::min(std::bit_ceil(draws), list_draws_), draws_));
    // Thousands of lamps never all draw at once, so past this many jobs the room follows the need.
    const size_t jobs = std::max(std::min<size_t>(jobs_.capacity(), 4096), jobs_.size());
    GNOMON_TRY(device_.reserve(sizeof(JobRecord) * jobs, job_buffer_));
    GNOMON_TRY(device_.reserve(kCountBytes * jobs, counts_));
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
    maps_.record_first_use(commands);
    device_.zero(commands, counts_, kCountBytes * jobs_.size());
}

void DrawPass::record(VkCommandBuffer commands, Totals totals) {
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

void DrawPass::cull(VkCommandBuffer commands, uint32_t first_job, Totals totals) {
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
    pipelines_.push(commands, cull_);
    pipelines_.dispatch_rows(
        commands, culling_, groups_for(cull_.caster_count, 64),
        std::min(jobs_per_round_, static_cast<uint32_t>(jobs_.size()) - first_job));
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
        const bool clockwise = (device_.options.planner.conventions.front_face ==
                                Winding::Clockwise) != ((batch & kMirrored) != 0);
        bind(commands, (batch & kAlphaCut) != 0 ? alpha_cut_.get() : opaque_.get());
        device_.CmdSetCullMode(commands, to_vulkan(command.cull));
        device_.CmdSetFrontFace(
            commands, clockwise ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
        pipelines_.push(commands, constants_[job]);
        device_.CmdDrawIndexedIndirectCount(
            commands, draws_.handle.get(),
            kDrawBytes * (first_draw + cull_.batch_starts[static_cast<int>(batch)]),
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
    bind(commands, blur_.get());
    set_viewport(commands, command);
    device_.CmdSetCullMode(commands, VK_CULL_MODE_NONE);
    device_.CmdSetFrontFace(commands, VK_FRONT_FACE_CLOCKWISE);
    pipelines_.bind(commands, Set::Source, source, VK_PIPELINE_BIND_POINT_GRAPHICS);
    pipelines_.push(commands, command.constants);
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
