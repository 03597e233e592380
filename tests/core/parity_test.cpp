// The fits and presets that reproduce other systems, against those systems' numbers.
#include "core/rig.h"

namespace gnomon::test {
namespace {

constexpr Conventions kBabylon{.y_axis = YAxis::UpFromTop, .handedness = Handedness::Left};

void expect_at(const DrawnView& view, const dvec3& world, const dvec3& ndc) {
    EXPECT_LT(glm::distance(view.ndc(world), ndc), 1e-5);
}

DrawnView only_view(Rig& rig, const LightOptions& light) {
    rig.add(light);
    rig.step();
    EXPECT_EQ(rig.views().size(), 1U);
    return rig.views().at(0);
}

TEST(CasterFit, GrowsTheCastersBoundsByATenth) {
    Rig rig({.conventions = kBabylon});
    rig.add({.bounds = {{0, 0, 5}, {4, 1, 6}}});
    rig.add({.bounds = {{8, 15, 7}, {10, 20, 9}}, .layers = 1});
    rig.add({.bounds = {{90, 0, 0}, {99, 1, 1}}, .layers = 2});
    LightOptions sun = with_preset(sun_along({0, 0, 1}), Preset::BabylonPcf);
    sun.layers = 1;
    const DrawnView view = only_view(rig, sun);
    expect_at(view, {-1, -2, 1}, {-1, -1, 1});
    expect_at(view, {11, 22, 10000}, {1, 1, 0});
}

TEST(CasterFit, TakesZAsUpWhenTheSunIsSteep) {
    for (const double y : {-0.989, -0.991}) {
        Rig rig({.conventions = kBabylon});
        rig.add(cube(dvec3(0.0)));
        const dvec3 forward(std::sqrt(1.0 - y * y), y, 0.0);
        const DrawnView view = only_view(rig, with_preset(sun_along(forward), Preset::BabylonPcf));
        const dvec3 right = glm::cross(y < -0.99 ? dvec3(0, 0, 1) : dvec3(0, 1, 0), forward);
        EXPECT_GT(view.ndc(right).x, 0.0);
        EXPECT_NEAR(view.ndc(right).y, 0.0, 1e-6);
        EXPECT_GT(view.ndc(glm::cross(forward, right)).y, 0.0);
    }
}

TEST(CasterFit, UsesGivenBoundsAsTheyAre) {
    Rig rig;
    LightOptions sun = sun_along({0, 0, 1});
    sun.fit = {.kind = Fit::Casters, .bounds = Bounds{{0, 0, 0}, {6, 8, 1}}, .far_plane = 50.0F};
    const DrawnView view = only_view(rig, sun);
    EXPECT_NEAR(view.span(0), 6.0, 1e-4);
    EXPECT_NEAR(view.span(1), 8.0, 1e-4);
    EXPECT_NEAR(view.span(2), 50.0, 1e-4);
}

TEST(SpotFit, SpansTheConeBetweenFixedPlanes) {
    struct Case {
        Preset preset;
        float range;
        double angle, near, far;
    };
    for (const Case& c : {Case{Preset::BabylonPcf, 30.0F, 1.0, 1.0, 30.0},
                          Case{Preset::BabylonPcf, kUnlimited, 1.0, 1.0, 10000.0},
                          Case{Preset::Wgpu, 30.0F, glm::radians(100.0), 0.1, 64.0}}) {
        Rig rig({.conventions = kBabylon});
        LightOptions spot = spot_at(dvec3(0.0), c.range);
        spot.direction = {0, 0, 1};
        spot.cone_angle = 1.0F;
        const DrawnView view = only_view(rig, with_preset(spot, c.preset));
        const double rim = std::tan(0.5 * c.angle);
        expect_at(view, dvec3(rim, rim, 1.0) * c.near, {1, 1, 1});
        expect_at(view, dvec3(-rim, rim, 1.0) * c.far, {-1, 1, 0});
    }
}

// A sun that shines along the view, so that a cascade is as wide as its slice's far end.
std::vector<DrawnView> cascades_under(const FitOptions& fit) {
    Rig rig;
    rig.shot = {.eye = dvec3(0.0), .near = 1.0, .far = 1000.0, .width = 4096, .height = 4096};
    rig.frame.receivers = Bounds{{0, 0, -5000}, {0, 0, -4000}};
    rig.add({.direction = {0, 0, -1}, .resolution = 1024, .fit = fit});
    rig.step();
    return rig.views();
}

TEST(SliceFit, SplitsBetweenEvenAndLogarithmic) {
    for (const float weight : {0.0F, 0.5F, 0.75F, 1.0F}) {
        for (uint32_t count = 1; count <= 4; ++count) {
            const auto views = cascades_under({.kind = Fit::Slices,
                                               .cascades = count,
                                               .split_weight = weight,
                                               .snap = false,
                                               .distance = 300.0F,
                                               .near_plane = 2.0F});
            ASSERT_EQ(views.size(), count);
            for (uint32_t i = 0; i < count; ++i) {
                const double t = (i + 1.0) / count;
                const double split = (1 - weight) * (2 + 298 * t) + weight * 2 * std::pow(150, t);
                EXPECT_NEAR(views[i].span(0), split, 1e-3);
            }
        }
    }
}

TEST(SliceFit, TakesGivenSplitsABlendBandAndPadding) {
    FitOptions fit{.kind = Fit::Slices, .cascades = 2, .splits = {101.0F}, .snap = false};
    const auto starts_at = [&] { return 1000.0 - cascades_under(fit).at(1).span(2); };
    EXPECT_NEAR(cascades_under(fit).at(0).span(0), 101.0, 1e-3);
    EXPECT_NEAR(starts_at(), 91.0, 0.6);
    fit.blend = 0.0F;
    EXPECT_NEAR(starts_at(), 101.0, 0.6);
    fit.depth_padding = 5.0F;
    EXPECT_NEAR(starts_at(), 91.0, 0.6);
}

TEST(SliceFit, SnapsToWholeTexelsIfAsked) {
    for (const Fit kind : {Fit::Slices, Fit::Spheres, Fit::Box}) {
        for (const bool snap : {false, true}) {
            Rig rig;
            LightOptions sun = sun_along({1, -2, 1});
            sun.fit = {.kind = kind, .snap = snap, .far_plane = kind == Fit::Box ? 99.0F : 0.0F};
            rig.add(sun);
            rig.step();
            const dvec2 before = rig.views()[0].texel(dvec3(0.0));
            rig.shot.eye.x += 0.1234;
            rig.step();
            const dvec2 moved = rig.views()[0].texel(dvec3(0.0)) - before;
            EXPECT_GT(glm::length(moved), 1.0);
            EXPECT_EQ(glm::distance(moved, glm::round(moved)) < 1e-3, snap);
        }
    }
}

TEST(SphereFit, KeepsItsSizeAsTheCameraTurns) {
    Rig rig;
    rig.add({.direction = {1, -2, 1}, .fit = {.kind = Fit::Spheres}});
    rig.step();
    const double width = rig.views()[2].span(0);
    Dice dice(7);
    for (int frame = 0; frame < 20; ++frame) {
        rig.shot.forward = dice.direction();
        rig.step();
        EXPECT_NEAR(rig.views()[2].span(0), width, 1e-4);
        EXPECT_NEAR(rig.views()[2].span(1), width, 1e-4);
    }
}

TEST(BoxFit, FollowsTheCamera) {
    Rig rig;
    rig.shot.eye = {30, 2, -7};
    const FitOptions fit{.kind = Fit::Box, .snap = false, .near_plane = 0.5F, .far_plane = 300.0F};
    const DrawnView view = only_view(rig, {.direction = {1, -2, 1}, .fit = fit});
    expect_at(view, rig.shot.eye, {0.0, 0.0, 150.0 / 299.5});
    EXPECT_NEAR(view.span(0), 40.0, 1e-4);
    EXPECT_NEAR(view.span(2), 299.5, 1e-3);
}

TEST(Cascades, EndAtTheShadowDistance) {
    Rig rig;
    rig.add({.fit = {.distance = 20.0F}});
    rig.step();
    const auto reaches = [&](double depth) {
        return any_of(rig.views(), [&](auto& v) { return v.holds({0, 0, 10 - depth}); });
    };
    EXPECT_TRUE(reaches(19.9));
    EXPECT_FALSE(reaches(25.0));
}

TEST(Cascades, LeaveOutACasterPastItsCap) {
    for (const Fit kind : {Fit::Automatic, Fit::Slices}) {
        Rig rig;
        rig.add({.fit = {.kind = kind}});
        const CasterId ground =
            rig.add({.bounds = {{-99, 0, -99}, {99, 0, 99}}, .last_cascade = 1});
        std::vector<bool> listed;
        for (const Command& command : rig.step()) {
            if (command.kind == CommandKind::Draw) {
                listed.push_back(lists(command, ground));
            }
        }
        ASSERT_GE(listed.size(), 4U);
        for (size_t cascade = 0; cascade < listed.size(); ++cascade) {
            EXPECT_EQ(listed[cascade], cascade <= 1);
        }
    }
}

TEST(Presets, GiveTheirSizesViewsAndPasses) {
    struct Case {
        LightOptions light;
        uint32_t size, views, passes;
    };
    const LightOptions sun = sun_along({1, -2, 1});
    const auto spot = [](float priority) {
        LightOptions light = spot_at({0, 4, 0});
        light.priority = priority;
        return light;
    };
    for (const Case& c : {Case{with_preset(sun, Preset::BabylonPcf), 1024, 1, 1},
                          Case{with_preset(spot(1), Preset::BabylonPcf), 512, 1, 1},
                          Case{with_preset(sun, Preset::BabylonEsm), 1024, 1, 3},
                          Case{with_preset(sun, Preset::BabylonCascades), 1024, 4, 4},
                          Case{with_preset(spot(1), Preset::Wgpu), 1024, 1, 1},
                          Case{with_preset(sun, Preset::IdGameEngine), 2048, 4, 4},
                          Case{with_preset(sun, Preset::Ogpu), 2048, 1, 1},
                          Case{with_preset(spot(0.81F), Preset::Spark), 1024, 1, 1},
                          Case{with_preset(spot(0.8F), Preset::Spark), 512, 1, 1},
                          Case{with_preset(spot(0.4F), Preset::Spark), 256, 1, 1},
                          Case{with_quality(spot(1), Quality::Low), 512, 1, 1},
                          Case{with_quality(spot(1), Quality::Medium), 1024, 1, 1},
                          Case{with_quality(spot(1), Quality::High), 2048, 1, 1},
                          Case{with_quality(spot(1), Quality::Ultra), 4096, 1, 1}}) {
        Rig rig;
        rig.add(c.light);
        rig.step();
        EXPECT_EQ(rig->stats().views_drawn, c.views);
        EXPECT_EQ(rig->stats().passes, c.passes);
        EXPECT_EQ(rig->stats().resident_texels, uint64_t{c.size} * c.size * c.views);
    }
}

TEST(Presets, QualityLevelsChooseTheKernel) {
    EXPECT_EQ(with_quality({}, Quality::Low).filter.kind, Filter::Hard);
    for (const auto& [quality, size] :
         {std::pair{Quality::Medium, 3U}, {Quality::High, 5U}, {Quality::Ultra, 7U}}) {
        EXPECT_EQ(with_quality({}, quality).filter,
                  (FilterOptions{.kind = Filter::Square, .square = {.size = size}}));
    }
}

TEST(Presets, EsmBlursAcrossAndThenDownAtHalfSize) {
    Rig rig;
    rig.add(with_preset({}, Preset::BabylonEsm));
    const std::span<const Command> commands = rig.step();
    ASSERT_EQ(commands.size(), 4U);
    for (const Command& blur : commands.last(2)) {
        EXPECT_EQ(blur.kind, CommandKind::Blur);
        EXPECT_EQ(blur.scissor.width, 512U);
    }
    EXPECT_EQ(commands[2].target, Target::Cache);
    EXPECT_EQ(commands[3].target, Target::Atlas);
}

TEST(Presets, CullingReachesTheDraw) {
    Rig rig;
    rig.add(with_preset({}, Preset::IdGameEngine));
    EXPECT_EQ(rig.step().back().cull, Cull::Back);
}

TEST(Presets, SuitEveryKindOfLight) {
    LightOptions wide = spot_at({0, 4, 0}, kUnlimited);
    wide.cone_angle = 3.0F;
    for (const LightOptions& light :
         {sun_along({1, -2, 1}), spot_at({0, 0.01, 0}, 0.05F), wide, point_at({0, 4, 0})}) {
        for (uint8_t preset = 0; preset <= static_cast<uint8_t>(Preset::Spark); ++preset) {
            Rig rig;
            const LightOptions options = with_preset(light, static_cast<Preset>(preset));
            rig.add(options);
            rig.add(with_quality(options, Quality::Low));
            rig.step();
            EXPECT_EQ(rig->stats().lights_visible, 2U);
        }
    }
}

}  // namespace
}  // namespace gnomon::test
