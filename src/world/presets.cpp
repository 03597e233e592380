// The fixed sizes, fits and biases of the systems that gnomon replaces.
#include "gnomon/light.h"

#include <algorithm>

namespace gnomon {
namespace {

// These systems fall back on 10,000 for a light with no range.
FitOptions lamp_planes(const LightOptions& light, float near) {
    const float far = std::min(light.range, 10000.0F);
    return {.kind = Fit::Frustum, .near_plane = near < far ? near : 0.01F * far, .far_plane = far};
}

FitOptions around_casters(float near, float far) {
    return {.kind = Fit::Casters, .near_plane = near, .far_plane = far};
}

void set_babylon(LightOptions& light, Preset preset) {
    const bool sun = light.type == LightType::Sun;
    light.resolution = sun ? 1024 : 512;
    light.fit = sun ? around_casters(1.0F, 10000.0F) : lamp_planes(light, 1.0F);
    light.filter = {.kind = Filter::Square, .square = {5, SquareTaps::Tent}};
    light.bias = BiasOptions{.constant = 0.5F * 0.00005F};
    if (sun && preset == Preset::BabylonEsm) {
        light.filter = {.kind = Filter::Esm,
                        .esm = {.blur_samples = 65, .blur_scale = 2, .receive_only = true}};
        light.bias = BiasOptions{.constant = 0.00005F};
    } else if (sun && preset == Preset::BabylonCascades) {
        light.fit = {.kind = Fit::Slices};
    }
}

void set_wgpu(LightOptions& light) {
    light.resolution = 1024;
    light.update = Update::EveryFrame;
    light.filter = {
        .kind = Filter::Square, .square = {3, SquareTaps::Nearest}, .min_visibility = 0.2F};
    light.bias = BiasOptions{.constant = 0.00008F, .grazing = 0.00022F, .slope = 0.25F};
    if (light.type != LightType::Sun) {
        light.fit = {.kind = Fit::Frustum, .near_plane = 0.1F, .far_plane = 64.0F};
    }
    constexpr float kHundredDegrees = 1.7453293F;
    if (light.type == LightType::Spot && light.cone_angle <= kHundredDegrees) {
        light.fit.field_of_view = kHundredDegrees;
    }
}

void set_id_game_engine(LightOptions& light) {
    const bool sun = light.type == LightType::Sun;
    light = with_quality(light, Quality::High);
    light.cull = Cull::Back;
    light.bias = BiasOptions{.constant = 0.0015F,
                             .secant_limit = 10.0F,
                             .normal_metres = 0.02F,
                             .scale_by_cascade = sun};
    const FitOptions cascades{.kind = Fit::Slices,
                              .split_weight = 0.75F,
                              .blend = 0.0F,
                              .snap = false,
                              .distance = 300.0F,
                              .near_plane = 0.5F,
                              .depth_padding = 1.0F};
    light.fit = sun ? cascades : lamp_planes(light, 0.5F);
}

void set_ogpu(LightOptions& light) {
    light.resolution = 2048;
    light.filter.kind = Filter::Hard;
    // Its constant caster bias of 1 is one step of a 24-bit depth.
    light.bias = BiasOptions{.constant = 0.002F + 0x1p-24F, .slope = 1.75F};
    light.fit = light.type == LightType::Sun
                    ? FitOptions{.kind = Fit::Box, .near_plane = 0.1F, .far_plane = 100.0F}
                    : lamp_planes(light, 0.5F);
}

void set_spark(LightOptions& light) {
    light.resolution = light.priority > 0.8F ? 1024 : light.priority > 0.4F ? 512 : 256;
    light.filter = {.kind = Filter::Pcss, .pcss = {.relative_size = 1.0F}};
    light.bias = BiasOptions{.constant = 0.002F, .normal_texels = 0.5F};
    light.fit = light.type == LightType::Sun ? FitOptions{.kind = Fit::Spheres, .near_plane = 0.1F}
                                             : lamp_planes(light, 0.1F);
}

}  // namespace

LightOptions with_preset(LightOptions light, Preset preset) {
    light.update = Update::OnChange;
    light.cull = Cull::None;
    light.filter = {};
    light.fit = {};
    switch (preset) {
        case Preset::BabylonPcf:
        case Preset::BabylonEsm:
        case Preset::BabylonCascades:
            set_babylon(light, preset);
            break;
        case Preset::Wgpu:
            set_wgpu(light);
            break;
        case Preset::IdGameEngine:
            set_id_game_engine(light);
            break;
        case Preset::Ogpu:
            set_ogpu(light);
            break;
        case Preset::Spark:
            set_spark(light);
            break;
    }
    return light;
}

LightOptions with_quality(LightOptions light, Quality quality) {
    // A value past the last gives a kernel that the planner refuses.
    const uint32_t step = std::min(static_cast<uint32_t>(quality), 4U);
    light.resolution = 512U << step;
    light.filter.kind = step == 0 ? Filter::Hard : Filter::Square;
    light.filter.square = step == 0 ? SquareOptions{} : SquareOptions{.size = 2 * step + 1};
    light.filter.pcss = {};
    light.filter.esm = {};
    if (light.type == LightType::Sun && light.fit.kind == Fit::Automatic) {
        light.fit.kind = Fit::Spheres;
    }
    return light;
}

}  // namespace gnomon
