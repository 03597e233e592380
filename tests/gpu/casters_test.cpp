// The ways in which a caster reaches each method.
#include "gpu/set.h"

namespace gnomon::test {
namespace {

class Casters : public EitherMaps {
protected:
    // What a sun overhead leaves of the floor at these x, under a sheet from -2 to 2 with u = 0
    // to 1.
    std::vector<float> seen_at(std::initializer_list<double> places) {
        host.settle();
        std::vector<Probe> probes;
        for (const double x : places) probes.push_back({{x, 0.0, 0.0}, kY, host.pixel_of(x * kX)});
        return host.probe(overhead, probes);
    }

    Body& add_cut_sheet(const std::vector<float>& us, const std::vector<float>& alphas = {}) {
        host.add(quad(16.0, 16.0), {}, Role::Receiver);
        overhead = host.add(sun_along(-kY));
        Shape shape = quad(4.0, 4.0);
        Body& sheet = host.add(shape, at(0.0, 1.0, 0.0), Role::Unseen);
        std::vector<glm::vec3> cutouts;
        for (const glm::vec3& position : shape.positions) {
            const size_t end = position.x > 0.0F ? 1 : 0;
            cutouts.emplace_back(us[end], 0.5F, alphas.empty() ? 1.0F : alphas[end]);
        }
        sheet.geometry.mesh = must(host.backend().add_mesh(
            {shape.indices, static_cast<uint32_t>(cutouts.size()), &shape.positions[0].x, 0,
             &cutouts[0].x, sizeof(glm::vec3), &cutouts[0].z, sizeof(glm::vec3)}));
        return sheet;
    }

    Host host{roomy_backend(GetParam())};
    LightId overhead;
};

using Seen = std::vector<float>;

TEST_P(Casters, PosedPositionsMayBeInterleaved) {
    Body& props = add_set(host);
    std::vector<glm::vec3> vertices;
    for (const glm::vec3& position : props.shape.positions) {
        vertices.insert(vertices.end(), {glm::vec3(9.0F), position});
    }
    const gpu::Buffer posed = gpu::upload(device(), vertices, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    props.geometry = {must(host.backend().add_mesh(
        {props.shape.indices, static_cast<uint32_t>(vertices.size() / 2)}))};
    props.posed = {posed.address() + sizeof(glm::vec3), 2 * sizeof(glm::vec3)};
    host.update(props);
    add_masked(host, key_lights()[0]);
    host.settle();
    EXPECT_TRUE(is_accurate(host));
}

TEST_P(Casters, APoseFromTheCpuIsCastEvenAfterADroppedFrame) {
    Body& props = add_set(host);
    add_masked(host, key_lights()[0]);
    host.frame();
    for (const bool dropped : {false, true}) {
        std::vector<glm::vec3> posed = props.shape.positions;
        for (glm::vec3& position : posed) position += glm::vec3(0.3F * position.y, 0.0F, 0.4F);
        host.deform(props, posed);
        must(host.planner().set_pose(props.caster, &posed[0].x));
        if (dropped) host.drop_frame();
        host.settle();
        EXPECT_TRUE(is_accurate(host)) << dropped;
    }
}

TEST_P(Casters, WithoutRaysTranslucentOnesCastWhereUnderHalfTheLightPasses) {
    if (GetParam() == Maps::Rays) GTEST_SKIP();
    Body& sheet = add_cut_sheet({0.25F, 0.75F});
    const MeshId varying = sheet.geometry.mesh;
    const MeshId plain =
        must(host.backend().add_mesh({sheet.shape.indices, 4, &sheet.shape.positions[0].x}));
    const auto seen_through = [&](const Geometry& geometry) {
        sheet.geometry = geometry;
        host.update(sheet);
        return seen_at({-1.5, -0.3, 0.3, 1.5});
    };
    EXPECT_EQ(seen_through({.mesh = plain, .blended = true, .opacity = 0.6F}), (Seen{0, 0, 0, 0}));
    EXPECT_EQ(seen_through({.mesh = plain, .blended = true, .opacity = 0.5F}), (Seen{1, 1, 1, 1}));
    EXPECT_EQ(seen_through({.mesh = plain, .tint = {1.0F, 0.0F, 1.0F}}), (Seen{0, 0, 0, 0}));
    EXPECT_EQ(seen_through({.mesh = plain, .tint = {0.0F, 1.0F, 0.0F}}), (Seen{1, 1, 1, 1}));

    // From opaque black to clear white.
    const std::array<uint8_t, 8> rgba{0, 0, 0, 255, 255, 255, 255, 0};
    const AlphaMapId map = must(host.backend().add_alpha_map(
        {.alpha = &rgba[3], .width = 2, .height = 1, .stride = 4, .rgb = rgba.data()}));
    EXPECT_EQ(seen_through({.mesh = varying, .alpha_map = map, .blended = true}),
              (Seen{0, 0, 1, 1}));
    EXPECT_EQ(seen_through({.mesh = varying, .alpha_map = map, .blended = true, .opacity = 0.7F}),
              (Seen{0, 1, 1, 1}));
    EXPECT_EQ(seen_through({.mesh = varying, .alpha_map = map, .tint = {0.7F, 0.7F, 0.7F}}),
              (Seen{0, 0, 0, 1}));
}

TEST_P(Casters, AVastMeshKeepsTheDetailNearItsZero) {
    Body& sheet = add_cut_sheet({0.0F, 1.0F});
    std::vector<glm::vec3> positions = sheet.shape.positions;
    positions.insert(positions.end(), {{1e9F, 0.0F, 0.0F}, {2e9F, 0.0F, 0.0F}, {1e9F, 0.0F, 1e9F}});
    std::vector<uint32_t> indices = sheet.shape.indices;
    indices.insert(indices.end(), {4, 5, 6});
    sheet.geometry.mesh = must(host.backend().add_mesh({indices, 7, &positions[0].x}));
    host.update(sheet);
    EXPECT_EQ(seen_at({-2.1, -1.9, 1.9, 2.1}), (Seen{1, 0, 0, 1}));
}

TEST_P(Casters, AlphaMapsWrapAsTheyAreTold) {
    Body& sheet = add_cut_sheet({0.0F, 2.0F});
    const std::array<uint8_t, 2> texels{255, 0};
    AlphaMapData data{texels.data(), 2, 1};
    sheet.geometry.alpha_map = must(host.backend().add_alpha_map(data));
    sheet.geometry.alpha_cutoff = 0.5F;
    host.update(sheet);
    for (const auto& [wrap, wanted] : {std::pair{Wrap::Repeat, Seen{0, 1, 0, 1}},
                                       {Wrap::Mirror, {0, 1, 1, 0}},
                                       {Wrap::Clamp, {0, 1, 1, 1}}}) {
        data.wrap_u = wrap;
        must(host.backend().set_alpha_map(sheet.geometry.alpha_map, data));
        EXPECT_EQ(seen_at({-1.5, -0.5, 0.5, 1.5}), wanted);
    }
}

TEST_P(Casters, AlphaIsTheFilteredMapTimesTheVertexAlpha) {
    Body& sheet = add_cut_sheet({0.25F, 0.75F}, {0.5F, 0.5F});
    const std::array<uint8_t, 8> rgba{0, 0, 0, 255, 0, 0, 0, 0};
    AlphaMapData data{&rgba[3], 2, 1, 4};
    sheet.geometry.alpha_map = must(host.backend().add_alpha_map(data));
    sheet.geometry.alpha_cutoff = 0.125F;
    host.update(sheet);
    EXPECT_EQ(seen_at({-0.1, 0.1, 0.9, 1.1}), (Seen{0, 0, 0, 1}));
    data.nearest = true;
    must(host.backend().set_alpha_map(sheet.geometry.alpha_map, data));
    EXPECT_EQ(seen_at({-0.1, 0.1, 0.9, 1.1}), (Seen{0, 1, 1, 1}));
}

TEST_P(Casters, LayersChooseWhoCastsForWhom) {
    Body& sheet = add_cut_sheet({0.0F, 1.0F});
    LightOptions sun = host.options(overhead);
    sun.layers = 0x80000002;
    host.set(overhead, sun);
    for (const uint32_t layers : {1U, 2U, 0U, 0x80000000U}) {
        sheet.options.layers = layers;
        host.update(sheet);
        EXPECT_EQ(seen_at({0.0}).front(), layers > 1 ? 0.0F : 1.0F) << layers;
    }
}

// Its vertices lie on no grid, its triangles range from under a texel to most of a map, and the
// lamp's faces clip them. One texel missed would light a pixel.
TEST_P(Casters, AClosedMeshLetsNoLightThrough) {
    host.add(quad(12.0, 12.0), {}, Role::Receiver);
    const glm::dvec3 lamp{0.1, 2.0, 0.2};
    add_masked(host, point_at(lamp));
    for (const int segments : {5, 40, 400}) {
        const glm::dquat askew = turn(31.0, glm::normalize(glm::dvec3(1.0, 2.0, 3.0)));
        Body& globe = host.add(sphere(0.5, segments), {lamp + 0.13 * kX, askew}, Role::Unseen);
        host.settle();
        const Mask mask = host.mask(host.masked[0]);
        EXPECT_GT(shadowed(mask), 40.0);
        EXPECT_EQ(std::ranges::count_if(mask, [](uint8_t v) { return v > 0 && v < 255; }), 0);
        host.remove(globe);
    }
}

GNOMON_FOR_EVERY_METHOD(Casters);

using CallbackCasters = EitherMaps;

TEST_P(CallbackCasters, AreDrawnByTheHostAndThenCached) {
    vulkan::BackendOptions options = roomy_backend(GetParam());
    if (options.pages) options.pages->memory_share = 0.25F;  // the host draws into the atlas
    Host host(options);
    Body& props = add_set(host, Role::Callback);
    host.add(sphere(0.4), at(2.0, 0.4, 2.0));
    add_key_lights(host);
    host.origin = {3.0, 2.0, -5.0};
    host.settle();
    EXPECT_TRUE(is_accurate(host));
    for (int step = 1; step <= 5; ++step) {
        host.move(props, {{0.1 * step, 0.0, 0.0}, turn(5.0 * step)});
        host.frame();
    }
    EXPECT_TRUE(is_accurate(host));
    host.frame(3);
    host.callback_draws = 0;
    host.frame();
    EXPECT_EQ(host.callback_draws, 0);
}

GNOMON_FOR_EITHER_MAPS(CallbackCasters);

// More views times casters than one round of culling has room for.
TEST(Culling, GoesInRoundsWithoutLosingACaster) {
    Host host(roomy_backend());
    add_set(host);
    const Body& speck = host.add(box(glm::dvec3(0.01)), at(7.0, -1.0, 7.0));
    for (int i = 0; i < 60'000; ++i) {
        CasterOptions other_layer = speck.options;
        other_layer.layers = 2;
        must(host.backend().set_geometry(must(host.planner().add_caster(other_layer)),
                                         speck.geometry));
    }
    for (int i = 0; i < 2; ++i) {
        for (LightOptions light : key_lights()) {
            light.layers = 1;
            add_masked(host, light);
        }
    }
    host.frame();
    EXPECT_GT(host.planner().stats().views_drawn, 12U);
    EXPECT_TRUE(is_accurate(host, {.wrong_at_edges = 20.0}));
}

}  // namespace
}  // namespace gnomon::test
