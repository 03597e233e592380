// How lights share the atlas.
#include "core/rig.h"

namespace gnomon::test {
namespace {

std::vector<LightId> add_copies(Rig& rig, const LightOptions& light, size_t count) {
    std::vector<LightId> lights(count);
    std::generate(lights.begin(), lights.end(), [&] { return rig.add(light); });
    return lights;
}

LightOptions spot_of_size(uint32_t resolution, float priority = 1.0F) {
    LightOptions light = spot_at({0, 4, 0});
    light.resolution = resolution;
    light.priority = priority;
    return light;
}

TEST(Sharing, TheAtlasKeepsToTheBudgetAndTheDevice) {
    for (const uint64_t mebibytes : {1, 3, 50, 224, 100'000}) {
        for (const uint32_t limit : {256U, 1000U, 8192U}) {
            Rig rig({.memory_budget = mebibytes * kMebibyte, .max_texture_size = limit});
            const Rect atlas = rig->atlas();
            const uint64_t bytes = uint64_t{8} * atlas.width * atlas.height;
            EXPECT_LE(std::max(atlas.width, atlas.height), limit);
            EXPECT_LE(bytes, mebibytes * kMebibyte);
            EXPECT_GT(bytes * 4 / 3, std::min(mebibytes * kMebibyte, uint64_t{8} * limit * limit));
        }
    }
}

TEST(Sharing, ResolutionFallsEvenlyBeforeAnyLightLosesItsShadow) {
    Rig rig({.memory_budget = 2 * kMebibyte});  // 512 x 512, or 256 tiles of min_tile
    std::vector<LightId> lights;
    while (lights.size() < 260) {
        lights.push_back(rig.add(spot_of_size(256)));
        rig.step();
        std::vector<uint64_t> texels;
        uint32_t degraded = 0;
        for (const LightId light : lights) {
            const LightState state = rig.state(light);
            ASSERT_TRUE(state.visible);
            ASSERT_EQ(state.degraded, state.texels < 256 * 256);
            degraded += state.degraded ? 1 : 0;
            texels.push_back(state.texels);
        }
        ASSERT_EQ(rig->stats().lights_degraded, degraded);
        ASSERT_EQ(degraded > 0, lights.size() > 4);
        std::sort(texels.begin(), texels.end());
        ASSERT_EQ(texels.front() >= 32 * 32, lights.size() <= 256);
        ASSERT_LE(texels.back(), 4 * texels.front());
    }
    for (size_t i = 3; i < lights.size(); ++i) {
        must(rig->remove_light(lights[i]));
    }
    rig.step();
    EXPECT_EQ(rig->stats().lights_degraded, 0U);
    EXPECT_EQ(rig.state(lights[0]).texels, 256U * 256);
}

TEST(Sharing, TheLeastImportantLightsGoBelowTheSmallestTileFirst) {
    Rig rig({.memory_budget = kMebibyte, .min_tile = 128});  // eight tiles
    const std::vector<LightId> minor = add_copies(rig, spot_of_size(128, 0.1F), 8);
    rig.step();
    const std::vector<LightId> major = add_copies(rig, spot_of_size(128), 6);
    rig.step();
    for (size_t i = 0; i < 6; ++i) {
        EXPECT_EQ(rig.state(minor[i]).texels, 64U * 64);
        EXPECT_EQ(rig.state(major[i]).texels, 128U * 128);
    }
}

TEST(Sharing, OnlyABudgetWithNoTexelsLeftDropsLightsAndItSaysSo) {
    Rig rig({.max_lights = 4096, .memory_budget = kMebibyte});  // 2,048 tiles of 8 x 8
    add_copies(rig, spot_of_size(0), 2048);
    rig.step();
    EXPECT_EQ(rig->stats().lights_dropped, 0U);
    EXPECT_EQ(rig->stats().views_drawn, 2048U);
    const std::vector<LightId> minor = add_copies(rig, spot_of_size(0, 0.1F), 5);
    EXPECT_TRUE(rig.step().empty());
    EXPECT_EQ(rig.state(minor[0]).texels, 0U);
    EXPECT_NE(std::string(status_line(rig->stats()).data()).find("5 dropped: raise memory_budget"),
              std::string::npos);
}

TEST(Sharing, TheLargestPictureSizesTheAtlasButCostsNoLightItsShadow) {
    const auto bytes = [](const Rect& atlas) { return uint64_t{8} * atlas.width * atlas.height; };
    EXPECT_LE(bytes(Rig({.max_width = 480, .max_height = 270})->atlas()), 40 * kMebibyte);
    EXPECT_EQ(bytes(Rig({.max_width = 1920, .max_height = 1080})->atlas()), 224 * kMebibyte);
    Rig rig({.max_lights = 4000, .max_width = 64, .max_height = 64});
    add_copies(rig, point_at({0, 2, -20}), 4000);
    rig.frame.receivers.reset();
    rig.add(cube({0, 0, -20}));
    rig.step();
    EXPECT_EQ(rig->stats().views_drawn + rig->stats().lights_dropped, 4000U * 5);
    EXPECT_EQ(rig->stats().lights_dropped, 0U);
}

TEST(Sharing, SizeFollowsPriorityAndTheScreenUnlessFixed) {
    Rig rig;
    const LightId full = rig.add(spot_of_size(0));
    const LightId quarter = rig.add(spot_of_size(0, 0.25F));
    const LightId fixed = rig.add(spot_of_size(128, 0.25F));
    rig.step();
    const uint64_t close_up = rig.state(full).texels;
    EXPECT_EQ(rig.state(quarter).texels * 4, close_up);
    EXPECT_EQ(rig.state(fixed).texels, 128U * 128);

    rig.shot.eye.z *= 8.0;
    rig.step();
    EXPECT_LE(rig.state(full).texels * 16, close_up);
    EXPECT_EQ(rig.state(fixed).texels, 128U * 128);
    EXPECT_EQ(rig->stats().lights_degraded, 0U);
}

TEST(Sharing, AFaceIsAsLargeAsTheSceneBehindItIsDeep) {
    Rig rig;
    rig.frame.receivers = Bounds{{-9, 0, -9}, {0.05, 2.9, 9}};
    rig.add(point_at({0, 3, 0}));
    rig.step();
    std::array<uint32_t, 6> sizes{};
    for (const DrawnView& view : rig.views()) {
        sizes.at(view.index) = view.rect.width;
    }
    EXPECT_GT(sizes[0], 0U);
    EXPECT_LE(8 * sizes[0], sizes[1]);
    EXPECT_EQ(sizes[2], 0U);
}

TEST(Sharing, APencilOfLightIsSizedForWhereItLands) {
    Rig rig;
    rig.frame.receivers = Bounds{{-5, 0, -5}, {5, 0, 5}};
    LightOptions pencil = spot_at({0, 200, 0}, kUnlimited);
    pencil.cone_angle = 0.03F;  // 6 m across, or 430 pixels
    rig.add(pencil);
    rig.step();
    EXPECT_GE(rig.views().at(0).rect.width, 512U);
}

TEST(Sharing, AnAutomaticLightTakesAtMost4096Squared) {
    Dice dice(4);
    Rig rig({.memory_budget = 2048 * kMebibyte, .max_texture_size = 16384});
    const std::array lights{rig.add(sun_along({1, -2, 1})), rig.add(spot_at({0, 3, 0}, 30.0F)),
                            rig.add(point_at({0, 3, 0}, 30.0F))};
    for (int frame = 0; frame < 100; ++frame) {
        rig.shot = {.eye = dice.within(3.0),
                    .forward = dice.direction(),
                    .half_height = 1.0,
                    .width = 7680,
                    .height = 4320};
        rig.step();
        for (const LightId light : lights) {
            ASSERT_LE(rig.state(light).texels, 4096U * 4096);
        }
        ASSERT_GE(rig.state(lights[2]).texels, 2048U * 2048);
        ASSERT_TRUE(rig.step().empty());
    }
}

TEST(Sharing, AJitteringCameraDoesNotMakeTilesFlap) {
    for (uint32_t seed = 0; seed < 24; ++seed) {
        Dice dice(seed);
        Rig rig({.memory_budget = (uint64_t{2} << seed % 8) * kMebibyte});
        rig.add(sun_along({1, -2, 1}));
        for (int i = 0; i < 30; ++i) {
            rig.add(spot_at(dice.within(4.0) + dvec3(0, 5, -dice.between(0.0, 40.0))));
        }
        const dvec3 eye = rig.shot.eye;
        uint32_t redrawn = 0;
        for (int frame = 0; frame < 60; ++frame) {
            rig.shot.eye = eye + dvec3(0.0, 0.0, frame % 2 == 0 ? 0.2 : -0.2);
            for (const Command& command : rig.step()) {
                redrawn += frame >= 10 && command.light.index != 0 ? 1 : 0;
            }
        }
        EXPECT_EQ(redrawn, 0U) << "seed " << seed;
    }
}

TEST(Sharing, AnUnseenViewKeepsItsTileUntilEvicted) {
    Rig rig({.eviction_frames = 5});
    rig.add(spot_at({0, 3, 0}, 4.0F));
    const auto look_away_for = [&](int frames) {
        rig.shot.forward.z = 1.0;
        for (int frame = 0; frame < frames; ++frame) {
            rig.step();
        }
        rig.shot.forward.z = -1.0;
    };
    rig.step();
    look_away_for(5);
    EXPECT_EQ(rig->stats().tiles, 1U);
    EXPECT_EQ(rig->stats().active_tiles, 0U);
    EXPECT_GT(rig->stats().wasted_texels, 0U);
    EXPECT_TRUE(rig.step().empty());

    look_away_for(6);
    EXPECT_EQ(rig->stats().tiles, 0U);
    EXPECT_EQ(rig->views({}), 0U);
    EXPECT_FALSE(rig.step().empty());
}

TEST(Sharing, UnseenViewsGiveWayBeforeSeenOnesShrink) {
    Rig rig({.memory_budget = 2 * kMebibyte});
    for (const LightId light : add_copies(rig, spot_of_size(256), 4)) {
        rig.step();
        LightOptions off = spot_of_size(256);
        off.enabled = false;
        must(rig->set_light(light, off));
    }
    const LightId large = rig.add(spot_of_size(512));
    rig.step();
    EXPECT_EQ(rig.state(large).texels, 512U * 512);
}

}  // namespace
}  // namespace gnomon::test
