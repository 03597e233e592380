// Each preset and quality level draws a scene's shadows. Their numbers are tested with the kernels,
// the fits and the biases.
#include "gpu/chart.h"
#include "gpu/limits.h"
#include "gpu/set.h"

namespace gnomon::test {
namespace {

constexpr std::array kPresetNames{
    "babylon-pcf", "babylon-esm", "babylon-cascades", "wgpu", "idgameengine", "ogpu", "spark"};

TEST(MeasuredPresets, ShadowASceneUnderEveryKindOfLight) {
    vulkan::BackendOptions options = backend_with(kAllFilters & ~filter_bit(Filter::Pcf));
    options.planner.memory_budget = 64 << 20;
    Host host(options);
    host.eyes[0] = {.lens = {.far = 30.0}, .size = {160, 90}};
    host.add(quad(16.0, 16.0), {}, Role::Receiver);
    host.add(hard::props());
    for (const LightOptions& key : key_lights()) {
        LightOptions light = key;
        if (light.type == LightType::Sun) light.position = {-16.0, 12.0, 4.0};
        std::optional<reference::Truth> truth;
        for (int preset = 0; preset <= static_cast<int>(Preset::Spark); ++preset) {
            const std::string name =
                std::string(kPresetNames.at(preset)) + '/' + name_of_type(light.type);
            SCOPED_TRACE(name);
            LightOptions shown = with_preset(light, static_cast<Preset>(preset));
            shown.resolution = std::min(shown.resolution, 1024U);
            const LightId id = add_masked(host, shown);
            host.frame();
            if (!truth) truth = host.truth(id);
            const reference::Score score = reference::score(*truth, host.mask(id));
            const double grain = grain_of(score);
            EXPECT_TRUE(within_limit(name + "/lost", score.false_lit / score.shadowed,
                                     grain / score.shadowed));
            EXPECT_TRUE(within_limit(name + "/false_dark", score.false_dark, grain));
            host.remove(id);
        }
    }
}

TEST(Presets, QualityLevelsSetTheTexelAndTheKernel) {
    vulkan::BackendOptions options =
        backend_with(filter_bit(Filter::Hard) | filter_bit(Filter::Square));
    options.planner.memory_budget = 72 << 20;
    options.planner.static_cache = false;
    Host host(options);
    add_sheet(host, {0.0, -1.0}, {1.0, 1.0}, 50.0);
    const LightId sun = host.add(chart_sun({.kind = Filter::Hard}));
    for (const auto& [quality, size, taps] : {std::tuple{Quality::Low, 512, 1},
                                              {Quality::Medium, 1024, 3},
                                              {Quality::High, 2048, 5},
                                              {Quality::Ultra, 4096, 7}}) {
        host.set(sun, with_quality(chart_sun({}), quality));
        host.frame();
        const double texel = 128.0 / size;
        const std::vector<float> edge =
            host.probe(sun, line({-0.5 * kX + kY}, 0.5 * kX + kY, 1001));
        EXPECT_NEAR(ramp_of(edge, 1.0), taps * texel, 0.01 * texel) << size;
    }
}

}  // namespace
}  // namespace gnomon::test
