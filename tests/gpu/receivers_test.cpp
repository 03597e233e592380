// Several cameras, camera cuts, and receivers that the depth buffer does not hold.
#include "gpu/set.h"

namespace gnomon::test {
namespace {

class Receivers : public EitherMaps {
protected:
    Host host{roomy_backend(GetParam())};
};

TEST_P(Receivers, EachCameraOfASplitScreenGetsItsOwnShadows) {
    add_set(host);
    add_key_lights(host);
    host.eyes = {{.size = {200, 180}},
                 {aim({-9.0, 9.0, -12.0}, {}), {.orthographic = true, .ymag = 3.0}, {231, 150}}};
    host.settle();
    EXPECT_TRUE(is_accurate(host));
    host.eyes.erase(host.eyes.begin());
    host.cut = true;
    host.frame(4);
    EXPECT_TRUE(is_accurate(host));
}

TEST_P(Receivers, StereoEyesShareALampsMaps) {
    add_set(host);
    add_masked(host, key_lights()[1]);
    host.settle();
    host.planner().invalidate();
    host.frame();
    const uint64_t alone = host.finish().triangles_drawn;
    host.eyes.push_back(host.eyes[0]);
    host.eyes[1].placement.position.x += 0.065;
    host.planner().invalidate();
    host.frame();
    EXPECT_LT(host.finish().triangles_drawn, alone * 5 / 4);
    EXPECT_TRUE(is_accurate(host));
}

// Nothing waits for a measurement here, so the fit of that one frame may be coarser.
TEST_P(Receivers, TheFrameOfACameraCutIsComplete) {
    add_set(host);
    host.add(quad(16.0, 16.0), at(300.0, 0.0, 0.0));
    host.add(hard::props(), at(300.0, 0.0, 0.0));
    add_masked(host, key_lights()[0]);
    add_masked(host, point_at({299.5, 3.5, 2.5}, 20.0F));
    host.frame(4);
    host.eyes[0] = {aim({310.0, 20.0, 30.0}, {300.0, 0.0, 0.0}), {.yfov = 0.15}};
    host.origin = host.eyes[0].placement.position;
    host.cut = true;
    host.frame();
    EXPECT_TRUE(is_accurate(host));
}

// No slope is as steep as the sun, so nothing is in shadow. Ray tracing leaves crests unjudged.
TEST_P(Receivers, TheCrestsOfHillsAreNotOutlined) {
    host.add(terrain(400.0, 100, [](double x, double z) {
        return 4.0 * std::sin(0.09 * z + std::sin(0.03 * x)) - 0.06 * z;
    }));
    host.eyes[0] = {aim({0.0, 6.0, 190.0}, {0.0, 0.0, 0.0}), {.yfov = 0.3}};
    const LightId sun = add_masked(host, sun_along({3.0, -4.0, 1.0}));
    host.settle();
    const Mask mask = host.mask(sun);
    EXPECT_LT(differing(mask, Mask(mask.size(), 255), 25), 10);
}

// The camera sees only a wall behind them, so its depth says nothing of where they are.
TEST_P(Receivers, GlassAndFogAreShadowedWhereNoDepthWasSeen) {
    host.transparent_receivers = true;
    host.eyes[0].placement = aim({0.0, 1.0, 6.0}, {0.0, 1.0, 0.0});
    host.add(box({60.0, 60.0, 1.0}), at(0.0, 0.0, -20.0));
    host.add(quad(2.0, 6.0), at(0.0, 4.0, 0.0), Role::Unseen);
    for (const LightOptions& light :
         {sun_along(-kY), spot_at({0.0, 9.0, 0.0}, {}, 70.0), point_at({0.0, 9.0, 0.0})}) {
        add_masked(host, light);
    }
    host.settle();
    for (const LightId light : host.masked) {
        for (const glm::dvec3& normal : {kY, glm::normalize(kY + kZ), glm::dvec3(0.0)}) {
            std::vector<Probe> probes =
                line({.position = {-2.5, 1.0, 0.5}, .normal = normal, .opaque = false},
                     {2.5, 1.0, 0.5}, 3);
            for (Probe& probe : probes) probe.pixel = host.pixel_of(probe.position);
            const std::vector<float> seen = host.probe(light, probes);
            EXPECT_NEAR(seen[0], 1.0F, 0.05F) << light.index;
            EXPECT_NEAR(seen[1], 0.0F, 0.05F) << light.index;
            EXPECT_NEAR(seen[2], 1.0F, 0.05F) << light.index;
        }
    }
}

TEST_P(Receivers, AnEdgeIsARampAtLeastAPixelWideWithNoStairs) {
    host.eyes[0] = {{9.0 * kY, turn(-90.0, kX)}, {.orthographic = true, .ymag = 1.0}};
    host.add(quad(16.0, 16.0));
    host.add(quad(8.0, 8.0), {turn(7.0) * glm::dvec3(4.0, 1.0, 0.0), turn(7.0)}, Role::Unseen);
    const LightId sun = add_masked(host, sun_along(-kY));
    host.settle();
    const Mask mask = host.mask(sun);
    for (uint32_t y = 0; y < kHeight; ++y) {
        double lit = 0.0;
        int in_ramp = 0;
        for (const uint8_t value : std::span(mask).subspan(y * kWidth, kWidth)) {
            lit += value / 255.0;
            in_ramp += value > 0 && value < 255 ? 1 : 0;
        }
        const double edge = 0.5 * kWidth + std::tan(glm::radians(7.0)) * (y + 0.5 - 0.5 * kHeight);
        ASSERT_NEAR(lit, edge, 0.3) << "row " << y;
        ASSERT_GE(in_ramp, 1) << "row " << y;
        ASSERT_LE(in_ramp, 3) << "row " << y;
    }
}

GNOMON_FOR_EITHER_MAPS(Receivers);

TEST(NoDepthPrepass, LightsAreLookedUpWhileShading) {
    Host host;
    add_set(host);
    const LightId sun = host.add(sun_along(-kY));
    VkCommandBuffer commands = host.begin();
    must(host.backend().update(commands, host.planned));
    must(host.backend().draw(commands));
    host.submit();
    must(host.backend().commit());
    EXPECT_EQ(host.probe(sun, Probe{{0.0, 0.0, -1.2}}), 0.0F);
    EXPECT_EQ(host.probe(sun, Probe{{2.0, 0.0, 2.0}}), 1.0F);
}

}  // namespace
}  // namespace gnomon::test
