// The public face of the planner: checks each call, then hands it to the engine.
#include "gnomon/planner.h"

#include <cstdio>

#include "planner/engine.h"
#include "world/validate.h"

namespace gnomon {
namespace {

using detail::kStaleCaster;
using detail::kStaleLight;

constexpr uint32_t kMaxCasters = 4'000'000;

constexpr Status kBackEndPlans{
    Error::OutOfOrder,
    "this planner belongs to a back end; call the back end's update, commit and abandon"};

// `replaced` is the light's type so far, if it has one.
Status check_light(const detail::Engine& engine, const LightOptions& light,
                   std::optional<LightType> replaced) {
    Status status = detail::validate(light, engine.options);
    status = status ? detail::check_method(light, engine.held) : status;
    const bool new_sun = light.type == LightType::Sun && replaced != LightType::Sun;
    if (status && new_sun && engine.world.suns() >= detail::kMaxSuns &&
        !detail::holds(engine.held, Method::Rays)) {
        return detail::kTooManySuns;
    }
    return status;
}

}  // namespace

Result<std::unique_ptr<Planner>> Planner::create(const PlannerOptions& options) {
    if (const Status status = detail::validate(options); !status) {
        return {.status = status};
    }
    if (!detail::kBuildsMaps && (options.methods & kMapMethods) != 0) {
        return {.status = {Error::Unsupported, "this build has rays alone: GNOMON_RAYS_ONLY"}};
    }
    const detail::AllocatorScope scope(options.cpu_allocator);
    return {std::unique_ptr<Planner>(new Planner(options))};
}

void* Planner::operator new(size_t bytes) {
    return detail::allocate_block(bytes);
}

void Planner::operator delete(void* block) noexcept {
    detail::release_block(block);
}

Planner::Planner(const PlannerOptions& options)
    : engine_(std::make_unique<detail::Engine>(options)) {}

Planner::~Planner() = default;

Rect Planner::atlas() const {
    return engine_->atlas ? engine_->atlas->rect() : Rect{};
}

size_t Planner::receiver_capacity() const {
    return engine_->receiver_data.capacity();
}

Result<LightId> Planner::add_light(const LightOptions& options) {
    if (const Status status = check_light(*engine_, options, std::nullopt); !status) {
        return {.status = status};
    }
    if (engine_->world.lights().count() == engine_->options.max_lights) {
        return {
            .status = {Error::LimitExceeded, "too many lights; raise PlannerOptions::max_lights"}};
    }
    const detail::AllocatorScope scope(engine_->options.cpu_allocator);
    return {engine_->world.add_light(options)};
}

Status Planner::set_light(LightId light, const LightOptions& options) {
    if (!engine_->world.lights().holds(light)) {
        return kStaleLight;
    }
    const LightOptions& before = engine_->world.lights()[light.index].options;
    if (before == options) {
        return {};
    }
    const Status status = check_light(*engine_, options, before.type);
    if (status) {
        engine_->world.set_light(light, options);
    }
    return status;
}

Status Planner::remove_light(LightId light) {
    if (!engine_->world.lights().holds(light)) {
        return kStaleLight;
    }
    engine_->world.remove_light(light);
    return {};
}

Result<CasterId> Planner::add_caster(const CasterOptions& options) {
    if (const Status status = detail::validate(options); !status) {
        return {.status = status};
    }
    if (engine_->world.casters().count() == kMaxCasters) {
        return {.status = {Error::LimitExceeded, "a planner takes at most 4,000,000 casters"}};
    }
    const detail::AllocatorScope scope(engine_->options.cpu_allocator);
    return {engine_->world.add_caster(options)};
}

Result<CasterId> Planner::add_caster(const CasterOptions& options, const Geometry& geometry) {
    const Result<CasterId> caster = add_caster(options);
    const Status status = caster ? set_geometry(caster.value, geometry) : caster.status;
    if (caster && !status) {
        engine_->world.remove_caster(caster.value);
    }
    return {status ? caster.value : CasterId{}, status};
}

Status Planner::set_caster(CasterId caster, const CasterOptions& options) {
    if (!engine_->world.casters().holds(caster)) {
        return kStaleCaster;
    }
    const Status status = detail::validate(options);
    if (status) {
        engine_->world.set_caster(caster, options);
    }
    return status;
}

Status Planner::move_caster(CasterId caster, const Matrix& transform) {
    if (!engine_->world.casters().holds(caster)) {
        return kStaleCaster;
    }
    // From the end, where the translation is, and so most often the difference.
    const Matrix& before = engine_->world.casters()[caster.index].options.transform;
    if (std::equal(before.rbegin(), before.rend(), transform.rbegin())) {
        return {};
    }
    const Status status = detail::validate_transform(transform);
    if (status) {
        engine_->world.move_caster(caster, transform);
    }
    return status;
}

Status Planner::set_geometry(CasterId caster, const Geometry& geometry) {
    const detail::AllocatorScope scope(engine_->options.cpu_allocator);
    return engine_->set_geometry(caster, geometry, false);
}

Status Planner::set_pose(CasterId caster, const float* positions, uint32_t stride) {
    detail::World& world = engine_->world;
    if (!world.casters().holds(caster)) {
        return kStaleCaster;
    }
    const MeshId mesh = world.casters()[caster.index].geometry.mesh;
    if (!mesh) {
        return {Error::OutOfOrder, "a pose is of a mesh; call set_geometry for this caster first"};
    }
    const detail::Strided pose(positions, stride, 3,
                               world.meshes()[mesh.index].summary.vertex_count);
    if (positions == nullptr || pose.overlaps_itself()) {
        return detail::invalid(
            "a pose needs its positions, and a stride of 0 or at least 12 bytes");
    }
    const detail::Extent extent = detail::extent_of(pose);
    if (extent.empty()) {
        return detail::invalid("a pose holds a NaN, an infinity or a number beyond 1e15");
    }
    const detail::AllocatorScope scope(engine_->options.cpu_allocator);
    const Status status = engine_->rays ? engine_->rays->set_pose(caster.index, pose) : Status{};
    if (status) {
        world.set_pose(caster, pose, extent);
    }
    return status;
}

Status Planner::touch_caster(CasterId caster) {
    if (!engine_->world.casters().holds(caster)) {
        return kStaleCaster;
    }
    engine_->world.note(caster, detail::kCasterTouched);
    return {};
}

Status Planner::remove_caster(CasterId caster) {
    if (!engine_->world.casters().holds(caster)) {
        return kStaleCaster;
    }
    if (engine_->rays) {
        const detail::AllocatorScope scope(engine_->options.cpu_allocator);
        engine_->rays->remove_caster(caster.index);
    }
    engine_->world.remove_caster(caster);
    return {};
}

Status Planner::invalidate(LightId light) {
    if (!engine_->world.lights().holds(light)) {
        return kStaleLight;
    }
    engine_->world.invalidate_light(light.index);
    return {};
}

void Planner::invalidate() {
    for (uint32_t slot = 0; slot < engine_->world.lights().size(); ++slot) {
        engine_->world.invalidate_light(slot);
    }
    if (engine_->rays) {
        engine_->rays->start_over();
    }
}

Result<Plan> Planner::plan(const Frame& frame) {
    return engine_->back_end ? Result<Plan>{.status = kBackEndPlans} : engine_->plan(frame);
}

Status Planner::commit() {
    return engine_->back_end ? kBackEndPlans : engine_->finish(true);
}

Status Planner::abandon() {
    return engine_->back_end ? kBackEndPlans : engine_->finish(false);
}

Stats Planner::stats() const {
    return engine_->stats();
}

Result<LightState> Planner::light_state(LightId light) const {
    if (!engine_->world.lights().holds(light)) {
        return {.status = kStaleLight};
    }
    return {engine_->state_of(light)};
}

size_t Planner::views(std::span<ViewInfo> views) const {
    return engine_->atlas ? engine_->atlas->views(engine_->world, views) : 0;
}

std::array<char, 192> status_line(const Stats& stats) {
    const double used = 100.0 * static_cast<double>(stats.resident_texels) /
                        static_cast<double>(std::max<uint64_t>(stats.atlas_texels, 1));
    std::array<char, 192> line{};
    size_t end = 0;
    const auto print = [&](const char* format, auto... values) {
        const int length = std::snprintf(&line[end], line.size() - end, format, values...);
        end = std::min(end + static_cast<size_t>(length), line.size() - 1);
    };
    print("shadows: %u lights (%u degraded", stats.lights_visible, stats.lights_degraded);
    if (stats.lights_dropped > 0) {
        print(", %u dropped: raise memory_budget", stats.lights_dropped);
    }
    if (stats.lights_traced > 0) {
        print(", %u traced", stats.lights_traced);
    }
    if (stats.atlas_texels == 0) {
        print("), %.0f triangles, %.0f bytes uploaded", static_cast<double>(stats.triangles_stored),
              static_cast<double>(stats.bytes_uploaded));
    } else {
        print("), views %u drawn %u cached %u deferred, tiles %u active of %u, atlas %.0f%% used",
              stats.views_drawn, stats.views_cached, stats.views_deferred, stats.active_tiles,
              stats.tiles, used);
    }
    return line;
}

}  // namespace gnomon
