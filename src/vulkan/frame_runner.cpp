#include "vulkan/frame_runner.h"

#include "world/validate.h"

namespace gnomon::vulkan {
namespace {

Status check_commands(VkCommandBuffer commands) {
    return detail::require({{commands != VK_NULL_HANDLE, "the command buffer is null"}});
}

}  // namespace

Status FrameRunner::create(const BackendOptions& options) {
    GNOMON_TRY(device_.open(options));
    const Result<Setup> setup = set_up(options, device_.offer);
    GNOMON_TRY(setup.status);
    device_.options.planner = setup.value.planner;
    Result<std::unique_ptr<Planner>> made = Planner::create(setup.value.planner);
    GNOMON_TRY(made.status);
    planner_ = std::move(made.value);
    link_.emplace(*planner_, setup.value.offer);

    GNOMON_TRY(pipelines_.create());
    GNOMON_TRY(uploads_.create());
    GNOMON_TRY(mesh_uploads_.create());
    GNOMON_TRY(timer_.create());
    GNOMON_TRY(receivers_.create(planner_->receiver_capacity()));
    GNOMON_TRY(screens_.create());
    GNOMON_TRY(masks_.create(pipelines_));
    if ((setup.value.planner.methods & kMapMethods) != 0) {
        GNOMON_TRY(create_maps(setup.value));
    }
    if (setup.value.holds(Method::Rays)) {
        GNOMON_TRY(rays_.emplace(device_, pipelines_).create());
    }
    return readback_.create();
}

Status FrameRunner::create_maps(const Setup& setup) {
    const Packing packing{setup.holds(Method::Pages), !setup.holds(Method::Rays)};
    store_.emplace(*link_, posed_, packing);
    GNOMON_TRY(counter_.emplace(device_, readback_).create());
    GNOMON_TRY(meter_.emplace(device_, screens_, readback_).create(pipelines_));
    if (setup.holds(Method::Atlas)) {
        GNOMON_TRY(
            atlas_.emplace(device_, pipelines_).create(planner_->atlas(), setup.draw_list_bytes));
    }
    if (setup.holds(Method::Pages)) {
        GNOMON_TRY(pages_.emplace(device_, pipelines_, readback_, setup.page_bytes)
                       .create(receivers_.rows(), counter_->address()));
    }
    return {};
}

Status FrameRunner::collect(uint64_t frames_finished) {
    for (; collected_ < frames_finished; ++collected_) {
        const auto slot = static_cast<uint32_t>(collected_ % device_.options.frames_in_flight);
        const Result<PhaseTimer::Times> times = timer_.read(slot);
        GNOMON_TRY(times.status);
        const auto [update, mark, draw, resolve] = times.value;
        stats_ = {.update_ms = update, .mark_ms = mark, .draw_ms = draw, .resolve_ms = resolve};
        unreported_ms_ = update + mark + draw + resolve;
        if (counter_) {
            counter_->read(slot, stats_);
        }
        if (meter_) {
            meter_->read(collected_, slot);
        }
        if (pages_) {
            pages_->read(slot, *link_);
        }
    }
    device_.free_retired(frames_finished);
    return {};
}

Status FrameRunner::check(const Frame& frame, std::span<const CameraDepth> depths) const {
    GNOMON_TRY(detail::validate(frame));
    GNOMON_TRY(masks_.check(*link_, depths));
    GNOMON_TRY(Screens::check(frame, depths));
    if (pages_) {
        GNOMON_TRY(PagePass::check(*link_, frame, depths));
    }
    return detail::require({{link_->world().census().bare == 0 || device_.options.drawer,
                             "a caster has no geometry; call set_geometry for it, or give "
                             "BackendOptions::drawer"}});
}

Status FrameRunner::update(VkCommandBuffer commands, const Frame& frame,
                           std::span<const CameraDepth> depths) {
    GNOMON_TRY(check_commands(commands));
    GNOMON_TRY(check(frame, depths));
    if (open_) {
        return {Error::OutOfOrder, "the last frame is still open; commit or abandon it first"};
    }
    const uint64_t started = device_.frame() + 1;
    GNOMON_TRY(collect(started - std::min<uint64_t>(started, device_.options.frames_in_flight)));

    Frame advised = frame;
    if (meter_) {
        advised.cameras = meter_->advise(frame.cameras);
    }
    const float measured_ms = std::exchange(unreported_ms_, 0.0F);
    if (frame.time_budget_ms > 0.0F && frame.measured_ms == 0.0F) {
        advised.measured_ms = measured_ms;
    }
    const Result<Plan> plan = link_->plan(advised);
    GNOMON_TRY(plan.status);
    if (const Status status = prepare(plan.value, frame, depths); !status) {
        GNOMON_TRY(abandon());
        return status;
    }
    record_update(commands);
    open_ = true;
    return {};
}

// Everything that can fail comes here, before anything is recorded.
Status FrameRunner::prepare(const Plan& plan, const Frame& frame,
                            std::span<const CameraDepth> depths) {
    uploads_.clear();
    mesh_uploads_.clear();
    ReceiverResources resources{.masks = &masks_.image()};
    mapped_ = store_ && link_->caster_index().current();
    if (store_ && !mapped_) {
        store_->idle();
    } else if (store_) {
        // Both must see this plan's edits, even if the frame then fails.
        const Status stored = store_->prepare(device_, mesh_uploads_);
        if (pages_) {
            pages_->follow(link_->caster_index(), *store_);
        }
        GNOMON_TRY(stored);
    }
    if (atlas_) {
        GNOMON_TRY(atlas_->prepare(*link_, *store_, uploads_));
        resources.atlas = &atlas_->atlas();
    }
    if (pages_) {
        GNOMON_TRY(pages_->prepare(*link_, frame, depths, *store_, uploads_, mesh_uploads_));
        resources.page_table = pages_->active() ? &pages_->pool().table : nullptr;
        resources.pool = pages_->active() ? &pages_->pool().image : nullptr;
    }
    if (rays_) {
        GNOMON_TRY(rays_->prepare(*link_, posed_, plan, mesh_uploads_));
        resources.words = &rays_->words();
    }
    GNOMON_TRY(masks_.prepare(*link_, frame, depths));
    screens_.prepare(frame, depths, masks_.image());
    receivers_.prepare(resources, std::as_bytes(link_->receiver_data().rows()), uploads_);
    GNOMON_TRY(uploads_.stage());
    return mesh_uploads_.stage();
}

void FrameRunner::record_update(VkCommandBuffer commands) {
    timer_.begin_frame(commands);
    timer_.begin(commands, Phase::Update);
    device_.barrier(commands, kEverything, kUploading);
    if (mapped_) {
        store_->arena().record_growth(device_, commands);
    }
    if (store_) {
        counter_->begin_frame();
        meter_->begin_frame();
    }
    if (mapped_) {
        counter_->record_reset(commands);
        meter_->record_reset(commands);
    }
    if (rays_) {
        rays_->record_growth(commands);
    }
    uploads_.record(commands);
    mesh_uploads_.record(commands);
    receivers_.record_reset(commands);
    masks_.record_reset(commands);
    if (atlas_) {
        atlas_->record_reset(commands);
    }
    if (pages_) {
        pages_->record_reset(commands);
    }
    device_.barrier(commands, kUploading, kEverything);
    timer_.end(commands, Phase::Update);
}

void FrameRunner::record_mark(VkCommandBuffer commands) {
    if (mapped_) {
        meter_->record_mark(commands);
    }
    if (pages_) {
        pages_->record_ask(commands, screens_);
    }
}

void FrameRunner::record_draw(VkCommandBuffer commands) {
    if (rays_) {
        rays_->record_draw(commands);
    }
    if (atlas_) {
        atlas_->record(commands, counter_->address());
    }
    if (pages_) {
        pages_->record_draw(commands);
    }
    if (mapped_) {
        counter_->send();
    }
}

Status FrameRunner::run(VkCommandBuffer commands, Phase phase) {
    if (!open_) {
        return {Error::OutOfOrder, "no frame is open; call update before the other phases"};
    }
    if (recorded(phase)) {
        return {Error::OutOfOrder, "this phase is already recorded; each goes once in a frame"};
    }
    if (phase == Phase::Resolve && !recorded(Phase::Draw)) {
        return {Error::OutOfOrder, "resolve reads what draw makes, so draw must come first"};
    }
    if (phase == Phase::Draw && pages_ && mapped_ && !recorded(Phase::Mark)) {
        return {Error::OutOfOrder, "mark asks for the pages, so it must come before draw"};
    }
    GNOMON_TRY(check_commands(commands));
    timer_.begin(commands, phase);
    if (phase == Phase::Mark) {
        record_mark(commands);
    } else if (phase == Phase::Draw) {
        record_draw(commands);
    } else {
        masks_.record_resolve(commands);
    }
    readback_.end_phase(commands);
    timer_.end(commands, phase);
    return {};
}

Status FrameRunner::commit() {
    const bool drew = recorded(Phase::Draw);
    if (open_ && drew && masks_.any() && !recorded(Phase::Resolve)) {
        return {Error::OutOfOrder,
                "lights were masked, but resolve was not recorded; record it, or mask none"};
    }
    GNOMON_TRY(link_->finish(drew));
    open_ = false;
    if (mapped_) {
        store_->commit(device_);
    }
    if (atlas_) {
        atlas_->commit();
    }
    if (pages_) {
        pages_->commit(drew);
    }
    if (rays_) {
        rays_->commit(drew);
    }
    device_.end_frame();
    return {};
}

Status FrameRunner::abandon() {
    open_ = false;
    GNOMON_TRY(link_->finish(false));
    if (rays_) {
        rays_->abandon();
    }
    return {};
}

GpuStats FrameRunner::stats() const {
    GpuStats stats = stats_;
    stats.mesh_bytes = device_.memory_bytes[static_cast<size_t>(Account::Meshes)];
    stats.memory_bytes =
        device_.memory_bytes[static_cast<size_t>(Account::Budget)] + stats.mesh_bytes;
    return stats;
}

}  // namespace gnomon::vulkan
