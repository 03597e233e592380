#include "cli/shot_options.h"

namespace gnomon::cli {
namespace {

constexpr uint32_t kLargestSide = 8192;  // of a picture

void read_size(const Value& size, renderer::Settings& settings) {
    const std::vector<Value> sides = size.split('x');
    if (sides.size() != 2) size.refuse("a width and a height, such as 1280x720");
    settings.width = sides[0].whole(1, kLargestSide);
    settings.height = sides[1].whole(1, kLargestSide);
}

void read_renderer_flags(const Flags& flags, renderer::Settings& settings) {
    if (const auto value = find(flags, "--size")) read_size(*value, settings);
    if (const auto value = find(flags, "--path")) {
        settings.path = static_cast<renderer::Path>(value->choice("forward|deferred"));
    }
    if (const auto value = find(flags, "--shadows")) {
        settings.shadows = static_cast<renderer::ShadowMode>(value->choice("none|gnomon|classic"));
    }
    if (settings.shadows == renderer::ShadowMode::Classic) {
        settings.lighting = renderer::LightingStage::Fragment;
    }
    if (const auto value = find(flags, "--lighting")) {
        if (settings.path == renderer::Path::Forward) refuse_idle(value->flag, "--path deferred");
        settings.lighting = static_cast<renderer::LightingStage>(value->choice("compute|fragment"));
    }
    if (const auto value = find(flags, "--fog"))
        settings.fog = static_cast<float>(value->number(0.0, 1e6));
    if (const auto value = find(flags, "--debug")) {
        settings.debug = static_cast<renderer::DebugView>(value->choice(kDebugViews));
    }
    const std::optional<Value> library_flag = find_library_flag(flags);
    if (library_flag && settings.shadows != renderer::ShadowMode::Gnomon) {
        refuse_idle(library_flag->flag, "--shadows gnomon");
    }
}

// One name is the settings' own method. Several are returned, for the lights.
std::vector<Method> read_methods(const Value& names, renderer::Settings& settings) {
    using enum renderer::Maps;
    std::vector<Method> methods;
    for (const Value& name : names.split(',')) {
        settings.maps = std::array{Auto, Rays, Atlas, Paged}[name.choice("auto|rays|atlas|paged")];
        methods.push_back(renderer::method_of(settings.maps));
    }
    if (methods.size() == 1) return {};
    settings.maps = Auto;
    return methods;
}

std::optional<LampShape> read_shape(const Flags& flags) {
    const std::optional<Value> kind = find(flags, "--light-shape");
    const std::optional<Value> size = find(flags, "--light-size");
    if (!kind && !size) return std::nullopt;
    if (!kind) refuse_idle("--light-size", "--light-shape");
    const auto shape = static_cast<scene::LightShape>(kind->choice("rect|disc|tube") + 1);
    if (!size) refuse_idle("--light-shape", "--light-size");
    if (flags.contains("--light-radius"))
        throw UsageError("--light-radius is for spheres, so it cannot go with --light-shape");
    const std::vector<Value> sides = size->split('x');
    if (sides.size() != 2) size->refuse("a width and a height in metres, such as 2x0.1");
    return LampShape{shape, sides[0].number(1e-6, 1e6), sides[1].number(1e-6, 1e6)};
}

void read_map_flags(const Flags& flags, renderer::Settings& settings) {
    if (const auto value = find(flags, "--time-budget")) {
        settings.time_budget_ms = static_cast<float>(value->number(0.0, 1e6));
        if (settings.maps != renderer::Maps::Auto) refuse_idle(value->flag, "--maps auto");
    }
    for (const char* flag :
         {"--memory-budget", "--no-cache", "--atlas", "--density", "--rasteriser"}) {
        if (flags.contains(flag) && settings.maps == renderer::Maps::Rays)
            refuse_idle(flag, "shadow maps, not --maps rays");
    }
    if (const auto value = find(flags, "--memory-budget")) {
        settings.planner.memory_budget = uint64_t{value->whole(1, 2048)} << 20;
    }
    if (const auto value = find(flags, "--update-budget")) settings.update_budget = value->whole();
    if (const auto value = find(flags, "--last-cascade")) {
        settings.last_cascade = value->whole(0, 255);
    }
    if (const auto value = find(flags, "--density")) {
        settings.page_density = static_cast<float>(value->number(0.0, 16.0));
        if (settings.page_density > 0.0F && settings.page_density < 0.05F) {
            value->refuse("0, or a number from 0.05 to 16");
        }
    }
    if (const auto value = find(flags, "--rasteriser")) {
        settings.rasteriser =
            static_cast<vulkan::Rasteriser>(value->choice("auto|compute|hardware"));
    }
    // Under `auto` another method might be chosen, and these would silently do nothing.
    for (const char* flag : {"--density", "--rasteriser"}) {
        if (!flags.contains(flag)) continue;
        if (settings.maps == renderer::Maps::Atlas) refuse_idle(flag, "--maps paged");
        settings.maps = renderer::Maps::Paged;
    }
    if (flags.contains("--atlas") && settings.maps == renderer::Maps::Auto) {
        settings.maps = renderer::Maps::Atlas;
    }
}

glm::dvec3 read_sun_direction(const Value& value) {
    const std::vector<Value> angles = value.split(',');
    if (angles.size() != 2) value.refuse("a bearing and an elevation in degrees, such as -50,45");
    const double bearing = glm::radians(angles[0].number(-360.0, 360.0));
    const double elevation = glm::radians(angles[1].number(-90.0, 90.0));
    return {std::sin(bearing) * std::cos(elevation), std::sin(elevation),
            std::cos(bearing) * std::cos(elevation)};
}

}  // namespace

ShotOptions::ShotOptions(const Request& request) : edits(request.flags), flags(request.flags) {
    if (request.command == Command::Bench) settings = {.width = 1920, .height = 1080};
    read_renderer_flags(flags, settings);
    if (const auto value = find(flags, "--maps")) methods = read_methods(*value, settings);
    read_map_flags(flags, settings);
    shape = read_shape(flags);

    if (const auto value = find(flags, "--step")) step = value->number();
    if (const auto value = find(flags, "--frames")) frames = value->whole(1, kLongestRun);
    animation = find(flags, "--animation");
    const bool plays = frames > 1U || request.has("--sequence") || request.has("--flicker");
    if (plays || animation) time = 0.0;
    for (const char* flag : {"--drift", "--sun-turn"}) {
        if (!plays && request.has(flag)) refuse_idle(flag, "--frames 2 or more");
    }
    if (const auto value = find(flags, "--drift")) drift = value->number(-1e6, 1e6);
    if (const auto value = find(flags, "--sun-turn")) {
        sun_turn = glm::radians(value->number(-1e6, 1e6));
    }
    if (const auto value = find(flags, "--time")) time = value->number();
    if (const auto value = find(flags, "--light")) light = value->whole();
    if (const auto value = find(flags, "--camera")) {
        staging.camera = value->text == "framed";
        if (!staging.camera && !value->is_whole()) value->refuse("a whole number or 'framed'");
        if (!staging.camera) camera = value->whole();
    }
    if (const auto value = find(flags, "--sun-direction")) {
        staging.to_sun = read_sun_direction(*value);
    }
    staging.ground = request.has("--shadow-catcher");
}

}  // namespace gnomon::cli
