// What the walk gives at chosen points, against closed forms.
#include <cmath>
#include <limits>

#include "gpu/set.h"

namespace gnomon::test {
namespace {

class Rays : public testing::Test {
protected:
    float seen_at(const Probe& probe) {
        host.frame();
        return host.probe(sun, probe);
    }
    void change_sun(const std::function<void(LightOptions&)>& change) {
        LightOptions options = host.options(sun);
        change(options);
        host.set(sun, options);
    }

    static vulkan::BackendOptions with_many_lights() {
        vulkan::BackendOptions options = small_backend(Maps::Rays);
        options.planner.max_lights = 128;
        return options;
    }

    Host host{with_many_lights()};
    LightId sun = host.add(sun_along(-kY));
};

TEST_F(Rays, APixelIsAsLitAsTheShareOfItThatAnEdgeLeaves) {
    host.eyes[0].placement = aim({0.0, 5.0, 2.0}, {});
    host.add(quad(4.0, 4.0), at(2.0, 1.0, 0.0), Role::Unseen);
    host.frame();
    const std::vector<Probe> probes =
        line({.position = -0.06 * kX, .footprint = 0.1F}, 0.06 * kX, 49);
    const std::vector<float> seen = host.probe(sun, probes);
    for (size_t i = 0; i < probes.size(); ++i) {
        EXPECT_NEAR(seen[i], std::clamp(0.5 - 10.0 * probes[i].position.x, 0.0, 1.0), 0.02) << i;
    }
}

TEST_F(Rays, CulledFacesCastNothingEvenWhenMirrored) {
    Body& sheet = host.add(quad(2.0, 2.0), at(0.0, 1.0, 0.0), Role::Unseen);
    for (const double mirror : {1.0, -1.0}) {
        sheet.options.transform[0] = mirror;
        host.update(sheet);
        for (const Cull cull : {Cull::None, Cull::Back, Cull::Front}) {
            change_sun([&](LightOptions& light) { light.cull = cull; });
            EXPECT_EQ(seen_at({}), cull == Cull::Front ? 1.0F : 0.0F) << mirror;
        }
    }
}

TEST_F(Rays, DarknessAndSwitchingOffWorkAsWithMaps) {
    host.add(quad(2.0, 2.0), at(0.0, 1.0, 0.0), Role::Unseen);
    change_sun([](LightOptions& light) { light.filter.darkness = 0.25F; });
    EXPECT_EQ(seen_at({}), 0.25F);
    EXPECT_EQ(seen_at({3.0 * kX}), 1.0F);
    change_sun([](LightOptions& light) { light.filter.min_visibility = 0.5F; });
    EXPECT_EQ(seen_at({}), 0.5F);
    change_sun([](LightOptions& light) { light.enabled = false; });
    EXPECT_EQ(seen_at({}), 1.0F);
}

TEST_F(Rays, AReceiverThatIsNotFiniteIsLit) {
    host.add(quad(2.0, 2.0), at(0.0, 1.0, 0.0), Role::Unseen);
    for (const double bad : {std::nan(""), std::numeric_limits<double>::infinity()}) {
        EXPECT_EQ(seen_at({bad * kX}), 1.0F);
        EXPECT_EQ(seen_at({.normal = glm::dvec3(bad)}), 1.0F);
    }
}

TEST_F(Rays, AReceiverWithinItsToleranceOfItsCasterIsNotBlotched) {
    host.add(quad(4.0, 4.0), at(0.0, 0.1, 0.0), Role::Unseen);
    host.add(quad(1.0, 1.0), at(1.0, 0.5, 0.0), Role::Unseen);
    EXPECT_EQ(seen_at({}), 0.0F);
    EXPECT_EQ(seen_at({.tolerance = 0.15F}), 1.0F);
    EXPECT_EQ(seen_at({.position = kX, .tolerance = 0.15F}), 0.0F);
}

TEST_F(Rays, ADecalDoesNotShadeTheSurfaceUnderIt) {
    host.add(quad(4.0, 4.0));
    host.add(quad(4.0, 4.0));
    host.add(quad(1.0, 1.0), at(0.0, 0.0005, 0.0));
    change_sun([](LightOptions& light) { light.direction = {3.0, -1.0, 0.5}; });
    host.frame();
    for (const float seen : host.probe(sun, line({-0.4 * kX}, 0.4 * kX, 33))) EXPECT_EQ(seen, 1.0F);
}

TEST_F(Rays, ALongWallStillShadesTheTerminatorOfASmoothSurface) {
    // The facet turns from the sun, and the wall's faces slant as the next facet of a ball might.
    const Probe probe{.normal = glm::normalize(glm::dvec3(1.0, -0.1, 0.0)),
                      .smooth_normal = glm::normalize(glm::dvec3(1.0, 0.1, 0.0))};
    EXPECT_EQ(seen_at(probe), 1.0F);
    host.add(rod({0.2, 1.0, 0.0}, {-8.0, 9.0, 0.0}, 0.3, 5), {}, Role::Unseen);
    host.add(rod({0.3, 0.9, 0.0}, {0.2, 1.0, 0.0}, 0.3, 5), {}, Role::Unseen);
    EXPECT_EQ(seen_at(probe), 0.0F);
}

TEST_F(Rays, KeepAMillimetreWithTheOriginMovingFiveThousandKilometresOut) {
    host.add(quad(1.0, 1.0), at(-5e6, 0.0, 0.0), Role::Unseen);
    host.frame();
    const glm::dvec3 place(5e6 + 0.3, 1e3, -4e6);
    host.add(quad(1.0, 1.0), at(place.x + 0.5, place.y + 1.0, place.z), Role::Unseen);
    for (const double step : {0.0, 0.37, 11.1}) {
        host.origin = place + step;
        host.eyes[0].placement = aim(host.origin + glm::dvec3(0.0, 0.5, 0.2), host.origin);
        EXPECT_EQ(seen_at({.position = place - 0.001 * kX, .footprint = 0.001F}), 1.0F) << step;
        EXPECT_EQ(seen_at({.position = place + 0.001 * kX, .footprint = 0.001F}), 0.0F) << step;
    }
}

TEST_F(Rays, AMaskOneRowHighIsLitUnderASunThatFacesTheCamera) {
    host.eyes[0].size = {64, 1};
    host.add(quad(400.0, 400.0));
    change_sun([](LightOptions& light) { light.direction = {0.2, -0.3, 1.0}; });
    host.eyes[0].lens.yfov = 0.02;
    host.masked = {sun};
    host.frame();
    EXPECT_EQ(shadowed(host.mask(sun)), 0.0);
}

TEST_F(Rays, ManyAutomaticLightsTakeOneRayEachButOneThatAsksForRaysKeepsItsOwn) {
    host.add(quad(4.0, 4.0), at(2.0, 1.0, 0.0), Role::Unseen);
    change_sun([](LightOptions& light) { light.method = Method::Rays; });
    const LightId automatic = host.add(sun_along(-kY));
    for (int i = 0; i < 63; ++i) host.add(point_at({i, 50.0, 0.0}, 1.0F));
    const Probe probe{.position = -0.02 * kX, .footprint = 0.1F};
    EXPECT_NEAR(seen_at(probe), 0.7F, 0.04F);
    EXPECT_EQ(host.planner().stats().effort, Effort::FewerRays);
    EXPECT_EQ(host.probe(automatic, probe), 1.0F);
}

}  // namespace
}  // namespace gnomon::test
