// The cost of a frame follows what changed in it.
#include <set>

#include "core/random_scene.h"

namespace gnomon::test {
namespace {

std::set<uint32_t> lights_in(std::span<const Command> commands) {
    std::set<uint32_t> lights;
    for (const Command& command : commands) {
        lights.insert(command.light.index);
    }
    return lights;
}

// Two spots that share no ground, with a caster under each.
class TwoSpots : public testing::Test {
public:
    void SetUp() override { rig.step(); }

    std::span<const Command> nudge() {
        must(rig->move_caster(mover, at({-6.0, 1.0, -10.0 + 0.01 * ++nudges})));
        return rig.step();
    }

    void change_left(void (*change)(LightOptions&)) {
        change(left_options);
        must(rig->set_light(left, left_options));
    }

    Rig rig;
    LightOptions left_options = spot_at({-6, 4, -10}, 5.0F);
    LightId left = rig.add(left_options);
    LightId right = rig.add(spot_at({6, 4, -10}, 5.0F));
    CasterId ground = rig.add({.bounds = {{-20, -1, -20}, {20, 0, 20}}});
    CasterId mover = rig.add(cube({-6, 1, -10}));
    CasterId other = rig.add(cube({6, 1, -10}));
    int nudges = 0;
};

// In the second, a cube light at its allowance of texels may still trade sizes among its faces.
TEST(Caching, AnyStillSceneHasNoCommandsFromItsThirdFrame) {
    int second_frames = 0;
    for (uint32_t seed = 0; seed < 150; ++seed) {
        Dice dice(seed);
        Rig rig({.memory_budget = (uint64_t{1} << seed % 9) * kMebibyte, .min_tile = 16});
        for (int i = 0; i < 8; ++i) {
            rig.add(random_light(dice));
            rig.add(random_caster(dice));
        }
        for (int place = 0; place < 4; ++place) {
            rig.shot = {.eye = dice.within(9.0), .forward = dice.direction()};
            rig.step();
            second_frames += rig.step().empty() ? 0 : 1;
            for (int frame = 0; frame < 3; ++frame) {
                ASSERT_TRUE(rig.step().empty()) << "seed " << seed << ", place " << place;
            }
        }
    }
    EXPECT_LE(second_frames, 6);
}

TEST_F(TwoSpots, NothingIsDrawnAfterMoversStop) {
    rig.add(sun_along({1, -2, 1}));
    for (int frame = 0; frame < 10; ++frame) {
        ASSERT_FALSE(nudge().empty());
    }
    for (int frame = 0; frame < 200; ++frame) {
        ASSERT_TRUE(rig.step().empty());
    }
}

TEST_F(TwoSpots, EditsThatChangeNothingAreFree) {
    must(rig->set_light(left, left_options));
    must(rig->set_caster(other, cube({6, 1, -10})));
    rig.frame.origin = {100, 0, 3};
    change_left([](LightOptions& light) { light.filter.darkness = 0.5F; });
    EXPECT_TRUE(rig.step().empty());
}

TEST_F(TwoSpots, AMoverRedrawsOnlyThePartsOfViewsThatItTouches) {
    EXPECT_EQ(lights_in(nudge()), std::set{left.index});
    EXPECT_EQ(rig->stats().views_drawn, 1U);
    EXPECT_EQ(rig->stats().views_cached, 1U);
    EXPECT_LT(rig->stats().texels_drawn * 10, rig.state(left).texels);
}

TEST_F(TwoSpots, AWarmCacheLeavesOnlyMoversToDraw) {
    for (int frame = 0; frame < 5; ++frame) {
        nudge();
    }
    const std::span<const Command> commands = nudge();
    ASSERT_EQ(commands.size(), 2U);
    EXPECT_EQ(commands[0].kind, CommandKind::Copy);
    EXPECT_EQ(commands[1].target, Target::Atlas);
    EXPECT_TRUE(commands[1].casters.size() == 1 && lists(commands[1], mover));
}

TEST_F(TwoSpots, ACasterAtRestJoinsTheCache) {
    const CasterId rested = rig.add(cube({-6, 2, -10}));
    nudge();
    must(rig->touch_caster(rested));
    bool cached = false;
    for (int frame = 0; frame < 100; ++frame) {
        for (const Command& command : nudge()) {
            ASSERT_FALSE(cached && lists(command, rested));
            cached = cached || (command.target == Target::Cache && lists(command, rested));
        }
    }
    EXPECT_TRUE(cached);
}

TEST(Caching, TheLastOfACrowdThatArrivesAtOnceIsDrawnToo) {
    Rig rig;
    rig.add(spot_at({0, 4, 0}));
    rig.step();
    for (int i = 0; i < 5000; ++i) {
        rig.add(cube({100 + i, 0, 0}));
    }
    const CasterId last = rig.add(cube({0, 1, 0}));
    EXPECT_TRUE(any_of(rig.step(), [&](const Command& c) { return lists(c, last); }));
}

TEST_F(TwoSpots, LayersChooseWhoCastsForWhom) {
    change_left([](LightOptions& light) { light.layers = 2; });
    CasterOptions options = cube({-6, 1, -10});
    options.layers = 1;
    must(rig->set_caster(mover, options));
    const Command draw = rig.step().back();
    EXPECT_TRUE(draw.casters.size() == 1 && lists(draw, ground));
    EXPECT_TRUE(nudge().empty());
}

TEST_F(TwoSpots, UnseenLightsAndFacesCostNothing) {
    const LightId behind = rig.add(point_at({0, 2, 30}));
    const LightId at_the_eye = rig.add(point_at(rig.shot.eye));
    const CasterId unseen = rig.add(cube({0, 1, 29}));
    EXPECT_EQ(lights_in(rig.step()), std::set{at_the_eye.index});
    EXPECT_LT(rig->stats().views_drawn, 6U);
    EXPECT_FALSE(rig.state(behind).visible);
    EXPECT_EQ(rig.state(behind).texels, 0U);
    must(rig->touch_caster(unseen));
    EXPECT_TRUE(rig.step().empty());
}

TEST_F(TwoSpots, ASwitchedOffLightIsNotDrawnAndCatchesUpLater) {
    change_left([](LightOptions& light) { light.enabled = false; });
    EXPECT_TRUE(nudge().empty());
    EXPECT_EQ(rig.state(left).texels, 0U);
    EXPECT_EQ(rig->stats().lights_visible, 1U);
    change_left([](LightOptions& light) { light.enabled = true; });
    EXPECT_EQ(lights_in(rig.step()), std::set{left.index});
}

TEST_F(TwoSpots, OnRequestWaitsForInvalidate) {
    change_left([](LightOptions& light) { light.update = Update::OnRequest; });
    rig.step();
    EXPECT_TRUE(nudge().empty());
    must(rig->invalidate(left));
    EXPECT_EQ(lights_in(rig.step()), std::set{left.index});
    EXPECT_EQ(rig->stats().texels_drawn, rig.state(left).texels);
    rig->invalidate();
    EXPECT_EQ(lights_in(rig.step()), (std::set{left.index, right.index}));
}

TEST_F(TwoSpots, EveryFrameRedrawsInFull) {
    change_left([](LightOptions& light) { light.update = Update::EveryFrame; });
    for (int frame = 0; frame < 5; ++frame) {
        EXPECT_EQ(lights_in(rig.step()), std::set{left.index});
        EXPECT_EQ(rig->stats().texels_drawn, rig.state(left).texels);
    }
}

TEST_F(TwoSpots, AnAbandonedPlanIsTriedAgain) {
    must(rig->touch_caster(mover));
    const Camera camera = rig.shot.camera();
    rig.frame.cameras = {&camera, 1};
    must(rig->plan(rig.frame));
    must(rig->abandon());
    EXPECT_EQ(rig->stats().redraws_avoided, 0U);
    EXPECT_EQ(lights_in(rig.step()), std::set{left.index});
}

TEST_F(TwoSpots, StatsAddUp) {
    rig.step();
    nudge();
    const Stats stats = rig->stats();
    EXPECT_EQ(stats.redraws_avoided, 3U);
    EXPECT_EQ(stats.passes, 1U);
    EXPECT_EQ(stats.atlas_texels, uint64_t{rig->atlas().width} * rig->atlas().height);
    EXPECT_EQ(stats.resident_texels, rig.state(left).texels + rig.state(right).texels);
    EXPECT_EQ(stats.wasted_texels, 0U);
    EXPECT_EQ(rig.views()[0].age, 0U);
    EXPECT_EQ(rig.views()[1].age, 2U);

    std::array<ViewInfo, 1> too_few;
    EXPECT_EQ(rig->views(too_few), 2U);
    EXPECT_EQ(too_few[0].light, left);
}

TEST(Caching, TheStatusLineHoldsTheCounts) {
    EXPECT_STREQ(status_line({1, 2, 3, 0, 4, 5, 7, 6, 200, 50}).data(),
                 "shadows: 4 lights (5 degraded), views 1 drawn 2 cached 3 deferred, "
                 "tiles 6 active of 7, atlas 25% used");
}

// Spots that recede from the camera, added farthest first.
class Budget : public testing::Test {
public:
    static constexpr uint32_t kLights = 12;

    void SetUp() override {
        for (uint32_t i = 0; i < kLights; ++i) {
            rig.add(spot_at({0.0, 3.0, -7.0 * (kLights - 1 - i)}, 4.0F));
        }
        rig.frame.receivers = Bounds{{-99, 0, -99}, {99, 0, 99}};
        rig.frame.update_budget = 2;
        rig.step();
    }

    Rig rig;
};

TEST_F(Budget, DoesNotHoldBackTheFirstFrame) {
    EXPECT_EQ(rig->stats().views_drawn, kLights);
}

TEST_F(Budget, ServesTheMostVisibleFirst) {
    rig->invalidate();
    for (uint32_t left = kLights; left > 0; left -= 2) {
        EXPECT_EQ(lights_in(rig.step()), (std::set{left - 1, left - 2}));
        EXPECT_EQ(rig->stats().views_deferred, left - 2);
    }
    EXPECT_TRUE(rig.step().empty());
}

TEST_F(Budget, IsKeptAndStarvesNoLight) {
    for (int frame = 0; frame < 200; ++frame) {
        rig->invalidate();
        rig.step();
        ASSERT_EQ(rig->stats().views_drawn, 2U);
        for (const DrawnView& view : rig.views()) {
            ASSERT_LE(view.age, 2 * kLights);
        }
    }
}

TEST_F(Budget, SmallerThanALightStillUpdatesItWhole) {
    const LightId point = rig.add(point_at({0, 2, -30}));
    rig.step();
    must(rig->invalidate(point));
    rig.step();
    EXPECT_EQ(rig->stats().views_drawn, 5U);  // there is nothing above it
}

TEST_F(Budget, NeverShowsFacesDrawnFromDifferentPlaces) {
    // At the picture's rim, the face that points out of it is seen only once the camera turns.
    rig.frame.update_budget = 0;
    LightOptions lamp = point_at({22, 2, -10}, 8.0F);
    lamp.priority = 0.0F;
    const LightId point = rig.add(lamp);
    const Shot ahead = rig.shot;
    const Shot turned{.forward = glm::normalize(dvec3(0.3, 0.0, -1.0))};
    rig.step(turned.camera());
    lamp.position[1] += 1.0;
    must(rig->set_light(point, lamp));
    rig.step(ahead.camera());
    const uint64_t partly_seen = rig.state(point).texels;

    rig.frame.update_budget = 1;
    must(rig->invalidate({kLights - 1, 1}));
    rig.step(turned.camera());
    ASSERT_GT(rig.state(point).texels, partly_seen);
    for (const DrawnView& view : rig.views()) {
        EXPECT_TRUE(view.light != point || std::abs(view.clip(point_of(lamp.position)).y) +
                                                   std::abs(view.clip(point_of(lamp.position)).w) <
                                               1e-4);
    }
}

}  // namespace
}  // namespace gnomon::test
