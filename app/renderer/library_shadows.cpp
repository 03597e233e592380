#include "renderer/library_shadows.h"

#include <algorithm>
#include <tuple>

#include "renderer/renderer.h"

namespace gnomon::renderer {
namespace {

constexpr Conventions kConventions{.depth_range = DepthRange::ZeroToOne,
                                   .reversed_z = true,
                                   .y_axis = YAxis::Down,
                                   .handedness = Handedness::Right};

// As require, for a call whose arguments come from the settings.
void require_setting(const Status& status, const std::string& subject) {
    if (status.error != Error::OutOfMemory && status.error != Error::DeviceFailed && !status) {
        throw SettingsError(subject + ": " + status.message);
    }
    require(status, subject.c_str());
}

FilterSet filters_in_use(const scene::Pose& pose, const Settings& settings) {
    FilterSet filters = settings.planner.filters;
    for (size_t i = 0; i < pose.lights.size(); ++i) {
        if (const auto light = light_options(pose, i, settings))
            filters |= filter_bit(light->filter.kind);
    }
    return filters != 0 ? filters : filter_bit(Filter::Hard);
}

auto chosen_fields(const PlannerOptions& options) {
    return std::tie(options.max_lights, options.memory_budget, options.max_texture_size,
                    options.static_cache, options.min_tile, options.eviction_frames);
}

// What keeps these settings from pages; empty if nothing does.
std::string obstacle_to_pages(const scene::Pose& pose, const Settings& settings) {
    const PlannerOptions& planner = settings.planner;
    const PlannerOptions usual;
    if (settings.update_budget != 0) return "an update budget";
    if (settings.last_cascade != CasterOptions{}.last_cascade) return "a last cascade";
    if (planner.static_cache != usual.static_cache || planner.min_tile != usual.min_tile ||
        planner.eviction_frames != usual.eviction_frames) {
        return "the atlas's cache, tile and eviction settings";
    }
    if (planner.memory_budget < 2 << 20) return "less than 2 MiB of memory";
    for (size_t i = 0; i < pose.lights.size(); ++i) {
        const auto light = light_options(pose, i, settings);
        if (light && !can_serve(Method::Pages, *light)) {
            return "light " + std::to_string(i) +
                   "'s settings: they serve the pcf and hard filters, with no preset, resolution, "
                   "culling, edge falloff, shadow distance, or manual fit or bias";
        }
    }
    return {};
}

std::optional<vulkan::PageOptions> pages_for(const scene::Pose& pose, const Settings& settings) {
    if (settings.maps == Maps::Atlas) return std::nullopt;
    const std::string obstacle = obstacle_to_pages(pose, settings);
    if (obstacle.empty()) {
        return {{.density = settings.page_density,
                 .memory_share = 1.0F,
                 .rasteriser = settings.rasteriser}};
    }
    if (settings.maps == Maps::Paged || settings.page_density != 0.0F ||
        settings.rasteriser != vulkan::Rasteriser::Automatic) {
        throw SettingsError("paged maps cannot be used with " + obstacle);
    }
    return std::nullopt;
}

std::unique_ptr<vulkan::Backend> make_backend(const gpu::Device& device, PlannerOptions planner,
                                              const std::optional<vulkan::PageOptions>& pages,
                                              FilterSet filters, size_t light_count) {
    planner.conventions = kConventions;
    planner.filters = filters;
    planner.max_lights = std::max(planner.max_lights, static_cast<uint32_t>(light_count));
    planner.max_texture_size =
        std::min(planner.max_texture_size, device.limits().maxImageDimension2D);
    auto backend = vulkan::Backend::create({.instance = device.instance(),
                                            .physical_device = device.physical(),
                                            .device = device,
                                            .get_instance_proc_addr = vkGetInstanceProcAddr,
                                            .frames_in_flight = kFramesInFlight,
                                            .planner = planner,
                                            .pages = pages,
                                            .debug_labels = device.instance().labelling()});
    require_setting(backend.status, "cannot set up shadows");
    return std::move(backend.value);
}

}  // namespace

std::optional<LightOptions> light_options(const scene::Pose& pose, size_t index,
                                          const Settings& settings) {
    const scene::PosedLight& posed = pose.lights[index];
    if (!posed.light.casts_shadow) return std::nullopt;
    LightOptions light{.position = to_vector(posed.position),
                       .direction = to_vector(posed.direction)};
    if (posed.light.type == scene::LightType::Sun) {
        light.angular_diameter = static_cast<float>(posed.angular_diameter);
    } else {
        light.type =
            posed.light.type == scene::LightType::Spot ? LightType::Spot : LightType::Point;
        light.range = static_cast<float>(posed.light.range);
        light.radius = static_cast<float>(posed.radius);
    }
    if (light.type == LightType::Spot)
        light.cone_angle = static_cast<float>(2.0 * posed.light.outer_cone);
    if (settings.configure_light) settings.configure_light(index, light);
    return light;
}

bool uses_pages(const scene::Pose& pose, const Settings& settings) {
    return pages_for(pose, settings).has_value();
}

LibraryShadows::LibraryShadows(const gpu::Device& device, const GpuScene& scene,
                               const scene::Pose& pose, const Settings& settings)
    : scene_(scene),
      asked_(settings.planner),
      filters_(filters_in_use(pose, settings)),
      pages_(pages_for(pose, settings)),
      has_blended_(std::ranges::count(scene.source.materials, scene::AlphaMode::Blend,
                                      &scene::Material::alpha_mode) > 0),
      backend_(make_backend(device, asked_, pages_, filters_, pose.lights.size())),
      casters_(*backend_, scene, settings.last_cascade),
      lights_(pose.lights.size()),
      options_(pose.lights.size()) {}

bool LibraryShadows::suits(const scene::Pose& pose, const Settings& settings) const {
    return settings.shadows == ShadowMode::Gnomon &&
           chosen_fields(settings.planner) == chosen_fields(asked_) &&
           pages_for(pose, settings) == pages_ && (filters_in_use(pose, settings) & ~filters_) == 0;
}

void LibraryShadows::follow(const scene::Pose& pose, const Settings& settings) {
    for (size_t i = 0; i < lights_.size(); ++i) options_[i] = light_options(pose, i, settings);

    cpu_ms_ = update_ms_ = 0.0;
    const Stopwatch stopwatch(cpu_ms_);
    casters_.follow(settings.last_cascade);
    for (size_t i = 0; i < lights_.size(); ++i) sync_light(i, options_[i]);
    choose_masked_lights(settings);
}

void LibraryShadows::sync_light(size_t index, const std::optional<LightOptions>& options) {
    Planner& planner = backend_->planner();
    LightId& id = lights_[index];
    Status status;
    if (options && id) {
        status = planner.set_light(id, *options);
    } else if (options) {
        const Result<LightId> added = planner.add_light(*options);
        status = added.status;
        if (added) id = added.value;
    } else if (id) {
        status = planner.remove_light(std::exchange(id, {}));
    }
    if (!status) require_setting(status, "light " + std::to_string(index));
}

void LibraryShadows::choose_masked_lights(const Settings& settings) {
    // A mask moves a lookup into compute, or spares the shading its code. Where it can do neither,
    // it is only one more pass.
    const auto shadowed =
        std::ranges::count(options_, true, &std::optional<LightOptions>::has_value);
    const bool mask_lamps = shadowed <= settings.masked_lights || settings.path == Path::Forward ||
                            settings.lighting == LightingStage::Fragment;
    masked_.clear();
    binding_ = {};
    for (const bool suns : {true, false}) {
        for (size_t i = 0; i < lights_.size(); ++i) {
            const std::optional<LightOptions>& light = options_[i];
            if (!light || (light->type == LightType::Sun) != suns) continue;
            const bool soft = light->angular_diameter > 0.0F || light->radius > 0.0F;
            const FilterSet code = filter_bit(light->filter.kind) | (soft ? kSoftCode : 0) |
                                   (pages_ ? kPageCode : kAtlasCode);
            binding_.blended_filters |= code;
            if (masked_.size() < settings.masked_lights && (suns || mask_lamps)) {
                masked_.push_back(lights_[i]);
            } else {
                binding_.opaque_filters |= code;
            }
        }
    }
}

ShadowBinding LibraryShadows::record(VkCommandBuffer commands, const FrameInput& frame) {
    const Camera camera{.view = to_matrix(frame.view.view_from_world),
                        .projection = to_matrix(frame.view.projection),
                        .width = frame.view.extent.width,
                        .height = frame.view.extent.height,
                        .cut = frame.measuring};
    const vulkan::CameraDepth depth{
        frame.depth, gpu::kDepthRead.layout, masked_, {.extent = frame.view.extent}, has_blended_};
    Frame planned{.cameras = {&camera, 1},
                  .origin = to_vector(frame.view.origin),
                  .update_budget = frame.settings.update_budget};
    const scene::Bounds& receivers = scene_.placements.non_caster_bounds();
    if (!receivers.empty()) planned.receivers = to_bounds(receivers);

    const Stopwatch stopwatch(cpu_ms_);
    {
        const Stopwatch update_stopwatch(update_ms_);
        require(backend_->update(commands, planned, {&depth, 1}), "cannot plan shadows");
    }
    require(backend_->mark(commands), "cannot measure receivers");
    if (!frame.measuring) {
        require(backend_->draw(commands), "cannot draw shadows");
        require(backend_->resolve(commands), "cannot resolve shadows");
    }
    binding_.set = backend_->receiver_set();
    return binding_;
}

uint32_t LibraryShadows::shader_index(size_t light) const {
    return lights_[light] ? lights_[light].index : kNoShadow;
}

void LibraryShadows::submitted() {
    const Stopwatch stopwatch(cpu_ms_);
    require(backend_->commit(), "cannot commit shadows");
}

void LibraryShadows::finished() {
    const Stopwatch stopwatch(cpu_ms_);
    require(backend_->frames_finished(), "cannot finish shadows");
}

FrameStats LibraryShadows::stats() const {
    return {.shadows = backend_->planner().stats(),
            .shadow_cpu_ms = cpu_ms_,
            .update_cpu_ms = update_ms_,
            .shadow_gpu = backend_->stats()};
}

}  // namespace gnomon::renderer
