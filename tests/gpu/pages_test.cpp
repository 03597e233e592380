// What only paged maps have: a pool, a density and two rasterisers.
#include "gpu/set.h"

namespace gnomon::test {
namespace {

vulkan::BackendOptions backend_with_pages(const vulkan::PageOptions& pages,
                                          uint64_t budget = 3 * kBudget) {
    vulkan::BackendOptions options = small_backend(Maps::Paged);
    options.pages = pages;
    options.planner.memory_budget = budget;
    return options;
}

uint64_t texels_needed(const vulkan::PageOptions& pages) {
    Host host(backend_with_pages(pages));
    add_set(host);
    add_key_lights(host);
    host.settle();
    host.finish();
    EXPECT_EQ(host.planner().stats().lights_degraded, 0U);
    EXPECT_TRUE(is_accurate(host));
    return host.planner().stats().resident_texels;
}

TEST(Pages, DensitySetsTheTexelsForEachPixel) {
    const auto ratio = static_cast<double>(texels_needed({.density = 3.0F})) /
                       static_cast<double>(texels_needed({.density = 1.5F}));
    EXPECT_GT(ratio, 1.5);
    EXPECT_LT(ratio, 4.5);
}

// Else, among many lights, a few such pixels for each would take most of the pool.
TEST(Pages, ASurfaceThatTheLightSkimsAsksForNoFinerOnes) {
    const auto pages_under = [](const glm::dvec3& travel) {
        Host host(backend_with_pages({.density = 2.0F}));
        host.eyes[0].placement = aim({0.0, 6.0, 0.1}, {});
        host.add(quad(40.0, 40.0));
        add_masked(host, sun_along(travel));
        host.frame();
        host.finish();
        return host.planner().stats().active_tiles;
    };
    EXPECT_LT(pages_under({1.0, -0.15, 0.0}), pages_under(-kY) / 2);
}

TEST(Pages, APoolATenthOfTheSizeNeededLowersResolutionAndSaysSo) {
    const uint64_t pool = sizeof(float) * texels_needed({.density = 4.0F}) / 10;
    Host host(backend_with_pages({.density = 4.0F, .memory_share = 1.0F}, pool + (1 << 20)));
    add_set(host);
    add_key_lights(host);
    for (int frame = 0; frame < 6; ++frame) {
        host.eyes[0].placement = aim(on_circle(0.1 * frame, 6.0, 3.5), {});
        host.frame();
        if (frame % 5 != 0) continue;
        host.finish();
        EXPECT_EQ(host.planner().stats().lights_degraded, 3U);
        for (const LightId light : host.masked) {
            const LightState state = must(host.planner().light_state(light));
            EXPECT_TRUE(state.degraded && state.texels > 0) << light.index;
        }
        EXPECT_TRUE(is_accurate(host, {.wrong_at_edges = 20.0})) << frame;
    }
}

// Each asks for the pages around its own, and the pool cannot hold those at any resolution.
TEST(Pages, SoftLampsKeepTheirShadowsInAPoolTooSmallForTheirPenumbrae) {
    vulkan::BackendOptions options = backend_with_pages({.memory_share = 1.0F}, 3 << 20);
    options.planner.soft_lights = true;
    Host host(options);
    add_set(host);
    for (int i = 0; i < 8; ++i) {
        LightOptions lamp = point_at({0.3 * i - 1.5, 3.5, 2.5});
        lamp.radius = 0.02F;
        add_masked(host, lamp);
    }
    host.settle();
    for (const LightId light : host.masked) {
        const reference::Score score = reference::score(host.truth(light), host.mask(light));
        EXPECT_LT(score.wrong, 0.25 * score.shadowed) << light.index;
    }
}

// A street of lamps, looked along. The nearest come last, in the planner and on the screen.
struct Street {
    Street(int count, uint64_t budget) : host(options(count, budget)) {
        host.transparent_receivers = true;
        host.eyes[0].placement = aim({0.0, 6.0, 7.0}, {0.0, 0.0, -9.0});
        host.add(quad(30.0, 80.0), at(0.0, 0.0, -30.0));
        for (int i = count - 1; i >= 0; --i) {
            const double side = i % 2 == 0 ? -1.0 : 1.0;
            const double z = -1.0 - 0.8 * i;
            lamps.push_back(host.add(point_at({3.0 * side, 3.0, z}, 9.0F)));
            if (i % 3 == 0) host.add(box({1.2, 1.4, 1.2}), at(1.2 * side, 0.7, z));
        }
        host.masked.assign(lamps.end() - 4, lamps.end());
    }

    static vulkan::BackendOptions options(int count, uint64_t budget) {
        vulkan::BackendOptions options = backend_with_pages({.density = 16.0F}, budget);
        options.planner.max_lights = count;
        options.planner.methods = method_bit(Method::Pages);
        return options;
    }

    void expect_nearest_right() {
        for (const LightId light : host.masked) {
            const reference::Score score = reference::score(host.truth(light), host.mask(light));
            EXPECT_LT(score.wrong, 0.1 * score.shadowed) << light.index;
        }
    }

    Host host;
    std::vector<LightId> lamps;
};

// So fine a wish also fills the table many times over.
TEST(Pages, APoolOfSixForEachLampKeepsEveryShadow) {
    Street street(18, 2 << 20);
    street.host.frame();
    street.host.finish();
    const Stats stats = street.host.planner().stats();
    ASSERT_LT(stats.atlas_texels, 7U * 18U * 64U * 64U);
    EXPECT_EQ(stats.lights_dropped, 0U);
    street.expect_nearest_right();
}

TEST(Pages, APoolTooSmallForItsLampsDropsTheFarthestAndSaysSo) {
    Street street(64, 2 << 20);
    for (int frame = 0; frame < 3; ++frame) {
        street.host.frame();
        street.host.finish();
        const auto texels = [&](LightId lamp) {
            return must(street.host.planner().light_state(lamp)).texels;
        };
        const Stats stats = street.host.planner().stats();
        EXPECT_EQ(stats.lights_dropped, std::ranges::count(street.lamps, 0U, texels));
        EXPECT_EQ(texels(street.lamps.front()), 0U);
        EXPECT_GT(stats.resident_texels, stats.atlas_texels - uint64_t{6} * 64 * 64);
        street.expect_nearest_right();
    }
}

// The slivers lie under the floor and shadow nothing, but their bounds meet every page.
TEST(Pages, AFrameWithMoreWorkThanItsListsHoldIsComplete) {
    for (const int quiet_frames : {0, 4}) {
        Host host(backend_with_pages({.density = 2.0F}, 8 << 20));
        add_set(host);
        add_masked(host, key_lights()[0]);
        host.frame(quiet_frames);
        Shape sliver = quad(1.0, 1.0);
        sliver.positions = {{-20, -1, -20}, {20, -1, 20}, {20, -1, 19.99F}, {-20, -1, -19.99F}};
        Body& first = host.add(sliver, {}, Role::Unseen);
        const std::array<uint8_t, 2> alpha{0, 255};
        first.geometry.alpha_map = must(host.backend().add_alpha_map({alpha.data(), 2, 1}));
        first.geometry.alpha_cutoff = 0.5F;
        for (int copy = 0; copy < 400; ++copy) {
            must(host.planner().add_caster(first.options, first.geometry));
        }
        host.frame();
        // In such a pool a round holds under 800 batches of 8 such casters, and there are 4 at
        // most.
        EXPECT_GT(host.finish().casters_drawn, 4U * 8U * 800U);
        EXPECT_EQ(host.planner().stats().lights_degraded, 0U);
        EXPECT_TRUE(is_accurate(host)) << quiet_frames;
    }
}

// Thin, tiny, huge, clipped and cut-out triangles, under each kind of light.
TEST(Pages, TheComputeAndHardwareRasterisersAgree) {
    std::vector<Mask> masks;
    for (const auto rasteriser : {vulkan::Rasteriser::Compute, vulkan::Rasteriser::Hardware}) {
        Host host(backend_with_pages({.density = 2.0F, .rasteriser = rasteriser}));
        host.add(quad(9000.0, 9000.0), {.rotation = turn(20.0)});
        host.add(hard::props());
        host.add(sphere(0.4, 200), at(2.0, 0.4, 2.0));
        host.add(rod({-900.0, 1.0, 900.0}, {900.0, 1.4, -897.0}, 0.05, 3));
        add_key_lights(host);
        host.settle();
        EXPECT_TRUE(is_accurate(host));

        Body& screen = host.add(quad(3.0, 3.0), at(-1.0, 2.6, 2.0), Role::Unseen);
        const std::array<uint8_t, 9> alpha{255, 0, 200, 0, 255, 30, 90, 0, 255};
        screen.geometry.alpha_map = must(host.backend().add_alpha_map({alpha.data(), 3, 3}));
        screen.geometry.alpha_cutoff = 0.5F;
        host.update(screen);
        host.frame();
        for (const LightId light : host.masked) masks.push_back(host.mask(light));
    }
    for (size_t light = 0; light < 3; ++light) {
        EXPECT_LT(differing(masks[light], masks[light + 3], 16), kWidth * kHeight / 1000) << light;
    }
}

TEST(Pages, AVastGroundHasNoAcneAndKeepsSmallShadows) {
    Host host(backend_with_pages({.density = 2.0F}));
    host.eyes[0].lens.far = 200.0;
    host.add(quad(1e6, 1e6));
    host.add(hard::props());
    add_key_lights(host);
    host.settle();
    EXPECT_TRUE(is_accurate(host));
}

TEST(Pages, ACameraThatMovesKeepsMostOfThem) {
    Host host(backend_with_pages({}));
    add_set(host);
    add_key_lights(host);
    host.frame(6);
    for (int step = 0; step < 3; ++step) {
        host.eyes[0].placement.position += glm::dvec3(0.03, 0.0, -0.02);
        host.origin = host.eyes[0].placement.position;
        host.frame();
        host.finish();
        const Stats stats = host.planner().stats();
        EXPECT_LT(10 * stats.views_drawn, stats.views_cached);
    }
    EXPECT_TRUE(is_accurate(host));
}

TEST(Pages, ALightThatTheyCannotServeUsesTheAtlasBesideThem) {
    Host host(backend_with_pages({.density = 2.0F, .memory_share = 0.5F}));
    add_set(host);
    add_key_lights(host);
    host.frame(2);
    const LightId spot = host.masked[1];
    for (const uint32_t resolution : {512U, 0U}) {
        LightOptions light = host.options(spot);
        light.resolution = resolution;
        EXPECT_EQ(can_serve(Method::Pages, light), resolution == 0);
        host.set(spot, light);
        host.frame();
        EXPECT_TRUE(is_accurate(host));
    }
}

TEST(Pages, NameWhatTheyCannotDo) {
    const auto created = [](const vulkan::PageOptions& pages, uint64_t budget = kBudget) {
        return vulkan::Backend::create(backend_with_pages(pages, budget)).status;
    };
    constexpr Error kInvalid = Error::InvalidArgument;
    EXPECT_TRUE(refused(created({.density = 17.0F}), kInvalid, "density"));
    EXPECT_TRUE(refused(created({.density = std::nanf("")}), kInvalid, "density"));
    EXPECT_TRUE(refused(created({.memory_share = 0.0F}), kInvalid, "memory_share"));
    EXPECT_TRUE(refused(created({}, 1 << 20), kInvalid, "memory_budget"));

    Host host(backend_with_pages({}));
    Body& props = add_set(host);
    VkCommandBuffer commands = host.begin();
    vulkan::Backend& backend = host.backend();
    EXPECT_TRUE(refused(backend.update(commands, host.planned), kInvalid, "CameraDepth"));
    Frame budgeted = host.planned;
    budgeted.update_budget = 1;
    EXPECT_TRUE(
        refused(backend.update(commands, budgeted, host.depths), kInvalid, "update_budget"));
    props.options.last_cascade = 1;
    host.update(props);
    EXPECT_TRUE(
        refused(backend.update(commands, host.planned, host.depths), kInvalid, "last_cascade"));
}

}  // namespace
}  // namespace gnomon::test
