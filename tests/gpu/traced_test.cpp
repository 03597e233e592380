// The back end's share of rays: uploads, posed casters and masks.
#include "gpu/set.h"

namespace gnomon::test {
namespace {

constexpr Limits kExact{.wrong_at_edges = 4.0, .wrong_interior = 0.01};

std::vector<glm::vec3> leaning(std::vector<glm::vec3> positions, float lean) {
    for (glm::vec3& position : positions) position.x += lean * (0.2F + position.y);
    return positions;
}

// Bounds that hold every pose, and the body's own buffer as its positions.
void pose_on_gpu(Host& host, Body& body) {
    body.options.bounds = {{-8.0, -1.0, -8.0}, {8.0, 8.0, 8.0}};
    body.posed = {body.positions.address()};
    host.update(body);
}

class Traced : public testing::Test {
protected:
    // Takes the time budget's steps until it comes to this one.
    void step_down_to(Effort effort) {
        const Eye eye = std::exchange(host.eyes[0], {.size = {8, 8}});
        host.time_budget_ms = 1.0F;
        for (int i = 0; i < 100 && host.planner().stats().effort != effort; ++i) {
            host.measured_ms =
                16.0F / static_cast<float>(1 << static_cast<int>(host.planner().stats().effort));
            host.frame();
        }
        host.eyes[0] = eye;
        host.frame();
        ASSERT_EQ(host.planner().stats().effort, effort);
    }

    Host host{small_backend(Maps::Rays)};
};

TEST_F(Traced, NeedNoDepthAndLittleMemoryAndAStillFrameUploadsNothing) {
    add_set(host);
    const LightId sun = host.add(sun_along(-kY));
    host.add(quad(1.0, 1.0), at(5.0, 1.0, 5.0));
    for (int frame = 0; frame < 3; ++frame) {
        must(host.backend().record(host.begin(), host.planned));
        host.submit();
        must(host.backend().commit());
        EXPECT_EQ(host.planner().stats().bytes_uploaded == 0, frame > 0);
    }
    EXPECT_EQ(host.probe(sun, line({{5.0, 0.0, 5.0}}, {6.0, 0.0, 5.0}, 2)),
              (std::vector{0.0F, 1.0F}));
    EXPECT_LT(host.finish().memory_bytes, 2U << 20);
}

TEST_F(Traced, GrowthKeepsWhatWasThereWithFramesInFlightOrDropped) {
    add_set(host);
    add_masked(host, key_lights()[0]);
    for (int step = 0; step < 4; ++step) {
        host.frame();
        host.add(sphere(0.25, 40 << step), at(step - 1.5, 0.25, 2.5));
        if (step % 2 == 0) host.drop_frame();
    }
    host.frame();
    EXPECT_TRUE(is_accurate(host, kExact));
}

TEST_F(Traced, CastersPosedOnTheGpuAreRefittedWheneverTheirRowsMayBeStale) {
    Body& props = add_set(host);
    Body& ball = host.add(sphere(0.5, 60), at(2.0, 0.5, 2.0));
    add_masked(host, key_lights()[0]);
    const auto bend = [&](Body& body, float lean) {
        host.deform(body, leaning(body.shape.positions, lean));
        must(host.planner().touch_caster(body.caster));
    };
    const auto is_right_next_frame = [&] {
        host.frame();
        return is_accurate(host, kExact);
    };
    for (Body* body : {&props, &ball}) {
        pose_on_gpu(host, *body);
        bend(*body, 0.4F);
    }
    EXPECT_TRUE(is_right_next_frame());
    bend(ball, -0.8F);
    EXPECT_TRUE(is_right_next_frame());
    EXPECT_LT(host.planner().stats().bytes_uploaded, 1000U);
    host.drop_frame();
    EXPECT_TRUE(is_right_next_frame()) << "after a dropped frame";
    host.add(sphere(0.3, 300), at(-2.0, 0.3, 2.0));
    EXPECT_TRUE(is_right_next_frame()) << "after the buffer grew";

    bend(props, -0.7F);
    must(host.backend().update(host.begin(), host.planned));
    host.submit();
    must(host.backend().commit());
    EXPECT_TRUE(is_right_next_frame()) << "after a frame with no draw";
}

TEST_F(Traced, APosedVertexThatIsNotFiniteCostsOnlyItsOwnTriangles) {
    host.add(quad(16.0, 16.0));
    Body& ball = host.add(sphere(1.0, 40), at(0.0, 2.0, 0.0), Role::Unseen);
    pose_on_gpu(host, ball);
    std::vector<glm::vec3> positions = ball.shape.positions;
    positions[positions.size() / 2].x = std::nanf("");
    positions[positions.size() / 3].y = kUnlimited;
    host.deform(ball, positions);
    const LightId sun = host.add(sun_along(-kY));
    host.frame();
    EXPECT_EQ(host.probe(sun, line({{0.1, 0.0, 0.1}}, {2.0, 0.0, 0.0}, 2)),
              (std::vector{0.0F, 1.0F}));
}

TEST_F(Traced, AMaskHoldsTheColourOfGlass) {
    host.add(quad(16.0, 16.0));
    const LightId sun = add_masked(host, sun_along(-kY));
    host.frame();
    Body& pane = host.add(quad(2.0, 2.0), at(0.0, 1.0, 0.0), Role::Unseen);
    pane.geometry.tint = {1.0F, 0.5F, 0.0F};
    host.update(pane);
    host.frame();
    const glm::ivec2 pixel = host.pixel_of({});
    EXPECT_NEAR(host.mask(sun)[pixel.y * kWidth + pixel.x], 255.0 * (0.2126 + 0.5 * 0.7152), 1.5);
}

// A mask knows neither of these from depth.
TEST_F(Traced, AMaskedLightPassesThinSheetsAndFollowsSmoothNormals) {
    host.add(quad(2.0, 2.0));
    const LightId below = add_masked(host, sun_along({0.3, 1.0, 0.0}));
    const LightId skimming = add_masked(host, sun_along({-1.0, 0.05, 0.0}));
    host.frame();
    const Probe solid{.pixel = host.pixel_of({})};
    Probe thin = solid;
    thin.thin = true;
    Probe rounded = solid;
    rounded.smooth_normal = glm::normalize(glm::dvec3(0.3, 1.0, 0.0));
    EXPECT_EQ(host.probe(below, solid), 0.0F);
    EXPECT_EQ(host.probe(below, thin), 1.0F);
    EXPECT_EQ(host.probe(skimming, solid), 0.0F);
    EXPECT_EQ(host.probe(skimming, rounded), 1.0F);
}

TEST_F(Traced, AtHalfResolutionEdgesAreCoarserButNothingBleedsOverASilhouette) {
    host.eyes[0].size = {kWidth + 1, kHeight - 1};
    add_set(host);
    const LightId sun = add_masked(host, key_lights()[0]);
    host.frame();
    const Mask whole = host.mask(sun);
    step_down_to(Effort::HalfResolution);
    EXPECT_GT(differing(whole, host.mask(sun), 32), 100);
    EXPECT_TRUE(is_accurate(host, {.wrong_at_edges = 19.0, .wrong_interior = 0.005}));
}

TEST(TracedBesideMaps, TakeNoRoomForThemUntilALightNeedsThem) {
    vulkan::BackendOptions options = roomy_backend(Maps::Paged);
    options.planner.methods = kAllMethods;
    Host host(options);
    Body& props = add_set(host);
    const LightId sun = add_masked(host, key_lights()[0]);
    host.frame(2);
    EXPECT_LT(host.finish().memory_bytes, 2U << 20);
    // Each method must catch up with what changed while it was not in use.
    double shift = 0.0;
    for (const Method method :
         {Method::Pages, Method::Rays, Method::Atlas, Method::Rays, Method::Pages}) {
        host.move(props, at(shift += 0.2, 0.0, 0.0));
        host.frame();
        LightOptions light = host.options(sun);
        light.method = method;
        host.set(sun, light);
        host.settle();
        EXPECT_TRUE(is_accurate(host)) << shift;
    }
}

}  // namespace
}  // namespace gnomon::test
