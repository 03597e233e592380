// What is far away spoils nothing that is near, and what is out of sight is ready to be seen.
#include "core/shapes.h"

namespace gnomon::test {
namespace {

CasterOptions ground(double width) {
    return {.bounds = bounds_of(dvec3(0.0), {0.5 * width, 0.0, 0.5 * width})};
}

// Of the first draw that lists the caster and has the point in its picture; 1 is the near plane.
double depth_in(const Rig& rig, CasterId caster, const dvec3& point, DepthRange range) {
    for (const Command& command : rig.plan.commands) {
        const dvec4 clip = mat_of(command.clip_from_origin) * dvec4(point, 1.0);
        if (lists(command, caster) && std::abs(clip.x) < clip.w && std::abs(clip.y) < clip.w) {
            return range == DepthRange::ZeroToOne ? clip.z / clip.w : 0.5 + 0.5 * clip.z / clip.w;
        }
    }
    return kFarAway;
}

class Extent : public testing::TestWithParam<DepthRange> {
public:
    static Rig rig_on(double width) {
        Rig rig({.conventions = {.depth_range = GetParam()}, .memory_budget = 32 * kMebibyte});
        rig.frame.receivers.reset();
        rig.shot.far = kFarAway;
        rig.add(ground(width));
        return rig;
    }
};

TEST_P(Extent, ALampKeepsItsCageOnAnyGround) {
    for (const double width : {20.0, 5e3, 2e5, 1e9}) {
        Rig rig = rig_on(width);
        rig.add(point_at({0, 2.5, 0}, kUnlimited));
        const CasterId bar = rig.add(cube({0, 2.45, 0}, 0.005));
        rig.step();
        const double depth = depth_in(rig, bar, {0, 2.455, 0}, GetParam());
        EXPECT_LT(depth, 1.0) << width;
        // Nor is the plane so near that a range of -1 to 1 has no depth left for the ground.
        EXPECT_TRUE(GetParam() == DepthRange::ZeroToOne || depth > 0.1) << width;
    }
}

TEST_P(Extent, ASunsNearDepthsStayFineOnAnyGround) {
    for (const Fit fit : {Fit::Automatic, Fit::Spheres}) {
        for (const double width : {100.0, 1e6, 1e9}) {
            Rig rig = rig_on(width);
            rig.add(LightOptions{.direction = {1, -1, 0}, .fit = {.kind = fit, .distance = 50.0F}});
            const CasterId crate = rig.add(cube({0, 0.5, 0}));
            rig.step();
            const double top = depth_in(rig, crate, {0, 1, 0}, GetParam());
            const double foot = depth_in(rig, crate, {1, 0, 0}, GetParam());
            EXPECT_LT(top, 1.0);
            EXPECT_GT(top - foot, 2e-4) << width;
        }
    }
}

TEST_P(Extent, ASunStillReachesAFarCasterThatIsInLine) {
    Rig rig = rig_on(1e9);
    rig.add(sun_along({1, -1, 0}));
    const CasterId moon = rig.add(cube({-1e6, 1e6, 0}, 3.0));
    rig.step();
    EXPECT_LT(depth_in(rig, moon, {-1e6 - 3.0, 1e6 + 3.0, 0}, GetParam()), 1.0);
}

INSTANTIATE_TEST_SUITE_P(EitherDepthRange, Extent,
                         testing::Values(DepthRange::ZeroToOne, DepthRange::MinusOneToOne));

// The metres across the finest texel that holds a point.
double texel_at(const Rig& rig, const dvec3& point) {
    double finest = kFarAway;
    for (const DrawnView& view : rig.views()) {
        finest = view.holds(point) ? std::min(finest, view.span(0) / view.rect.width) : finest;
    }
    return finest;
}

TEST(Reach, NearTexelsStaySmallHoweverFarTheViewGoes) {
    const auto texel_with = [](double width) {
        Rig rig;
        rig.shot = {.eye = {0, 1, 0}, .far = kFarAway};
        rig.frame.receivers = bounds_of(dvec3(0.0), {width, 5.0, width});
        rig.add(sun_along({1, -2, 1}));
        rig.step();
        return texel_at(rig, {0, 0, -3});
    };
    EXPECT_LT(texel_with(1e8), 3.0 * texel_with(100.0));
}

TEST(Reach, WhatANearWallHidesIsAlreadyNearlyAsSharp) {
    const auto texel_with = [](float visible_far) {
        Rig rig;
        rig.frame.receivers = Bounds{{-50, 0, -50}, {50, 5, 50}};
        rig.add(sun_along({1, -2, 1}));
        Camera camera = rig.shot.camera();
        camera.visible_near = 1.0F;
        camera.visible_far = visible_far;
        rig.step(camera);
        return texel_at(rig, {0, 0, 0});
    };
    EXPECT_LT(texel_with(1.1F), 2.01 * texel_with(60.0F));
}

TEST(Reach, GroundThatCastsNothingNeedsNoHint) {
    const std::array lights{sun_along({2, -1, 0}), point_at({-4, 7, 0}, kUnlimited),
                            point_at({-4, 7, 0}, 20.0F)};
    for (const LightOptions& light : lights) {
        Rig rig;
        rig.frame.receivers.reset();
        rig.shot.eye = {10, 2, 6};  // the crate is out of sight; its shadow is not
        rig.add(light);
        const CasterId crate = rig.add(cube({0, 5, 0}));
        EXPECT_TRUE(is_drawn(rig.step(), crate));
        EXPECT_TRUE(any_of(rig.views(), [](const DrawnView& view) {
            return view.holds({10, 0, 0}) && view.holds({0, 5, 0});
        }));
    }
}

}  // namespace
}  // namespace gnomon::test
