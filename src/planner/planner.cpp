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

constexpr Status kTooManySuns{Error::LimitExceeded, "a planner takes at most 8 suns"};
constexpr Status kBackEndPlans{
    Error::OutOfOrder,
    "this planner belongs to a back end; call the back end's update, commit and abandon"};

void redraw(detail::Light& light) {
    detail::outdate(light);
    ++light.invalidations;
}

}  // namespace

Result<std::unique_ptr<Planner>> Planner::create(const PlannerOptions& options) {
    if (const Status status = detail::validate(options); !status) {
        return {.status = status};
    }
    const detail::AllocatorScope scope(options.cpu_allocator);
    PlannerOptions stated = options;
    if (stated.conventions.y_axis == YAxis::Unstated) {
        stated.conventions.y_axis = YAxis::Down;
    }
    return {std::unique_ptr<Planner>(new Planner(stated))};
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
    return engine_->atlas.rect();
}

size_t Planner::receiver_capacity() const {
    return engine_->receiver_data.capacity();
}

Result<LightId> Planner::add_light(const LightOptions& options) {
    if (const Status status = detail::validate(options, engine_->options); !status) {
        return {.status = status};
    }
    if (engine_->lights.slots().count() == engine_->options.max_lights) {
        return {
            .status = {Error::LimitExceeded, "too many lights; raise PlannerOptions::max_lights"}};
    }
    if (options.type == LightType::Sun && engine_->lights.suns() == detail::kMaxSuns) {
        return {.status = kTooManySuns};
    }
    return {engine_->lights.add(options, engine_->atlas)};
}

Status Planner::set_light(LightId light, const LightOptions& options) {
    detail::Lights& lights = engine_->lights;
    if (!lights.slots().holds(light)) {
        return kStaleLight;
    }
    const LightOptions& before = lights.slots()[light.index].options;
    if (before == options) {
        return {};
    }
    if (const Status status = detail::validate(options, engine_->options); !status) {
        return status;
    }
    if (options.type == LightType::Sun && before.type != LightType::Sun &&
        lights.suns() == detail::kMaxSuns) {
        return kTooManySuns;
    }
    lights.set(light, options, engine_->atlas);
    return {};
}

Status Planner::remove_light(LightId light) {
    if (!engine_->lights.slots().holds(light)) {
        return kStaleLight;
    }
    engine_->lights.remove(light, engine_->atlas);
    return {};
}

Result<CasterId> Planner::add_caster(const CasterOptions& options) {
    if (const Status status = detail::validate(options); !status) {
        return {.status = status};
    }
    if (engine_->casters.slots().count() == kMaxCasters) {
        return {.status = {Error::LimitExceeded, "a planner takes at most 4,000,000 casters"}};
    }
    return {engine_->casters.add(options)};
}

Status Planner::set_caster(CasterId caster, const CasterOptions& options) {
    if (!engine_->casters.slots().holds(caster)) {
        return kStaleCaster;
    }
    if (const Status status = detail::validate(options); !status) {
        return status;
    }
    if (engine_->casters.slots()[caster.index].options != options) {
        engine_->casters.set(caster, options);
    }
    return {};
}

Status Planner::move_caster(CasterId caster, const Matrix& transform) {
    if (!engine_->casters.slots().holds(caster)) {
        return kStaleCaster;
    }
    CasterOptions options = engine_->casters.slots()[caster.index].options;
    options.transform = transform;
    return set_caster(caster, options);
}

Status Planner::touch_caster(CasterId caster) {
    if (!engine_->casters.slots().holds(caster)) {
        return kStaleCaster;
    }
    engine_->casters.set(caster, engine_->casters.slots()[caster.index].options);
    return {};
}

Status Planner::remove_caster(CasterId caster) {
    if (!engine_->casters.slots().holds(caster)) {
        return kStaleCaster;
    }
    engine_->casters.remove(caster);
    return {};
}

Status Planner::invalidate(LightId light) {
    if (!engine_->lights.slots().holds(light)) {
        return kStaleLight;
    }
    redraw(engine_->lights.slots()[light.index]);
    return {};
}

void Planner::invalidate() {
    for (detail::Light& light : engine_->lights.slots()) {
        redraw(light);
    }
}

Result<Plan> Planner::plan(const Frame& frame) {
    return engine_->has_back_end ? Result<Plan>{.status = kBackEndPlans} : engine_->plan(frame);
}

Status Planner::commit() {
    return engine_->has_back_end ? kBackEndPlans : engine_->finish(true);
}

Status Planner::abandon() {
    return engine_->has_back_end ? kBackEndPlans : engine_->finish(false);
}

Stats Planner::stats() const {
    Stats sum = engine_->stats;
    for (const auto count : {&Stats::views_drawn, &Stats::views_cached, &Stats::passes,
                             &Stats::lights_degraded, &Stats::tiles, &Stats::active_tiles}) {
        sum.*count += engine_->page_stats.*count;
    }
    for (const auto count : {&Stats::atlas_texels, &Stats::resident_texels, &Stats::wasted_texels,
                             &Stats::texels_drawn, &Stats::redraws_avoided}) {
        sum.*count += engine_->page_stats.*count;
    }
    return sum;
}

Result<LightState> Planner::light_state(LightId light) const {
    if (!engine_->lights.slots().holds(light)) {
        return {.status = kStaleLight};
    }
    const detail::Light& stored = engine_->lights.slots()[light.index];
    const detail::PageState pages = stored.pages.visible ? stored.pages : detail::PageState{};
    LightState state{stored.visible || pages.visible, detail::is_degraded(stored) || pages.degraded,
                     pages.texels};
    for (const detail::View& view : stored.views) {
        state.texels += view.needed ? detail::area(view.rect) : 0;
    }
    return {state};
}

size_t Planner::views(std::span<ViewInfo> views) const {
    const auto& lights = engine_->lights.slots();
    size_t count = 0;
    for (uint32_t light = 0; light < lights.size(); ++light) {
        for (uint32_t index = 0; index < lights[light].views.size(); ++index) {
            const detail::View& view = lights[light].views[index];
            if (view.drawn && count++ < views.size()) {
                const auto age = static_cast<uint32_t>(engine_->frame_number() - view.last_drawn);
                views[count - 1] = {lights.id(light), index % detail::kMaxCascades, view.rect, age,
                                    view.needed};
            }
        }
    }
    return count;
}

std::array<char, 192> status_line(const Stats& stats) {
    const double used = 100.0 * static_cast<double>(stats.resident_texels) /
                        static_cast<double>(std::max<uint64_t>(stats.atlas_texels, 1));
    std::array<char, 192> line{};
    std::snprintf(line.data(), line.size(),
                  "shadows: %u lights (%u degraded), views %u drawn %u cached %u deferred, "
                  "tiles %u active of %u, atlas %.0f%% used",
                  stats.lights_visible, stats.lights_degraded, stats.views_drawn,
                  stats.views_cached, stats.views_deferred, stats.active_tiles, stats.tiles, used);
    return line;
}

}  // namespace gnomon
