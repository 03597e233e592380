// Whatever the camera and the conventions, the views hold all that can be seen.
#include "core/rig.h"

namespace gnomon::test {
namespace {

// A camera and a scene's bounds, at some scale and some distance from the world's origin.
struct Outing {
    explicit Outing(uint32_t seed) : dice(seed) {
        scale = dice.log_between(1e-3, 1e4);
        centre = dice.one_in(3) ? 15000.0 * dice.direction() : dvec3(0.0);
        half = glm::abs(dice.within(50.0 * scale));
        half *= dice.one_in(4) ? dvec3(1, 0, 1) : dvec3(dice.one_in(10) ? 0.0 : 1.0);

        shot.eye = centre + dice.within(40.0 * scale);
        shot.forward = glm::normalize(place() - shot.eye);
        shot.orthographic = dice.one_in(4);
        shot.half_height =
            shot.orthographic ? scale * dice.log_between(0.5, 60.0) : dice.log_between(0.005, 2.0);
        shot.near = scale * (shot.orthographic ? dice.between(-20, 1) : dice.log_between(1e-3, 1));
        shot.far = !shot.orthographic && dice.one_in(3) ? kFarAway : scale * dice.between(20, 300);
        shot.shift = dvec2(dice.within(dice.one_in(4) ? 1.5 : 0.0));
    }

    dvec3 place() { return centre + half * dice.within(1.0); }

    dvec3 sun_direction() {
        const std::array<dvec3, 8> directions{{{0, -1, 0},
                                               {0, 1e-200, 0},
                                               {1e12, 0, 0},
                                               {0, 0, 1},
                                               shot.forward,
                                               -shot.forward,
                                               dice.direction(),
                                               dice.direction()}};
        return dice.among(directions);
    }

    void wander() {
        shot.eye += dice.within(scale * dice.log_between(0.01, 3.0));
        shot.forward = glm::normalize(shot.forward + dice.within(0.02));
    }

    // What was seen a while ago, and need not be true now.
    Camera camera() {
        Camera camera = shot.camera();
        if (!dice.one_in(3)) {
            camera.visible_near = static_cast<float>(scale * dice.log_between(0.1, 60.0));
            camera.visible_far = camera.visible_near * static_cast<float>(dice.log_between(1, 20));
        }
        camera.cut = dice.one_in(10);
        return camera;
    }

    std::vector<dvec3> visible_points() {
        std::vector<dvec3> points;
        for (int i = 0; i < 40; ++i) {
            const double depth = shot.near + scale * dice.log_between(1e-4, 200.0);
            const dvec2 rim = glm::clamp(dvec2(dice.within(1.5)), -0.9999, 0.9999);
            points.push_back(glm::clamp(shot.point(rim, depth), centre - half, centre + half));
            points.push_back(centre + half * glm::clamp(dice.within(1.5), -1.0, 1.0));
        }
        std::erase_if(points, [&](const dvec3& point) { return !shot.sees(point); });
        return points;
    }

    void step(Rig& rig) {
        rig.frame = {.origin = vector_from(shot.eye), .receivers = bounds_of(centre, half)};
        for (const Command& command : rig.step(camera())) {
            ASSERT_TRUE(all_of(command.clip_from_origin, [](float x) { return std::isfinite(x); }));
        }
    }

    Dice dice;
    double scale;
    dvec3 centre;
    dvec3 half;
    Shot shot;
};

// Returns how many points were checked.
template <class Lit>
size_t expect_covered(Outing& outing, Rig& rig, const Lit& lit) {
    size_t checked = 0;
    for (int frame = 0; frame < 5; ++frame, outing.wander()) {
        outing.step(rig);
        const std::vector<DrawnView> views = rig.views();
        for (const dvec3& point : outing.visible_points()) {
            checked += lit(point) ? 1 : 0;
            if (lit(point) && !any_of(views, [&](auto& v) { return v.holds(point); })) {
                ADD_FAILURE() << "a point is in no view in frame " << frame;
                return checked;
            }
        }
    }
    return checked;
}

TEST(Coverage, CascadesHoldEveryVisiblePoint) {
    size_t checked = 0;
    for (uint32_t seed = 0; seed < 1500; ++seed) {
        SCOPED_TRACE(seed);
        Outing outing(seed);
        Rig rig({.max_lights = 1,
                 .memory_budget = (uint64_t{1} << seed % 9) * kMebibyte,
                 .min_tile = 64});
        LightOptions sun = sun_along(outing.sun_direction());
        sun.angular_diameter = seed % 5 == 0 ? 0.05F : 0.0F;
        sun.resolution = seed % 7 == 0 ? 64 : 0;
        rig.add(sun);
        checked += expect_covered(outing, rig, [](const dvec3&) { return true; });
    }
    EXPECT_GT(checked, 50'000U);
}

TEST(Coverage, ManualCascadesHoldEveryVisiblePoint) {
    for (uint32_t seed = 0; seed < 400; ++seed) {
        SCOPED_TRACE(seed);
        Outing outing(seed);
        Rig rig({.max_lights = 1, .memory_budget = 8 * kMebibyte});
        LightOptions sun = sun_along(outing.sun_direction());
        sun.fit = {.kind = seed % 2 == 0 ? Fit::Slices : Fit::Spheres, .snap = seed % 3 != 0};
        if (seed % 5 == 0) {
            sun.fit.splits = {1.0F, 10.0F, 100.0F};
        }
        rig.add(sun);
        expect_covered(outing, rig, [](const dvec3&) { return true; });
    }
}

TEST(Coverage, LampsHoldEveryVisiblePointThatTheyLight) {
    size_t checked = 0;
    for (uint32_t seed = 0; seed < 600; ++seed) {
        SCOPED_TRACE(seed);
        Outing outing(seed);
        Rig rig({.max_lights = 1, .memory_budget = 8 * kMebibyte});
        const dvec3 place = outing.centre + outing.dice.within(30.0 * outing.scale);
        const dvec3 axis = outing.dice.direction();
        const LightOptions lamp{
            .type = seed % 3 == 0 ? LightType::Point : LightType::Spot,
            .position = vector_from(place),
            .direction = vector_from(axis),
            .range = seed % 4 == 0 ? kUnlimited : static_cast<float>(50.0 * outing.scale),
            .cone_angle = static_cast<float>(outing.dice.between(0.2, 3.14))};
        rig.add(lamp);
        checked += expect_covered(outing, rig, [&](const dvec3& point) {
            const double off_axis = std::acos(glm::dot(glm::normalize(point - place), axis));
            return glm::distance(point, place) < lamp.range &&
                   (lamp.type == LightType::Point || 2.0 * off_axis < lamp.cone_angle);
        });
    }
    EXPECT_GT(checked, 5000U);
}

TEST(Coverage, TheSmallestTileHoldsTheDeepestViewAndThenRests) {
    Rig rig({.min_tile = 16});
    LightOptions sun = sun_along({1, -2, 1});
    sun.resolution = 16;
    rig.add(sun);
    rig.shot = {.half_height = 0.05, .near = 1e-4, .far = kFarAway};
    rig.frame.receivers = bounds_of(dvec3(0.0), dvec3(5000.0));
    Camera camera = rig.shot.camera();
    camera.visible_near = 0.01F;
    camera.visible_far = 1000.0F;
    rig.step(camera);
    for (int frame = 0; frame < 100; ++frame) {
        ASSERT_TRUE(rig.step(camera).empty());
    }
    for (const double depth : {1e-3, 1.0, 900.0, 4000.0}) {
        const dvec3 point = rig.shot.point(dvec2(0.5), depth);
        EXPECT_TRUE(any_of(rig.views(), [&](auto& v) { return v.holds(point); })) << depth;
    }
}

TEST(Coverage, CascadesReachEveryCasterTowardsTheSun) {
    Rig rig;
    rig.add(sun_along({0, -1, 0}));
    const CasterId cloud = rig.add(cube({0, 900, 0}));
    EXPECT_TRUE(any_of(rig.step(), [&](auto& c) { return lists(c, cloud); }));
    EXPECT_TRUE(any_of(rig.views(), [](auto& v) { return v.holds({0, 900.5, 0}); }));
}

// If every view of one texel size puts a fixed point at the same place within a texel, then all
// share one grid.
TEST(Coverage, TexelGridsStayFixedInTheWorld) {
    for (const Fit fit : {Fit::Automatic, Fit::Spheres}) {
        Dice dice(6);
        Rig rig({.memory_budget = 32 * kMebibyte});
        LightOptions sun = sun_along({1, -2, 0.5});
        sun.fit.kind = fit;
        rig.add(sun);
        const dvec3 landmark(15000.0, 0.0, -4000.0);
        rig.frame.receivers = bounds_of(landmark, {200, 10, 200});
        rig.shot.eye += landmark;
        std::map<long, dvec2> phases;
        int redrawn = 0;
        for (int frame = 0; frame < 300; ++frame) {
            rig.shot.eye += dice.within(0.1);
            rig.shot.forward =
                glm::normalize(dvec3(std::sin(0.02 * frame), -0.2, -std::cos(0.02 * frame)));
            rig.frame.origin = vector_from(rig.shot.eye);
            redrawn += rig.step().empty() ? 0 : 1;
            for (const DrawnView& view : rig.views()) {
                const long size = std::lround(1000 * std::log2(view.span(0) / view.rect.width));
                const dvec2 texel = view.texel(landmark);
                const dvec2 drift = texel - phases.try_emplace(size, texel).first->second;
                ASSERT_LT(glm::distance(drift, glm::round(drift)), 0.02);
            }
        }
        EXPECT_GT(redrawn, 30);
        EXPECT_LE(phases.size(), fit == Fit::Spheres ? 4U : 40U);
    }
}

// Positive if a triangle runs anticlockwise in clip space.
double winding(const dmat4& clip_from_world, const std::array<dvec3, 3>& triangle) {
    std::array<dvec2, 3> p{};
    for (size_t i = 0; i < 3; ++i) {
        const dvec4 clip = clip_from_world * dvec4(triangle[i], 1.0);
        p[i] = dvec2(clip) / clip.w;
    }
    return (p[1].x - p[0].x) * (p[2].y - p[0].y) - (p[1].y - p[0].y) * (p[2].x - p[0].x);
}

TEST(Conventions, AllGiveTheSameViewsAndKeepTheHostsWinding) {
    // It faces the camera and every light.
    const std::array<dvec3, 3> triangle{{{0, 0, 0}, {0.1, 0, 0}, {0, 0, -0.1}}};
    std::vector<DrawnView> usual;
    for (uint32_t i = 0; i < 24; ++i) {
        SCOPED_TRACE(i);
        const Conventions conventions{static_cast<DepthRange>(i % 2), i / 2 % 2 == 1,
                                      static_cast<YAxis>(i / 8),
                                      static_cast<Handedness>(i / 4 % 2)};
        Rig rig({.conventions = conventions});
        rig.add(sun_along({1, -2, 1}));
        rig.add(with_preset(spot_at({1, 4, 0}), Preset::BabylonPcf));
        rig.add(with_preset(point_at({1, 4, 0}), Preset::BabylonPcf));
        rig.step();
        const std::vector<DrawnView> views = rig.views();
        usual = i == 0 ? views : usual;
        ASSERT_EQ(views.size(), usual.size());

        const Camera camera = rig.shot.camera(conventions);
        const double on_screen = winding(mat_of(camera.projection) * mat_of(camera.view), triangle);
        for (size_t v = 0; v < views.size(); ++v) {
            EXPECT_EQ(views[v].rect.width, usual[v].rect.width);
            EXPECT_EQ(views[v].rect.height, usual[v].rect.height);
            if (usual[v].holds(triangle[0])) {
                dvec3 ndc = views[v].ndc(triangle[0]);
                ndc.z = i % 2 == 0 ? ndc.z : 0.5 * ndc.z + 0.5;
                EXPECT_LT(glm::distance(glm::abs(ndc), glm::abs(usual[v].ndc(triangle[0]))), 0.01);
                EXPECT_GT(winding(views[v].clip_from_origin, triangle) * on_screen, 0.0);
            }
        }
    }
}

}  // namespace
}  // namespace gnomon::test
