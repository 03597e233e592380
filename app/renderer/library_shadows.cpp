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

bool has_see_through(const GpuScene& scene, bool casting) {
    return std::ranges::any_of(scene.placements.all(), [&](const Placement& placement) {
        return material_of(scene.source, placement.instance.primitive).see_through() &&
               (placement.casts || !casting);
    });
}

ShadowCode code_of(Method method) {
    if (method == Method::Rays) return kRayCode;
    return method == Method::Pages ? kPageCode : method == Method::Atlas ? kAtlasCode : 0;
}

std::unique_ptr<vulkan::Backend> make_backend(const gpu::Device& device, PlannerOptions planner,
                                              const Methods& methods, FilterSet filters,
                                              size_t light_count) {
    planner.conventions = kConventions;
    planner.filters = filters;
    planner.methods = methods.held;
    planner.max_lights = std::max(planner.max_lights, static_cast<uint32_t>(light_count));
    planner.max_texture_size =
        std::min(planner.max_texture_size, device.limits().maxImageDimension2D);
    auto backend = vulkan::Backend::create({.instance = device.instance(),
                                            .physical_device = device.physical(),
                                            .device = device,
                                            .get_instance_proc_addr = vkGetInstanceProcAddr,
                                            .frames_in_flight = kFramesInFlight,
                                            .planner = planner,
                                            .pages = methods.pages,
                                            .debug_labels = device.instance().labelling()});
    require_setting(backend.status, "cannot set up shadows");
    return std::move(backend.value);
}

void set_shape(LightOptions& light, const scene::PosedLight& posed) {
    if (posed.light.shape == scene::LightShape::Sphere) {
        light.radius = static_cast<float>(posed.radius);
        return;
    }
    light.shape = static_cast<LightShape>(posed.light.shape);
    light.width = static_cast<float>(posed.light.width);
    light.height = static_cast<float>(posed.light.height);
    light.width_axis = to_vector(posed.width_axis);
    light.two_sided = posed.light.two_sided && light.shape != LightShape::Tube;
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
        set_shape(light, posed);
    }
    if (light.type == LightType::Spot)
        light.cone_angle = static_cast<float>(2.0 * posed.light.outer_cone);
    if (settings.configure_light) settings.configure_light(index, light);
    return light;
}

LibraryShadows::LibraryShadows(const gpu::Device& device, const GpuScene& scene,
                               const scene::Pose& pose, const Settings& settings, bool rays_fit)
    : scene_(scene),
      asked_(settings.planner),
      filters_(filters_in_use(pose, settings)),
      rays_fit_(rays_fit),
      see_through_(has_see_through(scene, false)),
      translucent_(has_see_through(scene, true)),
      methods_(wanted_methods(pose, settings)),
      backend_(make_backend(device, asked_, methods_, filters_, pose.lights.size())),
      casters_(*backend_, scene, settings.last_cascade),
      lights_(pose.lights.size()),
      options_(pose.lights.size()) {}

Methods LibraryShadows::wanted_methods(const scene::Pose& pose, const Settings& settings) const {
    Methods methods = methods_for(pose, settings, rays_fit_);
    if (translucent_ && rays_fit_) methods.held |= method_bit(Method::Rays);
    return methods;
}

bool LibraryShadows::suits(const scene::Pose& pose, const Settings& settings) const {
    return settings.shadows == ShadowMode::Gnomon &&
           chosen_fields(settings.planner) == chosen_fields(asked_) &&
           wanted_methods(pose, settings) == methods_ &&
           (filters_in_use(pose, settings) & ~filters_) == 0;
}

void LibraryShadows::follow(const scene::Pose& pose, const Settings& settings) {
    for (size_t i = 0; i < lights_.size(); ++i) {
        std::optional<LightOptions>& light = options_[i] = light_options(pose, i, settings);
        if (light && light->method == Method::Automatic) light->method = methods_.usual;
    }

    cpu_ms_ = update_ms_ = 0.0;
    const Stopwatch stopwatch(cpu_ms_);
    casters_.follow(settings.last_cascade);
    for (size_t i = 0; i < lights_.size(); ++i) sync_light(i, options_[i]);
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

// Before a light's first plan, the one that it asks for.
Method LibraryShadows::method_taken(size_t light) const {
    const Method taken = backend_->planner().light_state(lights_[light]).value.method;
    if (taken != Method::Automatic) return taken;
    // Before its first plan. A mask's depth has no true normals, so rays must not start with one.
    const LightOptions options = options_[light].value_or(LightOptions{});
    const bool traced = methods_.holds(Method::Rays) && can_serve(Method::Rays, options);
    return options.method == Method::Automatic && traced ? Method::Rays : options.method;
}

// By the last plan's methods. Rays need no mask until the library wants one at half resolution.
void LibraryShadows::choose_masked_lights(const Settings& settings) {
    // A mask moves a lookup into compute, or spares the shading its code. Where it can do neither,
    // it is only one more pass.
    const bool halved = backend_->planner().stats().effort == Effort::HalfResolution;
    const auto shadowed =
        std::ranges::count(options_, true, &std::optional<LightOptions>::has_value);
    const bool mask_lamps = halved || shadowed <= settings.masked_lights ||
                            settings.path == Path::Forward ||
                            settings.lighting == LightingStage::Fragment;
    const size_t most = halved ? vulkan::kMaxMasks : settings.masked_lights;
    masked_.clear();
    for (const bool suns : {true, false}) {
        for (size_t i = 0; i < lights_.size() && masked_.size() < most && (suns || mask_lamps);
             ++i) {
            const std::optional<LightOptions>& light = options_[i];
            if (!light || (light->type == LightType::Sun) != suns) continue;
            if (halved || method_taken(i) != Method::Rays) masked_.push_back(lights_[i]);
        }
    }
}

// After the plan, which may have moved a light to another method.
void LibraryShadows::choose_code() {
    binding_ = {.set = backend_->receiver_set()};
    taken_ = 0;
    const bool tinted = translucent_ && methods_.holds(Method::Rays);
    for (size_t i = 0; i < lights_.size(); ++i) {
        const std::optional<LightOptions>& light = options_[i];
        if (!light) continue;
        const Method method = method_taken(i);
        taken_ |= method_bit(method) & kAllMethods;
        const bool soft = light->angular_diameter > 0.0F || light->radius > 0.0F ||
                          light->shape != LightShape::Sphere;
        const ShadowCode look = filter_bit(light->filter.kind) | (soft ? kSoftCode : 0);
        const ShadowCode tint = tinted ? look | kRayCode | kTranslucentCode : 0;
        const ShadowCode whole = look | tint | code_of(method);
        binding_.blended_code |= whole;
        // Near a terminator, receivers trace for themselves even under a mask.
        const bool masked = std::ranges::count(masked_, lights_[i]) > 0;
        binding_.opaque_code |= masked && method != Method::Rays ? tint : whole;
        binding_.opaque_code |= masked ? kMaskCode : 0;
    }
}

ShadowBinding LibraryShadows::record(VkCommandBuffer commands, const FrameInput& frame) {
    const Camera camera{.view = to_matrix(frame.view.view_from_world),
                        .projection = to_matrix(frame.view.projection),
                        .width = frame.view.extent.width,
                        .height = frame.view.extent.height,
                        .cut = frame.measuring};
    const Stopwatch stopwatch(cpu_ms_);
    choose_masked_lights(frame.settings);
    const vulkan::CameraDepth depth{frame.depth,
                                    gpu::kDepthRead.layout,
                                    masked_,
                                    {.extent = frame.view.extent},
                                    see_through_ || frame.settings.fog > 0.0F};
    Frame planned{.cameras = {&camera, 1},
                  .origin = to_vector(frame.view.origin),
                  .update_budget = frame.settings.update_budget,
                  .time_budget_ms = frame.settings.time_budget_ms,
                  .measured_ms = static_cast<float>(frame.timed_ms)};
    // The library adds the casters' own bounds.
    const Placements& placed = scene_.placements;
    const scene::Bounds& receivers =
        placed.non_caster_bounds().empty() ? placed.caster_bounds() : placed.non_caster_bounds();
    if (!receivers.empty()) planned.receivers = to_bounds(receivers);
    {
        const Stopwatch update_stopwatch(update_ms_);
        require(backend_->update(commands, planned, {&depth, 1}), "cannot plan shadows");
    }
    choose_code();
    if (methods_.holds(Method::Pages) || (taken_ & kMapMethods) != 0) {
        require(backend_->mark(commands), "cannot measure receivers");
    }
    if (!frame.measuring) {
        require(backend_->draw(commands), "cannot draw shadows");
        require(backend_->resolve(commands), "cannot resolve shadows");
    }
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
            .methods = taken_,
            .shadow_cpu_ms = cpu_ms_,
            .update_cpu_ms = update_ms_,
            .shadow_gpu = backend_->stats()};
}

}  // namespace gnomon::renderer
