// The manual fits, measured from their shadows: a hard edge ramps over exactly one texel.
#include "gpu/chart.h"

namespace gnomon::test {
namespace {

class ManualFit : public testing::Test {
protected:
    // The camera looks along -Z, level, from the height at which receivers are probed.
    ManualFit() {
        host.eyes[0] = {aim({}, -kZ), {.yfov = 2.0 * std::atan(0.5), .near = 1.0}, {64, 64}};
    }

    void use(LightOptions options) {
        options.filter = {.kind = Filter::Hard};
        if (light) {
            host.set(light, options);
        } else {
            light = host.add(options);
        }
        host.frame();
    }

    void use(const FitOptions& fit, uint32_t resolution = 128) {
        use({.position = {0.0, 10.0, 0.0}, .resolution = resolution, .fit = fit});
    }

    // Its edge runs along the view, at x = 0.
    Body& add_roof() { return add_sheet(host, {0.0, -500.0}, {500.0, 500.0}, 2.0); }

    double texel_at(double depth, double half = 1.0) {
        return ramp_of(host.probe(light, line({{-half, 0.0, -depth}}, {half, 0.0, -depth}, 2001)),
                       2.0 * half);
    }

    float seen_at(double x, double y, double z) { return host.probe(light, Probe{{x, y, z}}); }

    Host host{backend_with(Filter::Hard)};
    LightId light;
};

TEST_F(ManualFit, CastersAreGrownByATenthOnEachSide) {
    add_sheet(host, {0.0, -5.0}, {40.0, 5.0}, 2.0);
    host.add(quad(900.0, 900.0), {}, Role::Receiver);
    use({.kind = Fit::Casters, .near_plane = 1.0F, .far_plane = 10000.0F});
    EXPECT_NEAR(texel_at(0.0), 48.0 / 128.0, 0.004);
    EXPECT_NEAR(ramp_of(host.probe(light, line({{9.0, 0.0, 4.5}}, {9.0, 0.0, 5.5}, 1001)), 1.0),
                12.0 / 128.0, 0.001);
}

TEST_F(ManualFit, CastersDepthRunsBetweenTheGivenPlanes) {
    add_sheet(host, {-2.0, -1.0}, {0.0, 1.0}, 9.1);
    add_sheet(host, {0.0, -1.0}, {2.0, 1.0}, 8.9);
    use({.kind = Fit::Casters, .near_plane = 1.0F, .far_plane = 30.0F});
    EXPECT_EQ(seen_at(-1.0, 0.0, 0.0), 1.0F);
    EXPECT_EQ(seen_at(1.0, -19.9, 0.0), 0.0F);
    EXPECT_EQ(seen_at(1.0, -20.1, 0.0), 1.0F);
}

TEST_F(ManualFit, ASpotSpansItsConeFromANearPlaneOfOneToItsRange) {
    add_roof();
    add_sheet(host, {-1.0, -1.0}, {1.0, 1.0}, 9.1);
    LightOptions spot = spot_at({0.0, 10.0, 0.0}, {}, 60.0);
    spot.range = 25.0F;
    use(with_preset(spot, Preset::BabylonPcf));
    const double half = 10.0 * std::tan(kPi / 6.0);
    EXPECT_NEAR(texel_at(0.0, 0.1), 2.0 * half / 512.0, 2e-4);
    EXPECT_EQ(seen_at(-1.0, 0.0, 0.0), 1.0F) << "the upper sheet is before the near plane";
    EXPECT_EQ(seen_at(half - 0.01, 0.0, half - 0.01), 0.0F);
    EXPECT_EQ(seen_at(half + 0.01, 0.0, 0.0), 1.0F);
    EXPECT_EQ(seen_at(0.5, -14.9, 0.0), 0.0F);
    EXPECT_EQ(seen_at(0.5, -15.1, 0.0), 1.0F);
}

TEST_F(ManualFit, ASpotMayHaveItsOwnFieldOfView) {
    add_roof();
    use(with_preset(spot_at({0.0, 10.0, 0.0}, {}, 56.0), Preset::Wgpu));
    EXPECT_NEAR(texel_at(0.0, 0.1), 20.0 * std::tan(glm::radians(50.0)) / 1024.0, 2e-4);
    EXPECT_EQ(seen_at(0.5, -53.9, 0.0), 0.0F);
    EXPECT_EQ(seen_at(0.5, -54.1, 0.0), 1.0F);
}

// Under this lens a slice is as wide as its far end is deep, so its texel tells where it ends.
TEST_F(ManualFit, SlicesSplitBetweenEvenAndLogarithmicAndChangeAtRunTime) {
    add_roof();
    for (const auto& [count, weight, size] : {std::tuple{4U, 0.75F, 128U},
                                              {4U, 0.5F, 256U},
                                              {3U, 0.0F, 64U},
                                              {2U, 1.0F, 512U},
                                              {1U, 0.5F, 128U}}) {
        use({.kind = Fit::Slices,
             .cascades = count,
             .split_weight = weight,
             .blend = 0.0F,
             .snap = false,
             .distance = 81.0F},
            size);
        EXPECT_EQ(host.planner().stats().views_drawn, count);
        for (uint32_t i = 1; i <= count; ++i) {
            const double t = static_cast<double>(i) / count;
            const double far = std::lerp(1.0 + 80.0 * t, std::pow(81.0, t), weight);
            const double texel = far / size;
            EXPECT_NEAR(texel_at(0.99 * far, 2.0 * texel), texel, 0.01 * texel)
                << i << "/" << count;
        }
    }
}

TEST_F(ManualFit, ACappedCasterFadesOutOverTheBlendBandOfItsLastCascade) {
    Body& roof = add_roof();
    use({.kind = Fit::Slices, .splits = {11.0F, 31.0F, 61.0F}, .distance = 100.0F});
    for (const auto& [cap, split, band] : {std::tuple{0U, 11.0, 1.0}, {1U, 31.0, 2.0}}) {
        roof.options.last_cascade = cap;
        host.update(roof);
        host.frame();
        EXPECT_NEAR(seen_at(2.0, 0.0, -split + 1.01 * band), 0.0, 1e-4);
        EXPECT_NEAR(seen_at(2.0, 0.0, -split + 0.25 * band), 0.75, 1e-3);
        EXPECT_NEAR(seen_at(2.0, 0.0, -split - 0.01), 1.0, 1e-4);
    }
}

TEST_F(ManualFit, ShadowsFadeOutAtTheShadowDistance) {
    add_roof();
    host.add(quad(200.0, 200.0), at(0.0, -1.0, 0.0), Role::Receiver);
    for (const Fit kind : {Fit::Slices, Fit::Spheres, Fit::Automatic}) {
        use({.kind = kind, .distance = 40.0F}, 512);
        const std::vector<float> below =
            host.probe(light, line({{3.0, 0.0, -30.0}}, {3.0, 0.0, -41.0}, 45));
        EXPECT_TRUE(std::ranges::is_sorted(below));
        EXPECT_EQ(below.front(), 0.0F);
        EXPECT_EQ(below.back(), 1.0F);
        EXPECT_GT(blur_of(below, 11.0), 0.25);
    }
}

TEST_F(ManualFit, TheBoxFollowsTheCamera) {
    add_sheet(host, {-500.0, -500.0}, {500.0, 500.0}, 2.0);
    for (const double x : {0.0, 100.0}) {
        host.eyes[0].placement.position.x = x;
        use({.kind = Fit::Box, .near_plane = 0.5F, .far_plane = 300.0F});
        EXPECT_EQ(seen_at(x + 19.5, 0.0, -19.5), 0.0F);
        EXPECT_EQ(seen_at(x + 20.5, 0.0, 0.0), 1.0F);
        EXPECT_EQ(seen_at(x, 0.0, -20.5), 1.0F);
    }
}

TEST_F(ManualFit, SnappedSpheresHoldStillAsTheCameraMovesAndTurns) {
    host.add(quad(3.0, 3.0), {{0.0, 2.0, -8.0}, turn(17.0)}, Role::Unseen);
    const auto drift = [&](Fit kind, bool snap) {
        std::vector<float> first;
        float most = 0.0F;
        for (int step = 0; step < 5; ++step) {
            host.eyes[0].placement = {{0.013 * step, 0.0, 0.007 * step}, turn(0.7 * step)};
            use({.kind = kind, .cascades = 1, .snap = snap, .distance = 20.0F});
            const std::vector<float> seen =
                host.probe(light, line({{-2.0, 0.0, -8.0}}, {2.0, 0.0, -7.0}, 200));
            if (step == 0) first = seen;
            for (size_t i = 0; i < seen.size(); ++i) {
                most = std::max(most, std::abs(seen[i] - first[i]));
            }
        }
        return most;
    };
    EXPECT_LT(drift(Fit::Spheres, true), 1e-3F);
    EXPECT_GT(drift(Fit::Spheres, false), 0.1F);
    EXPECT_GT(drift(Fit::Slices, true), 0.1F);
}

TEST_F(ManualFit, CullingLeavesOutFacesByTheHostsRuleEvenWhenMirrored) {
    const Shape sheet = quad(2.0, 2.0);
    const glm::dquat over = turn(180.0, kX);
    host.add(sheet, at(0.0, 2.0, 0.0), Role::Unseen);
    host.add(sheet, {.position = {3.0, 2.0, 0.0}, .scale = {-1.0, 1.0, 1.0}}, Role::Unseen);
    host.add(sheet, {{6.0, 2.0, 0.0}, over}, Role::Unseen);
    host.add(sheet, {{9.0, 2.0, 0.0}, over, {-1.0, 1.0, 1.0}}, Role::Unseen);
    LightOptions lamp = spot_at({4.5, 200.0, 0.0}, {4.5, 0.0, 0.0}, 5.0);
    lamp.resolution = 128;
    for (LightOptions options : {chart_sun({}), lamp}) {
        for (const auto& [cull, wanted] : {std::pair{Cull::None, std::vector<float>{0, 0, 0, 0}},
                                           {Cull::Back, {0, 0, 1, 1}},
                                           {Cull::Front, {1, 1, 0, 0}}}) {
            options.cull = cull;
            use(options);
            EXPECT_EQ(host.probe(light, line({{0.0, 0.5, 0.0}}, {9.0, 0.5, 0.0}, 4)), wanted);
        }
    }
}

}  // namespace
}  // namespace gnomon::test
