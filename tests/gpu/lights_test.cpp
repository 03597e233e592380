// Many lights, sharing one budget.
#include "gpu/chart.h"
#include "gpu/set.h"

namespace gnomon::test {
namespace {

using ManyLights = EitherMaps;

TEST_P(ManyLights, TheNearestOf256AreRight) {
    vulkan::BackendOptions options = small_backend(GetParam());
    options.planner.max_lights = 256;
    Host host(options);
    host.transparent_receivers = true;
    host.add(quad(20.0, 200.0), at(0.0, 0.0, -90.0));
    std::vector<LightId> lights;
    for (int i = 0; i < 256; ++i) {
        const double side = i % 2 == 0 ? -1.0 : 1.0;
        const double z = 2.0 - 0.6 * i;
        lights.push_back(host.add(point_at({3.0 * side, 3.5, z}, 14.0F)));
        if (i % 3 == 0)
            host.add(box({0.7, 1.6, 0.7}), {{1.5 * side, 0.8, z - 1.0}, turn(11.0 * i)});
    }
    host.masked.assign(lights.begin(), lights.begin() + 6);
    host.settle();
    host.frame(2);
    for (const LightId light : host.masked) {
        const reference::Score score = reference::score(host.truth(light), host.mask(light));
        EXPECT_LT(score.wrong, 0.25 * score.shadowed) << light.index;
    }
}

// Lights, casters, meshes and alpha maps come and go, in the same numbers.
TEST_P(ManyLights, MemoryStaysFlatThroughASoak) {
    vulkan::BackendOptions options = small_backend(GetParam());
    options.planner.memory_budget = 4 << 20;
    Host host(options);
    vulkan::Backend& backend = host.backend();
    host.eyes[0].size = {16, 9};
    host.add(quad(16.0, 16.0), {}, Role::Receiver);
    Random random(4);
    const std::vector<uint8_t> alpha(64 * 64, 200);
    std::array<LightId, 4> lights;
    std::array<std::pair<CasterId, Geometry>, 16> casters;
    const auto replace_caster = [&](CasterId& caster, Geometry& geometry) {
        if (caster) {
            must(backend.planner().remove_caster(caster));
            must(backend.remove_mesh(geometry.mesh));
            must(backend.remove_alpha_map(geometry.alpha_map));
        }
        const Shape shape = cylinder(0.3, 0.6, 3 + random.below(9));
        const uint32_t size = 1 + random.below(64);
        geometry = {.mesh = must(backend.add_mesh({shape.indices,
                                                   static_cast<uint32_t>(shape.positions.size()),
                                                   &shape.positions[0].x, 0, &shape.uvs[0][0].x})),
                    .alpha_cutoff = 0.5F,
                    .alpha_map = must(backend.add_alpha_map({alpha.data(), size, size}))};
        CasterOptions placed{{{-0.3, -0.3, -0.3}, {0.3, 0.3, 0.3}}};
        placed.transform[12] = random.between(-3.0, 3.0);
        caster = must(backend.planner().add_caster(placed));
        must(backend.set_geometry(caster, geometry));
    };

    const int frames = long_tests() ? 10'000 : 400;
    uint64_t early_peak = 0;
    uint64_t late_peak = 0;
    for (int frame = 0; frame < frames; ++frame) {
        auto& [caster, geometry] = casters[random.below(casters.size())];
        replace_caster(caster, geometry);
        if (frame % 5 == 0) {
            LightId& light = lights[random.below(lights.size())];
            if (light) host.remove(light);
            light = host.add(random.pick(key_lights()));
        }
        host.frame();
        uint64_t& peak = frame < frames / 2 ? early_peak : late_peak;
        peak = std::max(peak, backend.stats().memory_bytes);
    }
    EXPECT_GT(host.finish().triangles_drawn, 0U);
    EXPECT_LE(late_peak, early_peak);
}

GNOMON_FOR_EITHER_MAPS(ManyLights);

// `reach` is in texels, and a multiple of 8.
std::vector<LightOptions> with_each_filter(const LightOptions& light, uint32_t reach) {
    std::vector<LightOptions> lights(7, light);
    lights[1].filter = {.kind = Filter::Hard};
    lights[2].filter = {.kind = Filter::Square, .square = {7}};
    lights[3].filter = {.kind = Filter::Pcss, .pcss = {.min_radius = static_cast<float>(reach)}};
    lights[4].filter = {.kind = Filter::Esm, .esm = {.blur_samples = 2 * reach + 1}};
    lights[5].filter = {.kind = Filter::Esm,
                        .esm = {.blur_samples = reach / 2 + 1, .blur_scale = 4}};
    lights[6].radius = 1.0F;
    return lights;
}

vulkan::BackendOptions backend_with_every_filter() {
    vulkan::BackendOptions options = backend_with(kAllFilters);
    options.planner.soft_lights = true;
    options.planner.max_lights = 256;
    return options;
}

// The atlas is full of small tiles. Every other light has a lid, so each tile is wholly lit or
// wholly dark, and any texel from a neighbour shows.
TEST(Tiles, NeverBleedUnderAnyFilter) {
    Host host(backend_with_every_filter());
    host.add(quad(16.0, 16.0), {}, Role::Receiver);
    Body& lid = add_sheet(host, {-9.0, -9.0}, {9.0, 9.0}, 3.0);
    lid.options.layers = 1;
    host.update(lid);
    LightOptions spot = spot_at({0.0, 4.0, 0.0}, {}, 53.2);
    spot.resolution = 32;
    spot.fit = {.kind = Fit::Frustum, .near_plane = 0.5F, .far_plane = 6.0F};
    Random random(3);
    std::vector<LightId> lights;
    for (int i = 0; i < 70; ++i) {
        spot.layers = 1 + random.below(2);
        lights.push_back(host.add(with_each_filter(spot, 32)[i % 7]));
    }
    host.frame();

    std::vector<Probe> rim;
    for (int side = 0; side < 4; ++side) {
        const glm::dquat quarter = turn(90.0 * side);
        const std::vector<Probe> edge =
            line({quarter * glm::dvec3(-2.0, 0.0, 2.0)}, quarter * glm::dvec3(2.0, 0.0, 2.0), 16);
        rim.insert(rim.end(), edge.begin(), edge.end());
    }
    for (const LightId light : lights) {
        const float wanted = host.options(light).layers == 1 ? 0.0F : 1.0F;
        for (const float seen : host.probe(light, rim)) {
            ASSERT_NEAR(seen, wanted, 1e-4F) << "filter " << light.index % 7;
        }
    }
}

TEST(Filters, MixInOneFrameAndEachLooksAsItDoesAlone) {
    Host host(backend_with_every_filter());
    host.eyes[0].size = {128, 72};
    add_set(host);
    LightOptions spot = key_lights()[1];
    spot.resolution = 256;
    std::vector<LightOptions> lights = with_each_filter(spot, 8);
    LightOptions sun = with_preset(key_lights()[0], Preset::BabylonCascades);
    sun.resolution = 256;
    lights.push_back(sun);

    std::vector<Mask> alone;
    for (const LightOptions& light : lights) {
        const LightId id = add_masked(host, light);
        host.frame();
        alone.push_back(host.mask(id));
        host.remove(id);
    }
    for (const LightOptions& light : lights) add_masked(host, light);
    host.frame();
    for (size_t i = 0; i < lights.size(); ++i) {
        EXPECT_GT(shadowed(alone[i]), 0.1) << i;
        EXPECT_EQ(differing(host.mask(host.masked[i]), alone[i], 1), 0) << i;
        if (i > 0) {
            EXPECT_GT(differing(alone[i], alone[i - 1], 8), 20) << i;
        }
    }
}

}  // namespace
}  // namespace gnomon::test
