#include "cli/shot.h"

#include <algorithm>
#include <bit>

#include <fmt/core.h>

#include "builtin/builtin.h"
#include "scene/gltf.h"
#include "scene/staging.h"

namespace gnomon::cli {
namespace {

constexpr uint32_t kLargestSide = 8192;  // of a picture

void read_size(const Value& size, renderer::Settings& settings) {
    const std::vector<Value> sides = size.split('x');
    if (sides.size() != 2) size.refuse("a width and a height, such as 1280x720");
    settings.width = sides[0].whole(1, kLargestSide);
    settings.height = sides[1].whole(1, kLargestSide);
}

void read_planner_flags(const Flags& flags, renderer::Settings& settings) {
    if (const auto maps = find(flags, "--maps"); maps && maps->choice("auto|atlas|paged") == 2) {
        throw UsageError("--maps paged is not available yet; use auto or atlas");
    }
    if (const auto budget = find(flags, "--memory-budget")) {
        settings.planner.memory_budget = uint64_t{budget->whole(1, 2048)} << 20;
    }
    if (const auto budget = find(flags, "--update-budget"))
        settings.update_budget = budget->whole();
    if (const auto cap = find(flags, "--last-cascade")) settings.last_cascade = cap->whole(0, 255);
}

scene::Scene open_scene(const std::string& name, const renderer::Settings& settings) {
    std::error_code ignored;
    std::optional<scene::Scene> scene;
    if (!std::filesystem::is_regular_file(name, ignored)) scene = builtin::make(name);
    if (!scene) scene = scene::load_gltf(name);
    for (const std::string& warning : scene->warnings) {
        fmt::print(stderr, "gnomon: warning: {}\n", warning);
    }
    scene::stage(*scene, static_cast<double>(settings.width) / settings.height);
    return std::move(*scene);
}

uint64_t fixed_texels(const LightOptions& light) {
    const bool one_map = light.type == LightType::Spot || light.fit.kind == Fit::Casters ||
                         light.fit.kind == Fit::Box;
    const uint64_t views = one_map ? 1 : light.type == LightType::Sun ? light.fit.cascades : 6;
    return views * light.resolution * light.resolution;
}

}  // namespace

ShotOptions::ShotOptions(const Request& request) : edits(request.flags), flags(request.flags) {
    if (request.command == Command::Bench) settings = {.width = 1920, .height = 1080};
    if (const auto value = find(flags, "--size")) read_size(*value, settings);
    if (const auto value = find(flags, "--time")) time = value->number();
    if (const auto value = find(flags, "--step")) step = value->number();
    if (const auto value = find(flags, "--frames")) frames = value->whole(1, 1000000);
    if (const auto value = find(flags, "--light")) light = value->whole();
    if (const auto value = find(flags, "--path")) {
        settings.path = static_cast<renderer::Path>(value->choice("forward|deferred"));
    }
    if (const auto value = find(flags, "--shadows")) {
        settings.shadows = static_cast<renderer::ShadowMode>(value->choice("none|gnomon|classic"));
    }
    if (settings.shadows == renderer::ShadowMode::Classic) {
        settings.lighting = renderer::LightingStage::Fragment;
    }
    const std::optional<Value> library_flag = find_library_flag(flags);
    if (library_flag && settings.shadows != renderer::ShadowMode::Gnomon) {
        throw UsageError(
            fmt::format("{} has no effect: it needs --shadows gnomon", library_flag->flag));
    }
    read_planner_flags(flags, settings);
}

Shot::Shot(const std::string& name, const ShotOptions& options)
    : options_(options), scene_(open_scene(name, options.settings)), poser_(scene_) {
    options_.settings.configure_light = [this](size_t index, LightOptions& light) {
        options_.edits.apply(index, light);
    };
    seek(0);
    check_lights();
}

void Shot::check_lights() {
    const scene::Pose& pose = poser_.pose();
    if (options_.light >= pose.lights.size()) {
        throw UsageError(fmt::format("--light {} is out of range: the scene's lights are 0 to {}",
                                     options_.light, pose.lights.size() - 1));
    }
    uint64_t texels = 0;
    bool sun = false;
    bool lamp = false;
    for (size_t i = 0; i < pose.lights.size(); ++i) {
        const std::optional<LightOptions> light = light_options(pose, i, options_.settings);
        if (!light) continue;
        texels += fixed_texels(*light);
        (light->type == LightType::Sun ? sun : lamp) = true;
    }
    options_.edits.require_effect();
    if (!sun && options_.flags.contains("--last-cascade")) {
        throw UsageError("--last-cascade has no effect: it needs a sun");
    }
    if (const auto fit = find(options_.flags, "--fit"); fit && fit->text != "auto") {
        if (fit->text == "frustum" ? !lamp : !sun) {
            throw UsageError(fmt::format("--fit {} has no effect: it needs {}", fit->text,
                                         sun ? "a spot or a point light" : "a sun"));
        }
    }

    // Each texel is a float in the atlas and another in the cache.
    PlannerOptions& planner = options_.settings.planner;
    constexpr uint64_t kTexelBytes = 2 * sizeof(float);
    constexpr uint64_t kLargestAtlas = 16384;
    if (!options_.flags.contains("--memory-budget") &&
        texels * kTexelBytes > planner.memory_budget) {
        planner.memory_budget =
            std::bit_ceil(std::min(texels, kLargestAtlas * kLargestAtlas)) * kTexelBytes;
    }
    if (planner.memory_budget > kTexelBytes * planner.max_texture_size * planner.max_texture_size) {
        planner.max_texture_size = kLargestAtlas;
    }
}

renderer::Settings Shot::settings(bool masked) const {
    renderer::Settings settings = options_.settings;
    if (masked) settings.mask_light = options_.light;
    return settings;
}

void Shot::seek(uint32_t frame) {
    // A lone frame with no --time is the default pose; a sequence starts at 0.
    if (options_.time || frame > 0 || options_.frames.value_or(1) > 1) {
        poser_.set_time(options_.time.value_or(0.0) + frame * options_.step);
    }
}

void Shot::draw(renderer::Renderer& renderer, const renderer::Settings& settings) const {
    renderer.render(poser_.pose(), poser_.pose().cameras.front(), settings);
}

reference::Truth Shot::trace() const {
    const scene::Pose& pose = poser_.pose();
    scene::PosedLight light = pose.lights[options_.light];
    if (const auto sized = light_options(pose, options_.light, options_.settings)) {
        light.angular_diameter = sized->angular_diameter;
        light.radius = sized->radius;
    }
    return reference::Tracer(scene_, pose)
        .trace(pose.cameras.front(), light, static_cast<int>(options_.settings.width),
               static_cast<int>(options_.settings.height));
}

}  // namespace gnomon::cli
