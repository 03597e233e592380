// The public face of the back end: keeps the phases in order and hands each to its pass.
#include "vulkan/atlas/draw_pass.h"
#include "vulkan/feedback.h"
#include "vulkan/pages/page_pass.h"
#include "vulkan/screen_pass.h"
#include "world/validate.h"

namespace gnomon::vulkan {
namespace {

// Takes the pool's share out of the planner's budget.
Result<uint64_t> split_budget(const PageOptions& pages, PlannerOptions& planning) {
    constexpr uint64_t kLeastAtlas = 1 << 20;
    const Status status = detail::require({
        {pages.density == 0.0F || (pages.density >= 0.05F && pages.density <= 16.0F),
         "PageOptions::density must be 0, or from 0.05 to 16 texels across a pixel"},
        {pages.memory_share > 0.0F && pages.memory_share <= 1.0F,
         "PageOptions::memory_share must be above 0 and at most 1"},
        {pages.rasteriser <= Rasteriser::Hardware,
         "PageOptions::rasteriser is not one of its enum's values"},
        {planning.memory_budget >= 2 * kLeastAtlas,
         "with pages, memory_budget must be at least 2 MiB"},
    });
    if (!status) {
        return {.status = status};
    }
    planning.memory_budget = std::min(planning.memory_budget, uint64_t{1} << 50);
    const double share = static_cast<double>(planning.memory_budget) * pages.memory_share;
    const uint64_t bytes =
        std::clamp<uint64_t>(static_cast<uint64_t>(share), 1, planning.memory_budget - kLeastAtlas);
    planning.memory_budget -= bytes;
    return {bytes};
}

}  // namespace

class Backend::Impl {
public:
    Status create(const BackendOptions& options) {
        GNOMON_TRY(device.open(options));
        PlannerOptions& planning = device.options.planner;
        planning.max_texture_size =
            std::min(planning.max_texture_size, device.limits.maxImageDimension2D);
        GNOMON_TRY(detail::require(
            {{planning.conventions.depth_range == DepthRange::ZeroToOne,
              "the Vulkan back end draws with Vulkan's own depth range, DepthRange::ZeroToOne"},
             {!options.allocator.allocate == !options.allocator.release,
              "give the Allocator both allocate and release, or neither"}}));
        const Result<uint64_t> pool_bytes =
            options.pages ? split_budget(*options.pages, planning) : Result<uint64_t>{};
        GNOMON_TRY(pool_bytes.status);
        Result<std::unique_ptr<Planner>> made = Planner::create(planning);
        GNOMON_TRY(made.status);
        planner = std::move(made.value);
        engine().has_back_end = true;
        engine().has_pages = options.pages.has_value();
        store.emplace(engine().casters, engine().has_pages);
        GNOMON_TRY(pipelines.create(device));
        GNOMON_TRY(maps.create(pipelines, planner->atlas()));
        GNOMON_TRY(pool.create(device, pool_bytes.value));
        GNOMON_TRY(screen.create(maps, pool, planner->receiver_capacity()));
        GNOMON_TRY(feedback.create());
        return options.pages
                   ? pages.emplace(device, pipelines, pool).create(screen.rows(), feedback.totals())
                   : Status{};
    }

    detail::Engine& engine() const { return detail::Engine::of(*planner); }

    Status collect(uint64_t frames_finished) {
        GNOMON_TRY(feedback.collect(frames_finished));
        if (pages) {
            pages->collect(frames_finished, engine());
        }
        device.free_retired(frames_finished);
        return {};
    }

    Status plan(const Frame& frame, std::span<const CameraDepth> depths) {
        GNOMON_TRY(detail::validate(frame));
        GNOMON_TRY(ScreenPass::check(engine(), frame, depths));
        if (pages) {
            GNOMON_TRY(PagePass::check(engine(), frame, depths));
        }
        if (engine().casters.any_unclaimed() && !device.options.drawer) {
            return detail::invalid(
                "a caster has no geometry; call set_geometry for it, or give "
                "BackendOptions::drawer");
        }
        const uint64_t started = device.frame() + 1;
        GNOMON_TRY(collect(started - std::min<uint64_t>(started, device.options.frames_in_flight)));

        std::array<Camera, kMaxCameras> cameras;
        for (size_t i = 0; i < frame.cameras.size(); ++i) {
            cameras[i] = frame.cameras[i];
            feedback.advise(cameras[i], i);
        }
        Frame advised = frame;
        advised.cameras = std::span(cameras).first(frame.cameras.size());
        return engine().plan(advised).status;
    }

    Status prepare(const Frame& frame, std::span<const CameraDepth> depths) {
        uploads.clear();
        const Status stored = store->prepare(device, uploads);
        if (pages) {
            pages->follow(engine().casters, *store);
        }
        GNOMON_TRY(stored);
        GNOMON_TRY(draws.prepare(engine(), *store, uploads));
        if (pages) {
            GNOMON_TRY(pages->prepare(engine(), frame, depths, *store, uploads));
        }
        GNOMON_TRY(screen.prepare(engine(), frame, depths, uploads));
        return uploads.stage(device);
    }

    void record_update(VkCommandBuffer commands, const Frame& frame) {
        const Access everything{kAnyShader | kTransfer.stages, kReadWrite};
        feedback.begin_frame(commands, frame.cameras);
        feedback.begin_phase(commands, Phase::Update);
        if (device.frame() == 0) {
            maps.record_first_use(commands);
            pool.record_first_use(device, commands);
        }
        device.barrier(commands, everything, kTransfer);
        store->arena().record_growth(device, commands);
        uploads.record(device, commands);
        draws.record_reset(commands);
        if (pages) {
            pages->record_reset(commands);
        }
        feedback.record_reset(commands);
        screen.record_reset(commands);
        device.barrier(commands, kTransfer, everything);
        store->record_edits(device, pipelines, commands);
        feedback.end_phase(commands, Phase::Update);
    }

    void record_mark(VkCommandBuffer commands) const {
        screen.record_mark(commands, feedback.spans());
        if (pages && pages->any_seen()) {
            pages->bind(commands, VK_PIPELINE_BIND_POINT_COMPUTE);
            screen.record_ask(commands);
        }
    }

    void record_draw(VkCommandBuffer commands) {
        draws.record(commands, feedback.totals());
        if (pages) {
            pages->record_draw(commands);
        }
    }

    template <class Record>
    Status run_phase(VkCommandBuffer commands, Phase phase, const Record& record) {
        if (!open) {
            return {Error::OutOfOrder, "no frame is open; call update before the other phases"};
        }
        if (feedback.recorded(phase)) {
            return {Error::OutOfOrder, "this phase is already recorded; each goes once in a frame"};
        }
        if (phase == Phase::Resolve && !feedback.recorded(Phase::Draw)) {
            return {Error::OutOfOrder, "resolve reads the maps, so draw must come first"};
        }
        if (phase == Phase::Draw && pages && !feedback.recorded(Phase::Mark)) {
            return {Error::OutOfOrder, "mark asks for the pages, so it must come before draw"};
        }
        GNOMON_TRY(check_commands(commands));
        feedback.begin_phase(commands, phase);
        record();
        feedback.end_phase(commands, phase);
        return {};
    }

    static Status check_commands(VkCommandBuffer commands) {
        return detail::require({{commands != VK_NULL_HANDLE, "the command buffer is null"}});
    }

    Device device;
    std::unique_ptr<Planner> planner;
    std::optional<CasterStore> store;
    Pipelines pipelines;
    Uploads uploads;
    Maps maps{device};
    PagePool pool;
    std::optional<PagePass> pages;
    DrawPass draws{device, pipelines, maps};
    ScreenPass screen{device, pipelines};
    Feedback feedback{device};
    bool open = false;
};

bool can_page(const LightOptions& light) {
    return detail::suits_pages(light);
}

PhaseUse phase_use(Phase phase) {
    if (phase == Phase::Draw) {
        return {VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                VK_ACCESS_2_SHADER_STORAGE_READ_BIT, false, true};
    }
    if (phase == Phase::Mark || phase == Phase::Resolve) {
        return {VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, VK_ACCESS_2_SHADER_SAMPLED_READ_BIT, true,
                false};
    }
    return {};
}

Result<std::unique_ptr<Backend>> Backend::create(const BackendOptions& options) {
    auto impl = std::make_unique<Impl>();
    if (const Status status = impl->create(options); !status) {
        return {.status = status};
    }
    return {std::unique_ptr<Backend>(new Backend(std::move(impl)))};
}

Backend::Backend(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}

Backend::~Backend() = default;

Planner& Backend::planner() {
    return *impl_->planner;
}

Result<MeshId> Backend::add_mesh(const MeshData& data) {
    return impl_->store->add_mesh(data);
}

Status Backend::remove_mesh(MeshId mesh) {
    return impl_->store->remove_mesh(mesh);
}

Result<AlphaMapId> Backend::add_alpha_map(const AlphaMapData& data) {
    return impl_->store->add_alpha_map(data);
}

Status Backend::set_alpha_map(AlphaMapId map, const AlphaMapData& data) {
    return impl_->store->set_alpha_map(map, data);
}

Status Backend::remove_alpha_map(AlphaMapId map) {
    return impl_->store->remove_alpha_map(map);
}

Status Backend::set_geometry(CasterId caster, const Geometry& geometry,
                             const PosedPositions& posed) {
    return impl_->store->set_geometry(caster, geometry, posed);
}

Status Backend::update(VkCommandBuffer commands, const Frame& frame,
                       std::span<const CameraDepth> depths) {
    GNOMON_TRY(Impl::check_commands(commands));
    GNOMON_TRY(impl_->plan(frame, depths));
    if (const Status status = impl_->prepare(frame, depths); !status) {
        GNOMON_TRY(impl_->engine().finish(false));
        return status;
    }
    impl_->record_update(commands, frame);
    impl_->open = true;
    return {};
}

Status Backend::mark(VkCommandBuffer commands) {
    return impl_->run_phase(commands, Phase::Mark, [&] { impl_->record_mark(commands); });
}

Status Backend::draw(VkCommandBuffer commands) {
    return impl_->run_phase(commands, Phase::Draw, [&] { impl_->record_draw(commands); });
}

Status Backend::resolve(VkCommandBuffer commands) {
    return impl_->run_phase(commands, Phase::Resolve,
                            [&] { impl_->screen.record_resolve(commands); });
}

Status Backend::record(VkCommandBuffer commands, const Frame& frame,
                       std::span<const CameraDepth> depths) {
    GNOMON_TRY(update(commands, frame, depths));
    GNOMON_TRY(mark(commands));
    GNOMON_TRY(draw(commands));
    return resolve(commands);
}

Status Backend::commit() {
    const bool drew = impl_->feedback.recorded(Phase::Draw);
    if (impl_->open && drew && impl_->screen.has_masks() &&
        !impl_->feedback.recorded(Phase::Resolve)) {
        return {Error::OutOfOrder,
                "lights were masked, but resolve was not recorded; record it, or mask none"};
    }
    GNOMON_TRY(impl_->engine().finish(drew));
    impl_->open = false;
    if (impl_->pages) {
        impl_->pages->commit(drew);
    }
    impl_->store->commit(impl_->device);
    impl_->device.end_frame();
    return {};
}

Status Backend::abandon() {
    impl_->open = false;
    return impl_->engine().finish(false);
}

Status Backend::frames_finished() {
    return impl_->collect(impl_->device.frame());
}

VkDescriptorSetLayout Backend::receiver_layout() const {
    return impl_->pipelines.receiver_layout.get();
}

VkDescriptorSet Backend::receiver_set() const {
    return impl_->screen.receiver_set();
}

GpuStats Backend::stats() const {
    GpuStats stats = impl_->feedback.stats();
    stats.memory_bytes = impl_->device.memory_bytes;
    return stats;
}

}  // namespace gnomon::vulkan
