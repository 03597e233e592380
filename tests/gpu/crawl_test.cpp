// Follows fixed points on the edges of still shadows while the camera moves and turns.
#include "gpu/limits.h"
#include "gpu/set.h"

namespace gnomon::test {
namespace {

constexpr int kSteps = 24;

// How much points on edges change in one step of a walk. A change of cascade or level shows once,
// where it passes; crawling shows everywhere, at every step.
struct Change {
    double mean = 0.0;
    double worst_step = 0.0;  // the mean over the points, at the step that changes them most
    double worst_point = 0.0;
};

Change change_in_a_walk(Host& host, const LightOptions& options) {
    const LightId light = host.add(options);
    std::vector<Probe> probes;
    for (int row = 0; row < 12; ++row) {
        const double z = 0.1 * row - 0.6;
        for (const Probe& probe : line({{-1.5, 0.0, z}}, {1.5, 0.0, z}, 300))
            probes.push_back(probe);
    }
    Change change;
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
        double in_step = 0.0;
        for (size_t i = 0; i < last.size(); ++i) {
            const double difference = std::abs(seen[i] - last[i]);
            in_step += difference / on_edges;
            change.worst_point = std::max(change.worst_point, difference);
        }
        change.mean += in_step / kSteps;
        change.worst_step = std::max(change.worst_step, in_step);
        last = seen;
    }
    host.remove(light);
    return change;
}

class MeasuredCrawl : public EitherMaps {
protected:
    MeasuredCrawl() {
        host.add(quad(60.0, 60.0));
        host.add(quad(1.3, 1.3), {{0.0, 0.2, 0.0}, turn(27.0)}, Role::Unseen);
    }

    Host host{small_backend(GetParam())};
};

TEST_P(MeasuredCrawl, StillShadowsHoldStill) {
    for (const LightOptions& light : key_lights()) {
        constexpr double kGrain = 1e-3;  // of visibility, from rounding as the origin moves
        const std::string type = name_of_type(light.type);
        const Change change = change_in_a_walk(host, light);
        EXPECT_LT(change.mean, 0.005) << type;
        EXPECT_TRUE(within_limit(type + "/worst_step", change.worst_step, kGrain));
        EXPECT_TRUE(within_limit(type + "/worst_point", change.worst_point, kGrain));
    }
}

GNOMON_FOR_EITHER_MAPS(MeasuredCrawl);

TEST(CrawlMeasure, SeesCascadesThatAreNotSnapped) {
    Host host;
    host.add(quad(60.0, 60.0));
    host.add(quad(1.3, 1.3), {{0.0, 0.2, 0.0}, turn(27.0)}, Role::Unseen);
    LightOptions sun = key_lights()[0];
    sun.resolution = 512;
    sun.fit = {.kind = Fit::Slices, .snap = false, .distance = 15.0F};
    EXPECT_GT(change_in_a_walk(host, sun).mean, 0.025);
}

}  // namespace
}  // namespace gnomon::test
