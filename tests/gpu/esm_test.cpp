// Exponential shadow maps: the receive-only form with Babylon Lite's numbers, and the plain one.
#include <numeric>

#include "gpu/chart.h"
#include "gpu/set.h"

namespace gnomon::test {
namespace {

double height_at(double depth) {
    return kChartTop * (1.0 - depth);
}

class Esm : public testing::Test {
protected:
    LightId light(const EsmOptions& esm, uint32_t texels = 128, float darkness = 0.0F) {
        const LightId sun =
            host.add(chart_sun({.kind = Filter::Esm, .esm = esm, .darkness = darkness}, texels));
        host.frame();
        return sun;
    }

    float at_depth(LightId sun, double x, double depth) {
        return host.probe(sun, Probe{{x, height_at(depth), 0.0}});
    }

    Host host{backend_with(Filter::Esm)};
};

TEST_F(Esm, ReceiveOnlyStoresTheExponentialOnAMapClearedToZero) {
    add_sheet(host, {0.0, -64.0}, {64.0, 64.0}, height_at(0.01));
    const LightId sun = light({.blur_samples = 1, .receive_only = true});
    EXPECT_NEAR(1.0 - at_depth(sun, 9.0, 0.0), 0.6065, 1e-4);
    EXPECT_NEAR(1.0 - at_depth(sun, 9.0, 0.004), std::exp(50.0 * 0.004) * 0.6065, 1e-4);
    EXPECT_NEAR(at_depth(sun, 9.0, 0.01), 0.0, 1e-4) << "the caster's own lit side";
    EXPECT_EQ(at_depth(sun, 9.0, 0.9), 0.0F);
    EXPECT_EQ(at_depth(sun, -9.0, 0.9), 1.0F);
}

TEST_F(Esm, ReceiveOnlyStoresItsBiasAndClampsToItsDarkness) {
    add_sheet(host, {-64.0, -64.0}, {64.0, 64.0}, height_at(0.01));
    const LightId sun = light({.blur_samples = 1, .receive_only = true}, 128, 0.25F);
    EXPECT_NEAR(at_depth(sun, 0.0, 0.0), 1.0 - 0.6065, 1e-4);
    EXPECT_NEAR(at_depth(sun, 0.0, 0.5), 0.25, 1e-6);
    LightOptions biased = host.options(sun);
    biased.bias = {.constant = 0.01F};
    host.set(sun, biased);
    host.frame();
    EXPECT_NEAR(1.0 - at_depth(sun, 0.0, 0.0), std::exp(-50.0 * 0.02), 1e-4);
}

// At the caster's own depth, the shadow of a line one texel wide is the blur's weights.
TEST_F(Esm, TheBlurIsA65SampleGaussianAlongEachAxis) {
    const double height = height_at(0.01);
    for (const glm::dvec3& across : {kX, kZ}) {
        const glm::dvec2 along = 64.0 * glm::dvec2(across.z, across.x);
        Body& stripe = add_sheet(host, -along, along + glm::dvec2(across.x, across.z), height);
        const LightId sun = light({.blur_samples = 65, .receive_only = true});
        std::vector<float> weights =
            host.probe(sun, line({0.5 * across + height * kY}, 33.5 * across + height * kY, 34));
        for (float& weight : weights) weight = 1.0F - weight;

        const double outermost = weights[31] + weights[32];
        EXPECT_NEAR(weights[0], 0.0374872, 2e-6);
        EXPECT_NEAR(outermost, 0.00096573, 5e-7);
        EXPECT_NEAR(31.0 + weights[32] / outermost, 31.43122487, 1e-3);
        EXPECT_NEAR(weights[33], 0.0, 1e-7);
        EXPECT_NEAR(2.0 * std::reduce(weights.begin(), weights.end()) - weights[0], 1.0, 1e-4);
        host.remove(sun);
        host.remove(stripe);
    }
}

TEST_F(Esm, TheBlurRunsAtTheReducedSizeInThreePasses) {
    const double height = height_at(0.01);
    add_sheet(host, {0.0, -200.0}, {200.0, 200.0}, height);
    for (const uint32_t scale : {1U, 2U, 4U}) {
        const LightId sun =
            light({.blur_samples = 33, .blur_scale = scale, .receive_only = true}, 256);
        EXPECT_EQ(host.planner().stats().passes, 3U);
        const std::vector<float> edge =
            host.probe(sun, line({{-80.0, height, 9.0}}, {80.0, height, 9.0}, 641));
        const double sigma = 16.0 / 3.0 * scale;
        EXPECT_NEAR(blur_of(edge, 160.0), sigma * std::sqrt(2.0 / kPi), 0.03 * sigma) << scale;
        EXPECT_NEAR(lit_length(edge, 160.0), 80.0, 0.05) << scale;
        host.remove(sun);
    }
}

TEST_F(Esm, ThePlainFormFallsExponentiallyBehindACaster) {
    for (const double depth : {0.02, 0.5, 0.9}) {
        Body& sheet = add_sheet(host, {0.0, -64.0}, {64.0, 64.0}, height_at(depth));
        for (const float exponent : {10.0F, 50.0F, 87.0F}) {
            SCOPED_TRACE(testing::Message() << "depth " << depth << ", exponent " << exponent);
            const LightId sun = light({.exponent = exponent});
            EXPECT_NEAR(at_depth(sun, 20.0, depth), 1.0, 1e-3) << "the caster's own lit side";
            EXPECT_NEAR(at_depth(sun, 20.0, depth + 0.02), std::exp(-0.02 * exponent), 1e-3);
            EXPECT_NEAR(at_depth(sun, -20.0, 0.99), 1.0, 1e-3);
            host.remove(sun);
        }
        host.remove(sheet);
    }
}

TEST_F(Esm, ThePlainFormShadowsAScene) {
    host.add(quad(16.0, 16.0));
    host.add(hard::props());
    for (LightOptions options : {sun_along({4.0, -3.0, -1.0}), point_at({-2.0, 4.0, 3.0}),
                                 spot_at({-4.0, 5.0, 2.0}, {}, 80.0)}) {
        SCOPED_TRACE(static_cast<int>(options.type));
        options.filter.kind = Filter::Esm;
        const LightId id = host.add(options);
        host.masked = {id};
        host.settle();
        const reference::Score score = reference::score(host.truth(id), host.mask(id));
        EXPECT_LT(score.false_dark, 1.0);
        EXPECT_LT(score.false_lit, 0.5 * score.shadowed);
        host.remove(id);
    }
}

TEST_F(Esm, ACasterFarTowardsTheSunDoesNotWashOutNearShadows) {
    const glm::dvec3 travel(4.0, -3.0, -1.0);
    add_set(host);
    host.add(box({1.0, 1.0, 1.0}), {.position = -600.0 * travel});
    LightOptions options = sun_along(travel);
    options.filter.kind = Filter::Esm;
    const LightId sun = add_masked(host, options);
    host.settle();
    const reference::Score score = reference::score(host.truth(sun), host.mask(sun));
    EXPECT_LT(score.false_dark, 1.0);
    EXPECT_LT(score.false_lit, 0.5 * score.shadowed);
}

}  // namespace
}  // namespace gnomon::test
