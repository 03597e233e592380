// What the GPU draws follows what changed.
#include "gpu/set.h"

namespace gnomon::test {
namespace {

class Caching : public EitherMaps {
protected:
    uint64_t triangles_in_next_frame() {
        host.frame();
        return host.finish().triangles_drawn;
    }

    Host host{roomy_backend(GetParam())};
    Body& props = add_set(host);
};

TEST_P(Caching, AStillSceneDrawsNothingByItsSixthFrame) {
    add_key_lights(host);
    EXPECT_GT(triangles_in_next_frame(), 0U);
    host.frame(4);
    for (int frame = 6; frame < 10; ++frame) EXPECT_EQ(triangles_in_next_frame(), 0U) << frame;
    EXPECT_TRUE(is_accurate(host));
}

TEST_P(Caching, SettingWhatIsAlreadyThereDrawsNothing) {
    const Body& post = host.add(box({0.2, 2.0, 0.2}), at(2.0, 1.0, 2.0));
    add_key_lights(host);
    host.frame(6);
    host.update(post);
    for (const LightId light : host.masked) host.set(light, host.options(light));
    EXPECT_EQ(triangles_in_next_frame(), 0U);
}

TEST_P(Caching, MovingTheOriginDrawsNothing) {
    add_key_lights(host);
    host.frame(6);
    host.origin = {30.0, -7.0, 11.0};
    EXPECT_EQ(triangles_in_next_frame(), 0U);
    EXPECT_TRUE(is_accurate(host));
}

TEST_P(Caching, OneMoverRedrawsOnlyWhatItTouches) {
    host.eyes[0].placement = aim({2.0, 7.0, 9.0}, {2.0, 0.0, 0.0});
    add_masked(host, spot_at({-1.0, 6.0, 1.0}, {}, 50.0));
    add_masked(host, spot_at({6.0, 4.0, 1.0}, {6.0, 0.0, 0.0}, 50.0));
    Body& mover = host.add(box({0.5, 0.5, 0.5}), at(6.0, 1.0, 0.0));
    host.frame(6);
    for (int step = 1; step <= 5; ++step) {
        host.move(mover, {{6.0 + 0.1 * step, 1.0, 0.0}, turn(7.0 * step)});
        const uint64_t triangles = triangles_in_next_frame();
        EXPECT_GT(triangles, 0U);
        EXPECT_LT(triangles, props.shape.indices.size() / 3 / 4) << "they are under the other spot";
        if (!paged()) {
            EXPECT_EQ(host.planner().stats().views_drawn, 1U);
        }
    }
    EXPECT_TRUE(is_accurate(host));
}

TEST_P(Caching, ASwitchedOffLightIsLitAndUndrawnAndCatchesUpLater) {
    const LightId sun = add_masked(host, key_lights()[0]);
    host.frame(6);
    VkDescriptorSetLayout layout = host.backend().receiver_layout();
    const uint64_t memory = host.finish().memory_bytes;

    LightOptions off = host.options(sun);
    off.enabled = false;
    host.set(sun, off);
    host.move(props, {{0.5, 0.0, 0.0}, turn(40.0)});
    EXPECT_EQ(triangles_in_next_frame(), 0U);
    EXPECT_EQ(shadowed(host.mask(sun)), 0.0);
    EXPECT_EQ(host.probe(sun, Probe{.position = {0.5, -1.0, 0.0}, .opaque = false}), 1.0F);

    host.set(sun, key_lights()[0]);
    host.frame();
    EXPECT_TRUE(is_accurate(host));
    EXPECT_EQ(host.finish().memory_bytes, memory);
    EXPECT_EQ(host.backend().receiver_layout(), layout);
}

TEST_P(Caching, AFrameWithNoLightLeavesNoShadow) {
    host.transparent_receivers = true;
    const LightId sun = add_masked(host, key_lights()[0]);
    host.frame();
    const Probe under_floor{{0.0, -0.5, 0.0}, kY, host.pixel_of({0.0, -0.5, 0.0}), 0, false};
    EXPECT_EQ(host.probe(sun, under_floor), 0.0F);
    host.remove(sun);
    host.frame();
    EXPECT_EQ(host.probe(sun, under_floor), 1.0F);
    EXPECT_EQ(shadowed(host.mask(sun)), 0.0);
}

TEST_P(Caching, EveryFrameFollowsADeformationThatThePlannerNeverHearsOf) {
    props.posed.address = props.positions.address();
    host.update(props);
    LightOptions sun = key_lights()[0];
    sun.update = Update::EveryFrame;
    add_masked(host, sun);
    host.frame(6);
    std::vector<glm::vec3> lowered = props.shape.positions;
    for (glm::vec3& position : lowered) position.y *= 0.6F;
    host.deform(props, lowered);
    host.frame();
    EXPECT_TRUE(is_accurate(host));
}

TEST_P(Caching, OnRequestKeepsItsShadowUntilInvalidated) {
    Body& cloud = host.add(box({1.0, 0.1, 1.0}), at(-1.0, 3.0, 2.0), Role::Unseen);
    LightOptions spot = key_lights()[1];
    spot.update = Update::OnRequest;
    const LightId light = add_masked(host, spot);
    host.frame(6);
    const Mask before = host.mask(light);
    host.move(cloud, at(-2.0, 3.0, 1.5));
    EXPECT_EQ(triangles_in_next_frame(), 0U);
    EXPECT_EQ(differing(host.mask(light), before), 0);
    must(host.planner().invalidate(light));
    host.frame();
    EXPECT_GT(differing(host.mask(light), before, 128), 500);
}

TEST_P(Caching, WhatADroppedFrameHeldIsDoneByTheNext) {
    add_key_lights(host);
    host.drop_frame();
    host.settle();
    EXPECT_TRUE(is_accurate(host));

    // Large enough that the back end's copy of the meshes must grow, twice.
    host.add(sphere(0.5, 100), at(2.0, 0.5, 2.0));
    host.move(props, {{-0.5, 0.0, 0.0}, turn(40.0)});
    host.drop_frame();
    host.add(torus(0.5, 0.1, 300), at(-2.5, 0.8, 1.5));
    host.drop_frame();
    host.frame();
    EXPECT_TRUE(is_accurate(host));
}

GNOMON_FOR_EITHER_MAPS(Caching);

TEST(StaticCache, AMoverIsDrawnAloneOverTheStillCasters) {
    Host host;
    add_set(host);
    add_masked(host, key_lights()[1]);
    Body& mover = host.add(box({0.5, 0.5, 0.5}));
    for (int step = 0; step < 8; ++step) {
        host.move(mover, {{-1.0 + 0.1 * step, 2.2, 0.5}, turn(7.0 * step)});
        host.frame();
    }
    const vulkan::GpuStats stats = host.finish();
    EXPECT_EQ(stats.casters_drawn, 1U);
    EXPECT_EQ(stats.triangles_drawn, 12U);
    EXPECT_TRUE(is_accurate(host));
}

TEST(UpdateBudget, DeferredLightsKeepTheirOldShadowAndAllCatchUp) {
    Host host(roomy_backend());
    Body& props = add_set(host);
    for (int i = 0; i < 3; ++i) add_masked(host, spot_at(on_circle(2.0 * i, 4.0, 5.0), {}, 80.0));
    host.frame(6);
    host.update_budget = 1;
    host.move(props, {{0.5, 0.0, 0.0}, turn(40.0)});
    for (uint32_t waiting = 3; waiting > 0; --waiting) {
        host.frame();
        EXPECT_EQ(host.planner().stats().views_deferred, waiting - 1);
        for (const LightId light : host.masked) EXPECT_GT(shadowed(host.mask(light)), 3.0);
    }
    EXPECT_TRUE(is_accurate(host));
}

}  // namespace
}  // namespace gnomon::test
