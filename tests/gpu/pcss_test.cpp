// PCSS as other engines have it: its penumbra, limits, samples and rotations.
#include <set>

#include "gpu/chart.h"

namespace gnomon::test {
namespace {

// The mean distance of a disc's points from a diameter, for a unit of radius.
constexpr double kDiscBlur = 4.0 / (3.0 * kPi);

class Pcss : public testing::Test {
protected:
    // A sheet over x > 0, half way down the chart's depth.
    Pcss() {
        add_sheet(host, {0.0, -200.0}, {200.0, 200.0}, 50.0);
        host.add(quad(400.0, 400.0), {}, Role::Receiver);
    }

    void use(const LightOptions& options) {
        if (light) host.remove(light);
        light = host.add(options);
        host.frame();
    }

    void use(const PcssOptions& pcss) { use(chart_sun({.kind = Filter::Pcss, .pcss = pcss}, 256)); }

    // Each receiver has its own pixel, so that rotation evens out.
    std::vector<float> edge(double height, double half, double z = 0.0) {
        std::vector<Probe> probes = line({{-half, height, z}}, {half, height, z}, 1001);
        for (size_t i = 0; i < probes.size(); ++i) probes[i].pixel = glm::vec2(i, 0);
        return host.probe(light, probes);
    }

    double radius_at(double height, double half = 40.0, double z = 0.0) {
        return blur_of(edge(height, half, z), 2.0 * half) / kDiscBlur;
    }

    // One point in the penumbra, as each pixel of a row sees it.
    std::vector<float> along_pixels(int count) {
        std::vector<Probe> probes(count, {{3.3, 1.0, 0.0}});
        for (int i = 0; i < count; ++i) probes[i].pixel = glm::vec2(i, i % 8) + 0.5F;
        return host.probe(light, probes);
    }

    Host host{backend_with(Filter::Pcss)};
    LightId light;
};

TEST_F(Pcss, ThePenumbraIsSizeTimesGapOverBlocker) {
    use({.relative_size = 0.1F});
    for (const double gap : {10.0, 20.0, 45.0}) {
        const double radius = 0.1 * 256.0 * gap / 50.0;
        EXPECT_NEAR(radius_at(50.0 - gap), radius, 0.05 * radius) << gap;
    }
}

TEST_F(Pcss, ASpotsPenumbraFollowsDistanceRatherThanDepth) {
    LightOptions spot = spot_at({0.0, 100.0, 0.0}, {}, 90.0);
    spot.resolution = 256;
    spot.filter = {.kind = Filter::Pcss, .pcss = {.relative_size = 0.1F}};
    spot.fit = {.kind = Fit::Frustum, .near_plane = 0.1F, .far_plane = 200.0F};
    use(spot);
    for (const double gap : {10.0, 40.0}) {
        const double map_width = 2.0 * (50.0 + gap);
        const double radius = 0.1 * map_width * gap / 50.0;
        EXPECT_NEAR(radius_at(50.0 - gap), radius, 0.05 * radius) << gap;
    }
}

TEST_F(Pcss, ThePenumbraKeepsWithinItsLimits) {
    use({.relative_size = 1.0F});
    EXPECT_NEAR(radius_at(1.0), 32.0, 1.6);
    const std::vector<float> contact = edge(49.999, 2.0);
    EXPECT_GT(ramp_of(contact, 4.0), 1.7) << "a disc of one texel, not a single comparison";
    EXPECT_EQ(contact.front() - contact.back(), 1.0F);

    use({.min_radius = 4.0F, .max_radius = 16.0F, .relative_size = 1.0F});
    EXPECT_NEAR(radius_at(1.0), 16.0, 0.8);
    EXPECT_NEAR(radius_at(49.999), 4.0, 0.3);
}

TEST_F(Pcss, DiscsAndTheGridHaveTheirShapes) {
    for (const uint32_t samples : {16U, 64U}) {
        use({samples, samples, SamplePattern::Poisson, SampleRotation::PerPixel, 1.0F, 16.0F,
             1.0F});
        EXPECT_NEAR(radius_at(1.0), 16.0, 1.6) << samples;
        use({samples, samples, SamplePattern::Grid, SampleRotation::None, 1.0F, 16.0F, 1.0F});
        EXPECT_NEAR(blur_of(edge(1.0, 40.0), 80.0), 16.0 / 2.0, 0.1) << samples;
    }
}

TEST_F(Pcss, EachFilterSampleIsOneStepOfTheEdge) {
    for (const uint32_t samples : {4U, 16U, 64U}) {
        use({64, samples, SamplePattern::Grid, SampleRotation::None, 1.0F, 32.0F, 1.0F});
        const std::vector<float> profile = edge(1.0, 40.0);
        std::set<float> levels;
        for (size_t i = 1; i < profile.size(); ++i) {
            if (profile[i] == profile[i - 1]) levels.insert(profile[i]);
        }
        const size_t columns = levels.size() - 1;
        EXPECT_EQ(columns * columns, samples);
    }
}

TEST_F(Pcss, MoreSearchSamplesFindASmallerBlocker) {
    add_sheet(host, {-63.0, -3.0}, {-57.0, 3.0}, 50.0);
    const auto found = [&](uint32_t samples) {
        use({.search_samples = samples, .filter_samples = 64, .relative_size = 1.0F});
        const std::vector<float> seen =
            host.probe(light, line({{-85.0, 1.0, 9.0}}, {-35.0, 1.0, 9.0}, 200));
        return std::ranges::count_if(seen, [](float value) { return value < 1.0F; });
    };
    EXPECT_GT(found(64), 2 * found(4));
}

TEST_F(Pcss, SamplesTurnForEachPixelOrEachBlockOrNotAtAll) {
    const auto turned = [&](SampleRotation rotation) {
        use({.filter_samples = 5, .rotation = rotation, .max_radius = 4.0F, .relative_size = 1.0F});
        return along_pixels(256);
    };
    const auto changes = [](const std::vector<float>& seen, bool between_blocks) {
        int count = 0;
        for (size_t i = 1; i < seen.size(); ++i) {
            count += (i % 8 == 0) == between_blocks && seen[i] != seen[i - 1] ? 1 : 0;
        }
        return count;
    };
    const std::vector<float> fixed = turned(SampleRotation::None);
    EXPECT_EQ(changes(fixed, true) + changes(fixed, false), 0);
    const std::vector<float> blocks = turned(SampleRotation::PerBlock);
    EXPECT_EQ(changes(blocks, false), 0);
    EXPECT_GT(changes(blocks, true), 15);
    const std::vector<float> pixels = turned(SampleRotation::PerPixel);
    EXPECT_GT(changes(pixels, false), 110);

    host.frame();
    EXPECT_EQ(along_pixels(256), pixels);
    host.noise_index = 1;
    host.frame();
    EXPECT_NE(along_pixels(256), pixels);
}

TEST_F(Pcss, ThePenumbraKeepsItsWorldSizeAcrossCascades) {
    host.eyes[0].placement = aim({0.0, 4.0, 0.0}, {0.0, 4.0, -1.0});
    LightOptions sun = sun_along(-kY);
    sun.angular_diameter = 0.024F;
    sun.resolution = 512;
    sun.filter.kind = Filter::Pcss;
    sun.fit = {.kind = Fit::Slices, .splits = {14.0F, 24.0F, 40.0F}, .distance = 64.0F};
    use(sun);
    const double radius = 50.0 * std::tan(0.012);
    for (const double depth : {11.0, 19.0, 30.0, 50.0}) {
        EXPECT_NEAR(radius_at(0.0, 1.5, -depth), radius, 0.1 * radius) << depth;
    }
}

}  // namespace
}  // namespace gnomon::test
