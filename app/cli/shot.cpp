#include "cli/shot.h"

#include <algorithm>
#include <bit>

#include <fmt/core.h>

#include "builtin/builtin.h"
#include "scene/animation.h"
#include "scene/gltf.h"

namespace gnomon::cli {
namespace {

void check_index(std::string_view flag, size_t index, size_t count, std::string_view things) {
    if (index < count) return;
    throw UsageError(fmt::format("{} {} is out of range: the scene's {} are 0 to {}", flag, index,
                                 things, count - 1));
}

// Moves the chosen animation to the front, where staging and posing look.
void choose_animation(std::vector<scene::Animation>& clips, const Value& choice) {
    if (clips.empty()) refuse_idle(choice.flag, "a scene with an animation");
    size_t index = std::ranges::find(clips, choice.text, &scene::Animation::name) - clips.begin();
    if (choice.is_whole()) index = choice.whole();
    if (index >= clips.size()) {
        constexpr size_t kMostListed = 12;
        std::string wanted = fmt::format("0 to {} or a name", clips.size() - 1);
        for (size_t i = 0; i < std::min(clips.size(), kMostListed); ++i) {
            if (!clips[i].name.empty()) wanted += fmt::format(" '{}'", clips[i].name);
        }
        choice.refuse(wanted);
    }
    std::swap(clips.front(), clips[index]);
}

uint64_t fixed_texels(const LightOptions& light) {
    const bool one_map = light.type == LightType::Spot || light.fit.kind == Fit::Casters ||
                         light.fit.kind == Fit::Box;
    const uint64_t views = one_map ? 1 : light.type == LightType::Sun ? light.fit.cascades : 6;
    return views * light.resolution * light.resolution;
}

// Makes room for maps of a fixed resolution, unless the budget was given.
void fit_atlas(PlannerOptions& planner, uint64_t texels, bool budget_given) {
    constexpr uint64_t kTexelBytes = 2 * sizeof(float);  // one in the atlas, one in the cache
    constexpr uint64_t kLargestAtlas = 16384;
    if (!budget_given && texels * kTexelBytes > planner.memory_budget) {
        planner.memory_budget =
            std::bit_ceil(std::min(texels, kLargestAtlas * kLargestAtlas)) * kTexelBytes;
    }
    if (planner.memory_budget > kTexelBytes * planner.max_texture_size * planner.max_texture_size) {
        planner.max_texture_size = kLargestAtlas;
    }
}

}  // namespace

scene::Scene open_scene(const std::string& name, const ShotOptions& options) {
    std::error_code ignored;
    std::optional<scene::Scene> scene;
    if (!std::filesystem::is_regular_file(name, ignored)) scene = builtin::make(name);
    if (!scene) scene = scene::load_gltf(name);
    if (options.animation) choose_animation(scene->animations, *options.animation);
    const double aspect = static_cast<double>(options.settings.width) / options.settings.height;
    scene::stage(*scene, aspect, options.staging);
    for (scene::Light& light : scene->lights) {
        if (!options.shape || light.type == scene::LightType::Sun) continue;
        light.shape = options.shape->kind;
        light.width = options.shape->width;
        light.height = options.shape->height;
    }
    return std::move(*scene);
}

Shot::Shot(const std::string& name, const ShotOptions& options)
    : options_(options), scene_(open_scene(name, options)), poser_(scene_) {
    options_.settings.configure_light = [this](size_t index, LightOptions& light) {
        const std::vector<Method>& methods = options_.methods;
        if (!methods.empty()) light.method = methods[index % methods.size()];
        options_.edits.apply(index, light);
    };
    if (options_.staging.ground) options_.settings.catcher = scene_.materials.size() - 1;
    check_index("--light", options_.light, poser_.pose().lights.size(), "lights");
    check_index("--camera", options_.camera, poser_.pose().cameras.size(), "cameras");
    seek(0);
    check_lights();
    for (const std::string& warning : scene_.warnings) warn(warning);
    warn_of_hidden_lights();
}

void Shot::warn_of_hidden_lights() const {
    const auto casts_unlit = [&](const scene::Instance& instance) {
        const int material = scene_.primitives[instance.primitive].material;
        return instance.casts_shadow && scene_.materials[material].unlit;
    };
    if (options_.settings.shadows == renderer::ShadowMode::None ||
        std::ranges::none_of(pose().instances, casts_unlit)) {
        return;
    }
    // A thumbnail is enough to tell.
    const uint32_t shrink = (std::max(options_.settings.width, options_.settings.height) + 95) / 96;
    const auto side = [&](uint32_t full) { return static_cast<int>(std::max(full / shrink, 1U)); };
    const reference::Tracer tracer(scene_, pose());
    const reference::View view(tracer, camera(), side(options_.settings.width),
                               side(options_.settings.height));
    std::map<int, size_t> hidden;  // the first light, by node
    for (size_t i = 0; i < pose().lights.size(); ++i) {
        if (!pose().lights[i].light.casts_shadow) continue;
        const int node = view.unlit_blocker(pose().lights[i]);
        if (node != scene::kNone) hidden.emplace(node, i);
    }
    if (hidden.empty()) return;
    const auto& [node, first_light] = *hidden.begin();
    const scene::Node& owner = scene_.nodes[node];
    const auto quoted = [](const std::string& name) {
        return name.empty() ? "" : " '" + name + "'";
    };
    warn(fmt::format(
        "the unlit mesh{} of node {}{} hides light {} from the whole picture{}: if it should not "
        "cast, set the node's extras.castShadow to false",
        quoted(scene_.meshes[owner.mesh].name), node, quoted(owner.name), first_light,
        hidden.size() > 1 ? fmt::format(", and {} more hide others", hidden.size() - 1) : ""));
}

void Shot::check_lights() {
    const scene::Pose& pose = poser_.pose();
    uint64_t texels = 0;
    bool sun = false;
    bool lamp = false;
    for (size_t i = 0; i < pose.lights.size(); ++i) {
        const std::optional<LightOptions> light = light_options(pose, i, options_.settings);
        if (!light) continue;
        texels += fixed_texels(*light);
        (light->type == LightType::Sun ? sun : lamp) = true;
    }
    if (const auto fit = find(options_.flags, "--fit"); fit && fit->text != "auto") {
        if (fit->text == "frustum" && !lamp)
            refuse_idle(fit->as_typed(), "a spot or a point light");
        if (fit->text != "frustum" && !sun) refuse_idle(fit->as_typed(), "a sun");
    }
    fit_atlas(options_.settings.planner, texels, options_.flags.contains("--memory-budget"));
    options_.edits.check(pose, options_.settings.planner);
    for (const char* flag : {"--last-cascade", "--sun-turn"}) {
        if (!sun && options_.flags.contains(flag)) warn_idle(flag, "a sun");
    }
    if (!lamp && options_.shape) warn_idle("--light-shape", "a spot or a point light");
}

renderer::Settings Shot::settings(bool masked) const {
    renderer::Settings settings = options_.settings;
    if (masked) settings.mask_light = options_.light;
    return settings;
}

uint32_t Shot::frames_to_end() const {
    if (scene_.animations.empty() || options_.step <= 0.0) return 1;
    const double seconds = scene::duration(scene_.animations[0]) - options_.time.value_or(0.0);
    // Keys are floats, so a clip may end a hair before its last whole step.
    const double steps = std::floor(seconds / options_.step + 1e-3);
    return static_cast<uint32_t>(std::clamp<double>(steps + 1.0, 1.0, kLongestRun));
}

void Shot::seek(uint32_t frame) {
    const double played = frame * options_.step;
    if (options_.time) poser_.set_time(*options_.time + played);
    if (options_.drift == 0.0 && options_.sun_turn == 0.0) return;

    moved_ = poser_.pose();
    glm::dmat4& eye = moved_->cameras[options_.camera].world;
    eye[3] += eye[0] * (options_.drift * played);
    const glm::dquat turn = glm::angleAxis(options_.sun_turn * played, glm::dvec3(0.0, 1.0, 0.0));
    for (scene::PosedLight& posed : moved_->lights) {
        if (posed.light.type != scene::LightType::Sun) continue;
        posed.direction = turn * posed.direction;
        posed.width_axis = turn * posed.width_axis;
    }
}

void Shot::draw(renderer::Renderer& renderer, const renderer::Settings& settings) const {
    renderer.render(pose(), camera(), settings, false, poser_.movable());
}

scene::PosedLight Shot::light() const {
    scene::PosedLight light = pose().lights[options_.light];
    if (const auto sized = light_options(pose(), options_.light, options_.settings)) {
        light.angular_diameter = sized->angular_diameter;
        light.radius = sized->radius;
    }
    return light;
}

reference::Truth Shot::trace() const {
    return reference::Tracer(scene_, pose())
        .trace(camera(), light(), static_cast<int>(options_.settings.width),
               static_cast<int>(options_.settings.height));
}

}  // namespace gnomon::cli
