// Lights with a size, against closed forms and area-light truth.
#include "gpu/chart.h"
#include "gpu/set.h"

namespace gnomon::test {
namespace {

constexpr double kLampHeight = 4.0;
constexpr double kLampRadius = 0.2;
constexpr double kSunAngle = glm::radians(5.0);

LightOptions with_size(LightOptions light, double scale = 1.0) {
    if (light.type == LightType::Sun) {
        light.angular_diameter = static_cast<float>(scale * kSunAngle);
    } else {
        light.radius = static_cast<float>(scale * kLampRadius);
    }
    return light;
}

class Soft : public EitherMaps {
protected:
    static vulkan::BackendOptions soft_backend() {
        vulkan::BackendOptions options = small_backend(GetParam());
        options.planner.soft_lights = true;
        return options;
    }

    // The floor along a line, averaged over a few neighbouring lines.
    std::vector<float> profile(LightId light, const glm::dvec3& from, const glm::dvec3& to) {
        constexpr int kPoints = 200;
        constexpr int kLines = 8;
        const glm::dvec3 aside = 0.01 * glm::cross(kY, glm::normalize(to - from));
        std::vector<Probe> probes;
        for (int i = 0; i < kLines; ++i) {
            for (Probe probe : line({from + aside * (i - 3.5)}, to + aside * (i - 3.5), kPoints)) {
                probe.pixel = host.pixel_of(probe.position);
                probes.push_back(probe);
            }
        }
        const std::vector<float> seen = host.probe(light, probes);
        std::vector<float> mean(kPoints);
        for (size_t i = 0; i < seen.size(); ++i) mean[i % kPoints] += seen[i] / kLines;
        return mean;
    }

    // The radius of the disc whose shadow has this blur.
    double penumbra(LightId light, const glm::dvec3& middle, const glm::dvec3& half) {
        return blur_of(profile(light, middle - half, middle + half), 2.0 * glm::length(half)) *
               0.75 * kPi;
    }

    reference::Score score_of(const LightOptions& options, const reference::Truth& truth) {
        host.set(host.masked[0], options);
        host.settle();
        return reference::score(truth, host.mask(host.masked[0]));
    }

    Host host{soft_backend()};
};

TEST_P(Soft, AStraightEdgesPenumbraHasItsClosedForm) {
    host.eyes[0] = {aim({0.0, 1.5, 1.5}, {}), {.yfov = 0.4}};
    host.add(quad(16.0, 16.0));
    Body& sheet = add_sheet(host, {0.0, -4.0}, {4.0, 4.0}, 1.0);
    const glm::dvec3 lamp = kLampHeight * kY;
    for (const LightOptions& hard : {sun_along(-kY), spot_at(lamp, {}, 60.0), point_at(lamp)}) {
        const LightId light = host.add(with_size(hard));
        for (const double gap : {0.5, 1.2, 2.4}) {
            host.move(sheet, at(2.0, gap, 0.0));
            host.settle();
            const double radius =
                hard.type == LightType::Sun
                    ? gap * std::tan(0.5 * kSunAngle)
                    : gap * std::tan(std::asin(kLampRadius / (kLampHeight - gap)));
            EXPECT_NEAR(penumbra(light, {}, 1.5 * radius * kX) / radius, 1.0, 0.1)
                << "type " << static_cast<int>(hard.type) << ", gap " << gap;
        }
        host.remove(light);
    }
}

TEST_P(Soft, ThePenumbraKeepsItsWidthAcrossCascades) {
    host.eyes[0].placement = aim({0.3, 2.0, 0.0}, {0.0, 0.0, -5.0});
    host.add(quad(100.0, 100.0));
    add_sheet(host, {0.0, -50.0}, {20.0, 20.0}, 5.0);
    const LightId sun = host.add(with_size(sun_along(-kY)));
    host.settle();
    const double radius = 5.0 * std::tan(0.5 * kSunAngle);
    for (int step = 0; step < 24; ++step) {
        const double depth = 2.5 * std::exp2(step / 8.0);
        EXPECT_NEAR(penumbra(sun, -depth * kZ, 1.5 * radius * kX) / radius, 1.0, 0.1) << depth;
    }
}

// The edge passes under the lamp, so its shadow runs from one face of the cube into the next.
TEST_P(Soft, ThePenumbraKeepsItsWidthAcrossCubeFaces) {
    host.eyes[0].placement = aim({2.0, 3.0, -4.0}, {0.0, 0.0, -4.0});
    host.add(quad(30.0, 30.0));
    add_sheet(host, {0.0, -10.0}, {10.0, 10.0}, 0.5 * kLampHeight);
    const LightId lamp = host.add(with_size(point_at(kLampHeight * kY)));
    host.settle();
    for (const double z : {3.0, 3.6, 3.9, 4.0, 4.1, 4.4, 5.0}) {
        EXPECT_NEAR(penumbra(lamp, -z * kZ, 1.5 * kLampRadius * kX) / kLampRadius, 1.0, 0.1) << z;
    }
}

// A low sheet hides x > 0 and a high one z > 0. Where they cross, each keeps its own penumbra.
TEST_P(Soft, NearAndFarBlockersKeepTheirOwnPenumbrae) {
    host.eyes[0] = {aim({0.0, 1.5, 1.5}, {}), {.yfov = 0.4}};
    host.add(quad(16.0, 16.0));
    add_sheet(host, {0.0, -4.0}, {4.0, 4.0}, 0.1);
    add_sheet(host, {-4.0, 0.0}, {4.0, 4.0}, 5.0);
    const LightId sun = host.add(with_size(sun_along(-kY)));
    host.settle();
    const std::vector<float> seen = profile(sun, {-0.03, 0.0, -0.06}, {0.03, 0.0, -0.06});
    const double share = 0.06 / (5.0 * std::tan(0.5 * kSunAngle));
    const double past_high =
        0.5 + (std::asin(share) + share * std::sqrt(1.0 - share * share)) / kPi;
    EXPECT_NEAR(seen.front(), past_high, 0.05);
    EXPECT_NEAR(seen.back(), 0.0, 0.05);
}

// A bar hides a quarter of the sun. The map cannot see beneath it.
TEST_P(Soft, ALowBlockerIsTakenToLieUnderAHighOneOnlyIfItShowsOnBothSides) {
    host.eyes[0] = {aim({0.0, 1.5, 1.5}, {}), {.yfov = 0.6}};
    host.add(quad(16.0, 16.0));
    add_sheet(host, {-0.05, -4.0}, {0.05, 4.0}, 6.0);
    add_sheet(host, {-1.0, -1.0}, {1.0, -0.1}, 0.2);
    const LightId sun = host.add(with_size(sun_along(-kY)));
    host.settle();
    EXPECT_LT(std::ranges::max(profile(sun, {-0.1, 0.0, -0.3}, {0.1, 0.0, -0.3})), 0.02F);
    const std::vector<float> beside = profile(sun, {0.0, 0.0, -0.02}, {0.0, 0.0, 0.1});
    EXPECT_NEAR(lit_length(beside, 1.0), 0.758, 0.04);
}

TEST_P(Soft, HalvesTheErrorOfAPerfectHardShadow) {
    host.eyes[0].size = {240, 135};
    add_set(host);
    add_masked(host, {});
    double mean = 1.0;
    for (const LightOptions& hard : key_lights()) {
        host.set(host.masked[0], with_size(hard));
        const reference::Score score = score_of(with_size(hard), host.truth(host.masked[0]));
        EXPECT_LT(score.mae / score.hard_mae, 0.8) << static_cast<int>(hard.type);
        mean *= std::cbrt(score.mae / score.hard_mae);
    }
    EXPECT_LT(mean, 0.5);
}

TEST_P(Soft, ASmallLightIsNoWorseThanTheDefaultFilter) {
    add_set(host);
    add_masked(host, {});
    for (const LightOptions& hard : key_lights()) {
        const LightOptions small = with_size(hard, 0.106);  // the real sun
        host.set(host.masked[0], small);
        const reference::Truth truth = host.truth(host.masked[0]);
        EXPECT_LE(score_of(small, truth).mae, score_of(hard, truth).mae)
            << static_cast<int>(hard.type);
    }
}

TEST_P(Soft, AShadowThatIsKeptStaysSoftWhenItsCasterHasSunk) {
    if (GetParam() != Maps::Atlas) GTEST_SKIP() << "only the atlas keeps whole maps";
    host.add(quad(16.0, 16.0));
    Body& crate = host.add(box({1.0, 0.1, 1.0}), at(0.0, 3.0, 0.0), Role::Unseen);
    LightOptions options = with_size(sun_along(-kY));
    options.update = Update::OnRequest;
    const LightId sun = host.add(options);
    host.settle();
    const double before = penumbra(sun, 0.5 * kX, 0.4 * kX);
    host.move(crate, at(0.0, 2.0, 0.0));
    host.frame();
    EXPECT_GT(before, 0.1);
    EXPECT_NEAR(penumbra(sun, 0.5 * kX, 0.4 * kX), before, 0.01);
}

GNOMON_FOR_EVERY_METHOD(Soft);

}  // namespace
}  // namespace gnomon::test
