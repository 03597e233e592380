// The fixed kernels, and the settings that every filter shares, against their closed forms.
#include "builtin/random.h"
#include "gpu/chart.h"

namespace gnomon::test {
namespace {

// A kernel's weight along one axis, for a receiver at x and the texel from 0 to 1.
using Weight = std::function<double(double)>;

double bilinear_weight(double x) {
    return std::max(1.0 - std::abs(x - 0.5), 0.0);
}

double nine_tap_weight(double x) {
    const double s = glm::fract(x + 0.5);
    const double base = std::floor(x + 0.5) - 0.5;
    return ((4 - 3 * s) * bilinear_weight(base + (3 - 2 * s) / (4 - 3 * s) - 2) +
            7 * bilinear_weight(base + (3 + s) / 7) +
            (1 + 3 * s) * bilinear_weight(base + s / (1 + 3 * s) + 2)) /
           12.0;
}

// Blocks one texel, so that the shadow around it is the kernel itself.
void expect_kernel(Host& host, const FilterOptions& filter, const Weight& weight) {
    Body& texel = add_sheet(host, {0.0, 0.0}, {1.0, 1.0}, 50.0);
    const LightId sun = host.add(chart_sun(filter));
    host.frame();
    Random random(1);
    std::vector<Probe> probes(400);
    for (Probe& probe : probes) {
        probe.position = {random.between(-4.0, 5.0), 10.0, random.between(-4.0, 5.0)};
    }
    const std::vector<float> seen = host.probe(sun, probes);
    for (size_t i = 0; i < probes.size(); ++i) {
        const glm::dvec3& p = probes[i].position;
        ASSERT_NEAR(1.0 - seen[i], weight(p.x) * weight(p.z), 1e-4) << p.x << ", " << p.z;
    }
    host.remove(sun);
    host.remove(texel);
}

TEST(Kernel, HardIsOneBilinearComparison) {
    Host host(backend_with(Filter::Hard));
    expect_kernel(host, {.kind = Filter::Hard}, bilinear_weight);
}

TEST(Kernel, SquaresAverageBilinearOrNearestTaps) {
    Host host(backend_with(Filter::Square));
    for (const uint32_t size : {3U, 5U, 7U}) {
        SCOPED_TRACE(size);
        const double half = 0.5 * size;
        expect_kernel(host, {Filter::Square, {size, SquareTaps::Bilinear}}, [&](double x) {
            return std::clamp(half + 0.5 - std::abs(x - 0.5), 0.0, 1.0) / size;
        });
        expect_kernel(host, {Filter::Square, {size, SquareTaps::Nearest}},
                      [&](double x) { return std::abs(x - 0.5) < half ? 1.0 / size : 0.0; });
    }
}

TEST(Kernel, TentIsNineWeightedComparisons) {
    Host host(backend_with(Filter::Square));
    expect_kernel(host, {Filter::Square, {5, SquareTaps::Tent}}, nine_tap_weight);
}

class Shade : public testing::Test {
protected:
    // Across the edge of a sheet over x > 0, one bilinear comparison gives 1, 0.75, 0.25 and 0.
    std::vector<float> across_edge(const FilterOptions& filter) {
        add_sheet(host, {0.0, -200.0}, {200.0, 200.0}, 50.0);
        sun = host.add(chart_sun(filter));
        host.frame();
        return host.probe(sun, line({{-0.75, 10.0, 0.0}}, {0.75, 10.0, 0.0}, 4));
    }

    static void expect_near(const std::vector<float>& seen, const std::vector<float>& wanted) {
        for (size_t i = 0; i < wanted.size(); ++i) EXPECT_NEAR(seen[i], wanted[i], 1e-4) << i;
    }

    Host host{backend_with(Filter::Hard)};
    LightId sun;
};

TEST_F(Shade, DarknessMixesTowardsLit) {
    expect_near(across_edge({.kind = Filter::Hard, .darkness = 0.4F}), {1.0F, 0.85F, 0.55F, 0.4F});
}

TEST_F(Shade, MinVisibilityIsAFloor) {
    expect_near(across_edge({.kind = Filter::Hard, .min_visibility = 0.2F}),
                {1.0F, 0.75F, 0.25F, 0.2F});
}

TEST_F(Shade, AllIsLitOutsideTheMap) {
    across_edge({.kind = Filter::Hard});
    expect_near(host.probe(sun, line({{63.9, 10.0, 0.0}}, {64.1, 10.0, 0.0}, 2)), {0.0F, 1.0F});
    expect_near(host.probe(sun, line({{9.0, 0.1, 0.0}}, {9.0, -0.1, 0.0}, 2)), {0.0F, 1.0F});
}

TEST_F(Shade, EdgeFalloffFadesToLitAtTheRim) {
    across_edge({.kind = Filter::Hard, .edge_falloff = 0.5F});
    const std::vector<float> seen =
        host.probe(sun, line({{4.0, 10.0, 0.0}}, {63.9, 10.0, 0.0}, 60));
    EXPECT_TRUE(std::ranges::is_sorted(seen));
    EXPECT_EQ(seen[25], 0.0F);
    EXPECT_GT(seen[50], 0.1F);
    EXPECT_LT(seen[50], 0.9F);
    EXPECT_NEAR(seen.back(), 1.0F, 0.01F);
}

}  // namespace
}  // namespace gnomon::test
