// Follows fixed points on the edges of still shadows while the camera moves and turns.
#include "gpu/set.h"

namespace gnomon::test {
namespace {

constexpr int kSteps = 24;

// How much a point on an edge changes in one step of a walk, on the mean. A change of cascade or
// level shows once, where it passes; crawling shows everywhere, at every step.
double mean_change(Host& host, const LightOptions& options) {
    const LightId light = host.add(options);
    std::vector<Probe> probes;
    for (int row = 0; row < 12; ++row) {
        const double z = 0.1 * row - 0.6;
        for (const Probe& probe : line({{-1.5, 0.0, z}}, {1.5, 0.0, z}, 300))
            probes.push_back(probe);
    }
    double change = 0.0;
    std::vector<float> last;
    for (int step = 0; step <= kSteps; ++step) {
        const glm::dvec3 eye = on_circle(0.006 * step, 5.5 - 0.011 * step, 3.0);
        host.eyes[0].placement = aim(eye, {0.5 - 0.023 * step, 0.0, 0.0});
        host.origin = eye;
        step == 0 ? host.settle() : host.frame();
        for (Probe& probe : probes) probe.pixel = host.pixel_of(probe.position);
        const std::vector<float> seen = host.probe(light, probes);
        const auto on_edges = static_cast<double>(
            std::ranges::count_if(seen, [](float v) { return v > 0.01F && v < 0.99F; }));
        EXPECT_GT(on_edges, 20.0);
        for (size_t i = 0; i < last.size(); ++i) change += std::abs(seen[i] - last[i]) / on_edges;
        last = seen;
    }
    host.remove(light);
    return change / kSteps;
}

class Crawl : public EitherMaps {
protected:
    Crawl() {
        host.add(quad(60.0, 60.0));
        host.add(quad(1.3, 1.3), {{0.0, 0.2, 0.0}, turn(27.0)}, Role::Unseen);
    }

    Host host{small_backend(GetParam())};
};

TEST_P(Crawl, StillShadowsHoldStill) {
    for (const LightOptions& light : key_lights()) {
        EXPECT_LT(mean_change(host, light), 0.005) << "type " << static_cast<int>(light.type);
    }
}

GNOMON_FOR_EITHER_MAPS(Crawl);

TEST(CrawlMeasure, SeesCascadesThatAreNotSnapped) {
    Host host;
    host.add(quad(60.0, 60.0));
    host.add(quad(1.3, 1.3), {{0.0, 0.2, 0.0}, turn(27.0)}, Role::Unseen);
    LightOptions sun = key_lights()[0];
    sun.resolution = 512;
    sun.fit = {.kind = Fit::Slices, .snap = false, .distance = 15.0F};
    EXPECT_GT(mean_change(host, sun), 0.025);
}

}  // namespace
}  // namespace gnomon::test
