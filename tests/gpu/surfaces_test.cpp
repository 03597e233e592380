// What a receiver says of its surface, and the ways in which a surface could shadow itself in a
// map.
#include "gpu/chart.h"
#include "gpu/set.h"

namespace gnomon::test {
namespace {

class Surfaces : public EitherMaps {
protected:
    // As a material would ask, at the pixel where the point shows.
    float seen(LightId light, Probe probe) {
        probe.pixel = host.pixel_of(probe.position);
        return host.probe(light, probe);
    }

    Host host{roomy_backend(GetParam())};
};

TEST_P(Surfaces, ToleranceCoversAnotherLevelOfDetailAndNoMore) {
    host.transparent_receivers = true;
    host.add(quad(16.0, 16.0));
    add_sheet(host, {1.0, -1.0}, {3.0, 1.0}, 0.3);
    const LightId sun = add_masked(host, sun_along({0.2, -1.0, 0.0}));
    host.settle();
    EXPECT_EQ(seen(sun, {.position = {-1.0, -0.08, 0.0}, .opaque = false}), 0.0F);
    EXPECT_EQ(seen(sun, {.position = {-1.0, -0.08, 0.0}, .tolerance = 0.1F}), 1.0F);
    EXPECT_EQ(seen(sun, {.position = {2.0, -0.08, 0.0}, .tolerance = 0.1F}), 0.0F);
}

TEST_P(Surfaces, LightFromBehindReachesASheetButNotASolid) {
    host.add(quad(16.0, 16.0));
    add_sheet(host, {1.0, -1.0}, {3.0, 1.0}, -0.5);
    const LightId lights[] = {add_masked(host, sun_along(kY)), host.add(sun_along({0.3, 1.0, 0.0})),
                              add_masked(host, point_at({0.0, -6.0, 0.0}))};
    host.settle();
    for (const LightId light : lights) {
        SCOPED_TRACE(light.index);
        EXPECT_EQ(seen(light, {.position = -kX}), 0.0F);
        EXPECT_EQ(seen(light, {.position = -kX, .thin = true}), 1.0F);
        EXPECT_EQ(seen(light, {.position = 2.0 * kX, .thin = true}), 0.0F);
    }
}

// A column of eight sides. Its facet from 0 to 45 degrees faces away from a light at 120, though
// its normals past 30 degrees face that light.
TEST_P(Surfaces, TheTerminatorFollowsTheNormalsAndLetsNoOtherShadowGo) {
    constexpr double kFacetAngle = kPi / 4.0;
    std::vector<glm::dvec2> outline;
    outline.reserve(8);
    for (int i = 0; i < 8; ++i)
        outline.emplace_back(std::cos(i * kFacetAngle), std::sin(i * kFacetAngle));
    host.add(prism(outline, 4.0));
    const auto towards = [](double angle) {
        return glm::dvec3(std::cos(angle), std::sin(angle), 0.0);
    };
    host.eyes[0].placement = aim(6.0 * towards(0.4) + kZ, {});
    const glm::dvec3 to_light = towards(glm::radians(120.0));
    const LightId lights[] = {add_masked(host, sun_along(-to_light)),
                              host.add(sun_along(-to_light)),
                              add_masked(host, point_at(60.0 * to_light))};
    const auto on_facet = [&](double share) {
        const glm::dvec3 position = glm::mix(towards(0.0), towards(kFacetAngle), share);
        return Probe{.position = position,
                     .normal = towards(0.5 * kFacetAngle),
                     .smooth_normal = glm::normalize(position)};
    };
    host.settle();
    for (const LightId light : lights) {
        SCOPED_TRACE(light.index);
        EXPECT_EQ(seen(light, on_facet(0.5)), 0.0F);
        for (const double share : {0.72, 0.8, 0.9, 0.97}) {
            EXPECT_EQ(seen(light, on_facet(share)), 1.0F) << share;
        }
    }
    // A roof that slopes as the column's own front does.
    host.add(quad(3.0, 6.0), {2.0 * to_light + towards(0.5), turn(-20.0, kZ)});
    host.settle();
    for (const LightId light : lights) {
        for (const double share : {0.72, 0.9}) EXPECT_EQ(seen(light, on_facet(share)), 0.0F);
    }
}

// The receivers lie 15 mm under the ground, as rounding leaves them on a triangle 200 km wide.
TEST_P(Surfaces, InAVastSceneTheGroundMayDriftButSmallShadowsStay) {
    host.eyes[0].placement = aim({0.0, 1.0, 1.0}, {});
    host.add(quad(16.0, 16.0));
    add_sheet(host, {0.2, -0.1}, {0.4, 0.1}, 0.012);
    const LightId sun = host.add(sun_along({0.3, -1.0, 0.1}));
    host.settle();
    EXPECT_EQ(seen(sun, {.position = {-0.3, -0.015, 0.0}}), 0.0F);
    host.add(quad(1.0, 1.0), at(2e5, 0.0, 0.0));
    host.settle();
    EXPECT_EQ(seen(sun, {.position = {-0.3, -0.015, 0.0}}), 1.0F);
    EXPECT_EQ(seen(sun, {.position = {0.3, -0.015, 0.0}}), 0.0F);
}

GNOMON_FOR_EITHER_MAPS(Surfaces);

}  // namespace
}  // namespace gnomon::test
