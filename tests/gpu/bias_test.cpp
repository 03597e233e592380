// Manual bias, measured as how far behind a sheet a receiver is still lit.
#include "gpu/chart.h"

namespace gnomon::test {
namespace {

constexpr double kSheetHeight = 50.0;

// Tilted about Z, so that it meets the chart's light at this cosine.
glm::dvec3 facing(double cosine) {
    return {std::sqrt(1.0 - cosine * cosine), cosine, 0.0};
}

class Bias : public testing::Test {
protected:
    Bias() { add_sheet(host, {-200.0, -200.0}, {200.0, 200.0}, kSheetHeight); }

    void use(const LightOptions& options) {
        if (light) host.remove(light);
        light = host.add(options);
        host.frame();
    }

    void use(const BiasOptions& bias) {
        LightOptions sun = chart_sun({.kind = Filter::Hard});
        sun.bias = bias;
        use(sun);
    }

    // In metres, to a thousandth of `most`.
    double slack(const glm::dvec3& normal, double most, double z = 0.0) {
        const std::vector<float> seen = host.probe(
            light, line({{0.0, kSheetHeight, z}, normal}, {0.0, kSheetHeight - most, z}, 1001));
        const float darkest = std::ranges::min(seen);
        return 1e-3 * most * static_cast<double>(std::ranges::count_if(seen, [&](float value) {
                   return value > 0.5F * (1.0F + darkest);
               }));
    }

    // The chart's fit, with a preset's filter and bias.
    void use_sun_of(Preset preset) {
        LightOptions sun = with_preset(chart_sun({}), preset);
        sun.fit = chart_sun({}).fit;
        sun.resolution = 128;
        use(sun);
    }

    Host host{backend_with(filter_bit(Filter::Hard) | filter_bit(Filter::Square))};
    LightId light;
};

TEST_F(Bias, ConstantIsAShareOfTheDepthRange) {
    use(BiasOptions{.constant = 0.01F});
    EXPECT_NEAR(slack(kY, 2.0), 1.0, 0.01);
    EXPECT_NEAR(slack(facing(0.2), 2.0), 1.0, 0.01);
}

TEST_F(Bias, SlopeCountsTexelsOfTheReceiversTilt) {
    use(BiasOptions{.slope = 1.75F});
    EXPECT_NEAR(slack(kY, 4.0), 0.0, 0.01);
    EXPECT_NEAR(slack(facing(0.6), 4.0), 1.75 * 0.8 / 0.6, 0.01);
}

TEST_F(Bias, TheNormalOffsetIsInMetresAndTexels) {
    LightOptions sun = chart_sun({.kind = Filter::Hard});
    sun.resolution = 64;
    sun.bias = {.normal_metres = 0.3F, .normal_texels = 0.5F};
    use(sun);
    EXPECT_NEAR(slack(kY, 2.0), 1.3, 0.01);
    EXPECT_NEAR(slack(facing(0.5), 2.0), 0.65, 0.01);
}

TEST_F(Bias, BabylonHalvesItsConstant) {
    use_sun_of(Preset::BabylonPcf);
    EXPECT_NEAR(slack(kY, 0.01), 0.5 * 0.00005 * kChartTop, 5e-5);
}

TEST_F(Bias, WgpuTakesTheGreaterOfConstantAndGrazing) {
    use_sun_of(Preset::Wgpu);
    for (const double cosine : {1.0, 0.8, 0.28}) {
        const double slope = 0.25 * facing(cosine).x / cosine;
        const double bias = std::max(0.00022 * (1.0 - cosine), 0.00008) * kChartTop;
        EXPECT_NEAR(slack(facing(cosine), slope + 0.02), slope + bias, 1.5e-3) << cosine;
    }
}

TEST_F(Bias, IdGameEngineGrowsWithTheSecantUpToTen) {
    use_sun_of(Preset::IdGameEngine);
    for (const double cosine : {1.0, 0.5, 0.2, 0.05}) {
        const double bias = 0.0015 * std::min(1.0 / cosine, 10.0) * kChartTop;
        EXPECT_NEAR(slack(facing(cosine), 2.0), bias + 0.02 * cosine, 0.004) << cosine;
    }
}

TEST_F(Bias, OgpuAddsItsCasterAndReceiverBiases) {
    use_sun_of(Preset::Ogpu);
    EXPECT_NEAR(slack(kY, 0.4), 0.002 * kChartTop, 0.001);
    EXPECT_NEAR(slack(facing(0.8), 2.0), 0.002 * kChartTop + 1.75 * 0.75, 0.004);
}

TEST_F(Bias, SparkAddsHalfATexelAlongTheNormal) {
    use(with_preset(chart_sun({}), Preset::Spark).bias.value_or(BiasOptions{}));
    EXPECT_NEAR(slack(kY, 1.0), 0.002 * kChartTop + 0.5, 0.002);
}

TEST_F(Bias, ASpotsIsAShareOfItsPerspectiveDepth) {
    // A lamp that lights nothing in view is not drawn.
    host.eyes[0].placement = aim({0.0, kSheetHeight + 5.0, 5.0}, kSheetHeight * kY);
    LightOptions spot = spot_at({0.0, kSheetHeight + 10.0, 0.0}, {}, 60.0);
    spot.filter.kind = Filter::Hard;
    spot.fit = {.kind = Fit::Frustum, .near_plane = 1.0F, .far_plane = 100.0F};
    spot.bias = {.constant = 0.005F};
    use(spot);
    EXPECT_NEAR(slack(kY, 1.0), 1.0 / (1.0 / 10.0 - 0.005 * (1.0 - 0.01)) - 10.0, 0.003);
}

TEST_F(Bias, ScalesWithEachCascadesTexel) {
    host.eyes[0].placement = aim({0.0, kSheetHeight, 0.0}, {0.0, kSheetHeight, -1.0});
    LightOptions sun = sun_along(-kY);
    sun.resolution = 128;
    sun.filter.kind = Filter::Hard;
    sun.fit = {.kind = Fit::Slices, .cascades = 2, .splits = {10.0F}, .blend = 0.0F};
    sun.fit.distance = 30.0F;
    for (const bool scaled : {false, true}) {
        sun.bias = {.normal_metres = 0.1F, .scale_by_cascade = scaled};
        use(sun);
        EXPECT_NEAR(slack(kY, 0.5, -5.0), 0.1, 0.002);
        EXPECT_NEAR(slack(kY, 0.5, -20.0), scaled ? 0.3 : 0.1, 0.002);
    }
}

}  // namespace
}  // namespace gnomon::test
