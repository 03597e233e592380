// Follows fixed points on the edges of still shadows while the camera moves and turns.
#include "gpu/set.h"

namespace gnomon::test {
namespace {

constexpr int kSteps = 40;

// The steps of a walk at which some point changed by a twentieth or more. A map that is drawn on a
// new grid does that once; one that crawls does it at every step.
int count_jumps(Host& host, const LightOptions& options) {
    const LightId light = host.add(options);
    std::vector<Probe> probes;
    for (int row = 0; row < 12; ++row) {
        const double z = 0.1 * row - 0.6;
        for (const Probe& probe : line({{-1.5, 0.0, z}}, {1.5, 0.0, z}, 300))
            probes.push_back(probe);
    }
    int jumps = 0;
    std::vector<float> last;
    for (int step = 0; step <= kSteps; ++step) {
        const glm::dvec3 eye = on_circle(0.006 * step, 5.5 - 0.011 * step, 3.0);
        host.eyes[0].placement = aim(eye, {0.5 - 0.023 * step, 0.0, 0.0});
        host.origin = eye;
        step == 0 ? host.settle() : host.frame();
        for (Probe& probe : probes) probe.pixel = host.pixel_of(probe.position);
        const std::vector<float> seen = host.probe(light, probes);
        EXPECT_GT(std::ranges::count_if(seen, [](float v) { return v > 0.1F && v < 0.9F; }), 20);
        float most = 0.0F;
        for (size_t i = 0; i < last.size(); ++i) most = std::max(most, std::abs(seen[i] - last[i]));
        jumps += most >= 0.05F ? 1 : 0;
        last = seen;
    }
    host.remove(light);
    return jumps;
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
        EXPECT_LE(count_jumps(host, light), 2) << "type " << static_cast<int>(light.type);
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
    EXPECT_GT(count_jumps(host, sun), kSteps * 3 / 4);
}

}  // namespace
}  // namespace gnomon::test
