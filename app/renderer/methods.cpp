#include "renderer/methods.h"

#include <algorithm>

#include "renderer/renderer.h"

namespace gnomon::renderer {
namespace {

constexpr ptrdiff_t kMostSunsWithMaps = 8;

// What in the settings keeps every light from rays or pages; null if nothing does.
const char* obstacle(Method method, const Settings& settings) {
    const PlannerOptions& planner = settings.planner;
    const PlannerOptions usual;
    if (settings.update_budget != 0) return "an update budget";
    if (settings.last_cascade != CasterOptions{}.last_cascade) return "a last cascade";
    if (planner.static_cache != usual.static_cache || planner.min_tile != usual.min_tile ||
        planner.eviction_frames != usual.eviction_frames) {
        return "the atlas's cache, tile and eviction settings";
    }
    if (method == Method::Pages) {
        return planner.memory_budget < 2 << 20 ? "less than 2 MiB of memory" : nullptr;
    }
    const bool shows_maps =
        settings.debug >= DebugView::Levels && settings.debug <= DebugView::Maps;
    return shows_maps ? "a view of the maps" : nullptr;
}

bool tunes_pages(const Settings& settings) {
    return settings.page_density != 0.0F || settings.rasteriser != vulkan::Rasteriser::Automatic;
}

void demand(Method method, const LightOptions& light, size_t index, const Settings& settings) {
    if (method == Method::Atlas || method == Method::Automatic) return;
    const bool rays = method == Method::Rays;
    const char* general = obstacle(method, settings);
    if (general == nullptr && can_serve(method, light)) return;
    const std::string refusal =
        rays ? "rays cannot be used with " : "paged maps cannot be used with ";
    if (general != nullptr) throw SettingsError(refusal + general);
    throw SettingsError(refusal + "light " + std::to_string(index) +
                        "'s settings: they serve the pcf and hard filters, with no preset, "
                        "resolution, " +
                        (rays ? "" : "culling, ") +
                        "edge falloff, shadow distance, or manual fit or bias");
}

}  // namespace

Method method_of(Maps maps) {
    constexpr std::array kMethods{Method::Automatic, Method::Atlas, Method::Pages, Method::Rays};
    return kMethods[static_cast<size_t>(maps)];
}

std::string method_names(MethodSet methods) {
    std::string names;
    for (const auto& [method, name] :
         {std::pair{Method::Rays, "rays"}, {Method::Atlas, "atlas"}, {Method::Pages, "paged"}}) {
        if ((methods & method_bit(method)) != 0) (names += names.empty() ? "" : ",") += name;
    }
    return names.empty() ? "none" : names;
}

const char* effort_name(Effort effort) {
    constexpr std::array kNames{"full", "fewer-rays", "half-resolution", "maps"};
    return kNames[static_cast<size_t>(effort)];
}

Methods methods_for(const scene::Pose& pose, const Settings& settings, bool rays_fit) {
    Methods methods{.usual = method_of(settings.maps)};
    if (methods.usual == Method::Automatic && tunes_pages(settings)) methods.usual = Method::Pages;

    // Pages are offered only if they serve every light that is free to choose: where they share
    // the memory with the atlas, both are the worse for it.
    bool offer_rays = rays_fit && obstacle(Method::Rays, settings) == nullptr;
    bool offer_pages = obstacle(Method::Pages, settings) == nullptr;
    bool all_traceable = true;
    ptrdiff_t suns = 0;
    MethodSet named = 0;
    for (size_t i = 0; i < pose.lights.size(); ++i) {
        const std::optional<LightOptions> light = light_options(pose, i, settings);
        if (!light) continue;
        const Method method = light->method == Method::Automatic ? methods.usual : light->method;
        demand(method, *light, i, settings);
        named |= method_bit(method);
        suns += light->type == LightType::Sun ? 1 : 0;
        if (method != Method::Automatic) continue;
        offer_pages = offer_pages && can_serve(Method::Pages, *light);
        all_traceable = all_traceable && can_serve(Method::Rays, *light);
        // Only maps have a cache to control.
        offer_rays = offer_rays && light->update == Update::OnChange;
    }
    if (named == 0) named = method_bit(methods.usual);

    methods.held = named & kAllMethods;
    if ((named & method_bit(Method::Automatic)) != 0) {
        if (offer_rays) methods.held |= method_bit(Method::Rays);
        const Method maps = offer_pages ? Method::Pages : Method::Atlas;
        const bool may_step_down = settings.time_budget_ms > 0.0F && suns <= kMostSunsWithMaps;
        if (!offer_rays || !all_traceable || may_step_down) methods.held |= method_bit(maps);
        if (!offer_rays) methods.usual = maps;
    }
    if (methods.holds(Method::Pages)) {
        methods.pages = {.density = settings.page_density,
                         .memory_share = (named & method_bit(Method::Atlas)) != 0 ? 0.5F : 1.0F,
                         .rasteriser = settings.rasteriser};
    }
    return methods;
}

}  // namespace gnomon::renderer
