// One frame of planning, from the edits to the commands and uploads.
#include "planner/engine.h"

#include "world/validate.h"

namespace gnomon::detail {
namespace {

bool maps_take(std::span<const Camera> cameras) {
    return !cameras.empty() && cameras.size() <= kMaxCameras;
}

}  // namespace

Engine::Engine(const PlannerOptions& planner_options)
    : options(planner_options),
      held(options.methods & ~method_bit(Method::Pages)),
      caster_index(holds(held, Method::Rays)) {
    if (kBuildsMaps && holds(held, Method::Atlas)) {
        atlas.emplace(options);
        receiver_data = ReceiverData(options);
    }
    if (holds(held, Method::Rays)) {
        rays.emplace(options, world);
        world.keeps_meshes = true;
    }
}

void Engine::attach(const BackEndOffer& offer) {
    back_end = offer;
    if (rays) {
        rays->prefer_small_uploads();
    }
    held = offer.pages ? options.methods : held;
    world.keeps_meshes = true;
    world.keeps_alpha_maps = (held & kMapMethods) != 0;
    if (!atlas) {
        receiver_data = ReceiverData(options);
    }
}

Status Engine::set_geometry(CasterId caster, const Geometry& geometry, bool gpu_posed) {
    if (!world.casters().holds(caster)) {
        return kStaleCaster;
    }
    if (const Status status = validate(geometry, world); !status) {
        return status;
    }
    const Caster& before = world.casters()[caster.index];
    if (geometry == before.geometry && gpu_posed == before.gpu_posed) {
        return {};
    }
    const Status status = rays ? rays->set_geometry(caster.index, geometry, gpu_posed) : Status{};
    if (status) {
        world.set_geometry(caster, geometry, gpu_posed);
    }
    return status;
}

Result<Plan> Engine::plan(const Frame& frame) {
    if (plan_open_) {
        return {.status = {Error::OutOfOrder,
                           "the last frame is still open; commit or abandon it first"}};
    }
    const AllocatorScope scope(options.cpu_allocator);
    Status status = validate(frame);
    status = status ? check_limits(frame) : status;
    status = status && rays ? rays->reserve_frame(frame.cameras.size()) : status;
    status = status ? read_cameras(frame) : status;
    if (!status) {
        return {.status = status};
    }
    plan_open_ = true;
    world.open();
    effort = governor_.choose(frame.time_budget_ms, frame.measured_ms, efforts_for(frame));
    stats_ = {.redraws_avoided = stats_.redraws_avoided, .effort = effort};

    const bool any_mapped = route_lights();
    if (kBuildsMaps) {
        plan_maps(frame, any_mapped);
    }
    count_lights();
    Plan plan{.commands = atlas ? atlas->schedule().commands() : std::span<const Command>{},
              .receiver_bytes = std::as_bytes(receiver_data.rows())};
    if (rays) {
        rays->plan({frame, eyes, methods, effort}, plan);
        stats_.triangles_stored = rays->triangles();
        for (const Upload& upload : plan.uploads) {
            stats_.bytes_uploaded += upload.bytes.size();
        }
    }
    return {plan};
}

Status Engine::finish(bool committed) {
    if (!plan_open_) {
        return {Error::OutOfOrder, "no frame is open; commit and abandon each end one plan"};
    }
    plan_open_ = false;
    world.close(committed);
    if (committed) {
        stats_.redraws_avoided += stats_.views_cached;
        return {};
    }
    if (atlas) {
        atlas->abandon();
    }
    if (rays) {
        rays->abandon();
    }
    return {};
}

Status Engine::read_cameras(const Frame& frame) {
    next_eyes_.clear();
    for (List<Eye>* list : {&eyes, &next_eyes_}) {
        list->reserve(std::max<size_t>(frame.cameras.size(), kMaxCameras));
    }
    for (const Camera& camera : frame.cameras) {
        const Result<Eye> eye = make_eye(camera, options.conventions);
        if (!eye) {
            return eye.status;
        }
        next_eyes_.push_back(eye.value);
    }
    std::swap(eyes, next_eyes_);
    return {};
}

// Maps have room for only so many cameras and suns. Those limits bind what maps cannot hand to
// rays.
Status Engine::check_limits(const Frame& frame) const {
    const CasterCensus& census = world.census();
    uint32_t mapped_suns = 0;
    bool any_mapped = !holds(held, Method::Rays);
    const bool within_limits = maps_take(frame.cameras) && world.suns() <= kMaxSuns;
    for (uint32_t slot = 0; slot < world.lights().size() && !within_limits; ++slot) {
        const LightOptions& light = world.lights()[slot].options;
        if (world.lights().live(slot) &&
            (census.bare > 0 || choose_method(light, held, Effort::Full) != Method::Rays)) {
            any_mapped = true;
            mapped_suns += light.type == LightType::Sun ? 1 : 0;
        }
    }
    if (mapped_suns > kMaxSuns) {
        return kTooManySuns;
    }
    return require({
        {!any_mapped || maps_take(frame.cameras),
         "a frame with shadow maps needs from 1 to 4 cameras; only rays take more, or none"},
        {!back_end || !frame.cameras.empty(), "a back end's frame needs at least one camera"},
        {census.bare == 0 || atlas,
         "a caster has no geometry, so only the atlas can show it; call set_geometry for it, or "
         "put the atlas in PlannerOptions::methods"},
        {census.unposed == 0, "a caster's mesh has no positions; call set_pose for it"},
    });
}

EffortSet Engine::efforts_for(const Frame& frame) const {
    const bool maps_fit = maps_take(frame.cameras) && world.suns() <= kMaxSuns;
    EffortSet steps = effort_bit(Effort::Full);
    if (holds(held, Method::Rays)) {
        // Rays cost as much again for each light. The count is of all lights, seen or not, so that
        // turning the camera changes nothing.
        constexpr uint32_t kMostFullLights = 64;
        steps = world.lights().count() > kMostFullLights ? 0 : steps;
        steps |= effort_bit(Effort::FewerRays);
        steps |= back_end && back_end->half_resolution ? effort_bit(Effort::HalfResolution) : 0;
        steps |= (held & kMapMethods) != 0 && maps_fit ? effort_bit(Effort::Maps) : 0;
    }
    // The cheapest step stays, even if the device asks for less.
    for (EffortSet bit = 1; back_end && bit < effort_bit(back_end->most_effort); bit *= 2) {
        steps = (steps & ~bit) != 0 ? steps & ~bit : steps;
    }
    return steps;
}

// Returns whether any light has maps.
bool Engine::route_lights() {
    const Slots<LightId, Light>& lights = world.lights();
    routes.resize(lights.size());
    methods.resize(lights.size());
    atlas_kinds_.assign(lights.size(), 0);
    bool any_mapped = false;
    for (uint32_t slot = 0; slot < lights.size(); ++slot) {
        Route& route = routes[slot];
        if (!lights.live(slot)) {
            route = {};
            methods[slot] = Method::Automatic;
            continue;
        }
        const Method method = choose_method(lights[slot].options, held, effort);
        if (std::exchange(methods[slot], method) != method || route.light != lights.id(slot)) {
            route = {lights.id(slot)};
        }
        atlas_kinds_[slot] = method == Method::Atlas   ? kBareKinds | kMeshKinds
                             : world.census().bare > 0 ? kBareKinds
                                                       : 0;
        any_mapped = any_mapped || atlas_kinds_[slot] != 0 || method == Method::Pages;
    }
    return any_mapped;
}

void Engine::plan_maps(const Frame& frame, bool any_mapped) {
    if ((held & kMapMethods) != 0) {
        caster_index.update(world, any_mapped || !holds(held, Method::Rays));
        const Box hint = frame.receivers ? to_box(*frame.receivers) : Box{};
        receivers = {caster_index.tree().bounds().joined(hint), !frame.receivers};
    }
    const std::span<const Eye> first_eyes(eyes.data(), std::min<size_t>(eyes.size(), kMaxCameras));
    if (atlas || back_end) {
        receiver_data.begin(world.lights().size(), first_eyes, frame,
                            atlas ? atlas->rect() : Rect{0, 0, 1, 1}, caster_index.tree().bounds());
    }
    if (atlas) {
        const uint32_t listed =
            (world.census().bare > 0 ? kBareKinds : 0) | (back_end ? 0 : kMeshKinds);
        atlas->plan({world, caster_index, frame, first_eyes, receivers, atlas_kinds_, listed},
                    receiver_data, stats_);
    }
}

void Engine::count_lights() {
    for (Route& route : routes) {
        if (!route.light) {
            continue;
        }
        const Method method = methods[route.light.index];
        const bool traced = method == Method::Rays;
        route.seen = method != Method::Atlas &&
                     can_be_seen(world.lights()[route.light.index].options,
                                 traced ? Receivers::anywhere() : receivers, eyes);
        const AtlasLight* mapped = atlas ? atlas->visible(route.light) : nullptr;
        stats_.lights_visible += route.seen || mapped != nullptr ? 1 : 0;
        stats_.lights_traced += traced && route.seen ? 1 : 0;
        stats_.lights_degraded +=
            mapped != nullptr && is_degraded(*mapped) && !route.pages_degraded ? 1 : 0;
    }
}

Stats Engine::stats() const {
    Stats sum = stats_;
    for (const auto count :
         {&Stats::views_drawn, &Stats::views_cached, &Stats::passes, &Stats::lights_degraded,
          &Stats::lights_dropped, &Stats::tiles, &Stats::active_tiles}) {
        sum.*count += page_stats.*count;
    }
    for (const auto count : {&Stats::atlas_texels, &Stats::resident_texels, &Stats::wasted_texels,
                             &Stats::texels_drawn, &Stats::redraws_avoided}) {
        sum.*count += page_stats.*count;
    }
    return sum;
}

LightState Engine::state_of(LightId light) const {
    if (light.index >= routes.size() || routes[light.index].light != light) {
        return {};
    }
    const Route& route = routes[light.index];
    LightState state = atlas ? atlas->state_of(light) : LightState{};
    state.method = methods[light.index];
    if (route.seen) {
        state.visible = true;
        state.degraded = state.degraded || route.pages_degraded;
        state.texels += route.page_texels;
    }
    return state;
}

}  // namespace gnomon::detail
