#include "renderer/renderer.h"

#include <gtest/gtest.h>

#include "renderer/tile_labels.h"
#include "viewer/pictures.h"

namespace gnomon::viewer_test {
namespace {

using renderer::DebugView;
using renderer::Path;

constexpr glm::dvec3 kLitGround{-2.0, 0.0, 1.0};
constexpr glm::dvec3 kShadedGround{1.2, 0.0, 0.0};
constexpr glm::dvec3 kBlockTop{0.0, 1.5, 0.0};
constexpr glm::ivec2 kSky{4, 2};

class Drawing : public testing::Test {
protected:
    void open(scene::Scene opened) {
        scene = std::move(opened);
        poser = std::make_unique<scene::Poser>(scene);
        renderer = std::make_unique<renderer::Renderer>(device, scene);
    }

    scene::Image draw() {
        renderer->render(poser->pose(), poser->pose().cameras[0], settings);
        return {kSide, kSide, renderer->read().rgba};
    }

    glm::ivec4 at(const scene::Image& image, const glm::dvec3& point) const {
        const scene::PosedCamera& camera = poser->pose().cameras[0];
        const glm::dvec3 seen = glm::inverse(camera.world) * glm::dvec4(point, 1.0);
        const glm::dvec2 unit =
            glm::dvec2(-seen.x, seen.y) / (seen.z * std::tan(0.5 * camera.camera.yfov));
        return pixel(image, (unit + 1.0) * (0.5 * kSide));
    }

    void TearDown() override {
        renderer.reset();
        EXPECT_TRUE(gpu::take_validation_messages().empty());
    }

    static constexpr int kSide = 128;
    gpu::Device device;
    scene::Scene scene;
    std::unique_ptr<scene::Poser> poser;
    std::unique_ptr<renderer::Renderer> renderer;
    renderer::Settings settings{.width = kSide,
                                .height = kSide,
                                .planner = {.memory_budget = 16 << 20, .filters = 0},
                                .maps = renderer::Maps::Atlas};
};

// A half-clear blue pane lies just above the ground, across the block's shadow.
scene::Scene yard_with_pane() {
    builtin::Builder b = yard(false);
    const int glass = b.material({.base_color = {0.0F, 0.1F, 1.0F, 0.5F},
                                  .metallic = 0.0F,
                                  .alpha_mode = scene::AlphaMode::Blend});
    b.add(builtin::quad(2.6, 3.0), glass, builtin::at(1.9, 0.02, 0.0));
    return b.finish();
}

TEST_F(Drawing, BlendedSurfacesShowWhatIsBehindAndReceiveAndCast) {
    open(yard_with_pane());
    scene.materials[kGroundMaterial].unlit = true;  // so that any shade is the pane's own
    scene.materials[kGroundMaterial].base_color = {0.2F, 0.0F, 0.0F, 1.0F};
    for (const Path path : {Path::Deferred, Path::Forward}) {
        settings.path = path;
        const scene::Image image = draw();
        const glm::ivec4 lit = at(image, {2.6, 0.02, 1.0});
        const glm::ivec4 shaded = at(image, kShadedGround);
        EXPECT_GT(lit.r, at(image, kLitGround).r / 2);
        EXPECT_GT(lit.b, shaded.b + 30);
        EXPECT_GT(shaded.b, at(image, kLitGround).b + 30);
    }
    settings.mask_light = 0;
    settings.debug = DebugView::Visibility;
    EXPECT_NEAR(at(draw(), {2.6, 0.0, 1.0}).r, 128, 2);
}

TEST_F(Drawing, ACatcherLeavesOnlyTheModelAndItsShadow) {
    open(yard_with_pane());
    settings.catcher = kGroundMaterial;
    for (const Path path : {Path::Deferred, Path::Forward}) {
        settings.path = path;
        const scene::Image image = draw();
        EXPECT_EQ(pixel(image, kSky).a, 0);
        EXPECT_EQ(at(image, kLitGround).a, 0);
        EXPECT_EQ(at(image, kBlockTop).a, 255);
        EXPECT_TRUE(is_red(at(image, kBlockTop)));
        EXPECT_NEAR(at(image, {2.6, 0.02, 1.0}).a, 159, 3);  // the pane, over its own shadow
        const glm::ivec4 shadow = at(image, {0.3, 0.0, 0.0});
        EXPECT_TRUE(is_black(shadow));
        EXPECT_GT(shadow.a, 100);
        EXPECT_LT(shadow.a, 220);
    }
    settings.mask_light = 0;
    EXPECT_THROW(draw(), renderer::SettingsError);
}

TEST_F(Drawing, GbufferViewsShowTheSurfaceOnEitherPath) {
    open(yard(false).finish());
    const auto expect = [&](DebugView view, const glm::dvec3& point, glm::ivec3 color) {
        settings.debug = view;
        EXPECT_LT(glm::distance(glm::vec3(at(draw(), point)), glm::vec3(color)), 6.0F)
            << static_cast<int>(view);
    };
    for (const Path path : {Path::Forward, Path::Deferred}) {
        settings.path = path;
        expect(DebugView::Position, kLitGround, {255 * 5 / 14, 0, 255 * 6 / 10});
        expect(DebugView::Normal, kLitGround, {128, 255, 128});
        expect(DebugView::Normal, {0.0, 1.0, 0.5}, {128, 128, 255});
        expect(DebugView::Albedo, kBlockTop, {230, 59, 59});
        expect(DebugView::Specular, kLitGround, glm::ivec3(35));
    }
    settings.mask_light = 0;
    expect(DebugView::Visibility, kLitGround, glm::ivec3(255));
    expect(DebugView::Visibility, kShadedGround, glm::ivec3(0));
    settings.shadows = renderer::ShadowMode::Classic;
    expect(DebugView::Visibility, kShadedGround, glm::ivec3(0));
    settings.debug = DebugView::Maps;
    EXPECT_THROW(draw(), renderer::SettingsError);
}

TEST_F(Drawing, TheRedrawnViewTellsNewShadowsFromCachedOnes) {
    open(yard(true).finish());
    settings.debug = DebugView::Redrawn;
    const auto is_new = [&](const glm::ivec4& color) { return color.r > color.g; };
    for (const renderer::Maps maps : {renderer::Maps::Atlas, renderer::Maps::Paged}) {
        settings.maps = maps;
        poser->set_time(0.0);
        EXPECT_TRUE(is_new(at(draw(), kShadedGround)));
        for (int frame = 0; frame < 3; ++frame) draw();
        EXPECT_FALSE(is_new(at(draw(), kShadedGround)));
        poser->set_time(0.1);
        EXPECT_TRUE(is_new(at(draw(), kShadedGround)));
    }
}

TEST_F(Drawing, TheCostViewIsBrighterWhereRaysMeetMoreTriangles) {
    settings.maps = renderer::Maps::Rays;
    settings.debug = DebugView::Cost;
    const auto costly_pixels = [&](int segments) {
        builtin::Builder builder = yard(false);
        builder.add(builtin::sphere(0.7, segments), kBlockMaterial, builtin::at(-2.0, 2.0, 1.5));
        renderer.reset();
        open(builder.finish());
        return find(draw(), [](glm::ivec4 c) { return c.r > 170; }).count;
    };
    EXPECT_GT(costly_pixels(96), costly_pixels(4) + 20);
}

TEST_F(Drawing, FollowingAPoseGivesThePictureOfStartingFromIt) {
    open(yard(true).finish());
    const std::array block{1};
    for (const renderer::Movable movable : {renderer::Movable{}, renderer::Movable{block}}) {
        scene::Pose pose = poser->pose();
        renderer::Renderer following(device, scene);
        settings.shadows = renderer::ShadowMode::None;
        settings.debug = DebugView::Position;  // which shows the scene's bounds too
        // Out of sight, back again and mirrored, then close by.
        for (const builtin::Placement& place :
             {builtin::at(90.0, 9.0, 0.0),
              {{-1.0, 2.0, 0.0}, builtin::turn(30.0), {-1.0, 2.0, 1.0}},
              builtin::at(0.5, 3.0, 5.8)}) {
            pose.instances[1].world = place.matrix();
            following.render(pose, pose.cameras[0], settings, false, movable);
            renderer::Renderer fresh(device, scene);
            fresh.render(pose, pose.cameras[0], settings);
            EXPECT_TRUE(following.read().rgba == fresh.read().rgba);
        }
    }
}

TEST_F(Drawing, ARefusedFrameLosesNoMovement) {
    open(yard(true).finish());
    settings.mask_light = 0;
    settings.debug = DebugView::Visibility;
    EXPECT_EQ(at(draw(), kShadedGround).r, 0);
    poser->set_time(10.0);
    const renderer::Settings good = settings;
    settings.maps = renderer::Maps::Paged;
    settings.update_budget = 1;
    EXPECT_THROW(draw(), renderer::SettingsError);
    settings = good;
    EXPECT_EQ(at(draw(), kShadedGround).r, 255);
}

TEST_F(Drawing, TheAtlasPictureLabelsEachTileAndAgesNone) {
    open(yard(false).finish());

    for (const bool fresh : {true, false}) {
        for (int frame = 0; frame < (fresh ? 1 : 4); ++frame) draw();
        const scene::Image maps = renderer->read_maps(512);
        const Rect part = renderer::extent_of(renderer->tiles()).value_or(Rect{});
        const double scale = maps.width / static_cast<double>(part.width);
        ASSERT_FALSE(renderer->tiles().empty());
        for (const renderer::Tile& tile : renderer->tiles()) {
            if (!tile.view.active) continue;
            EXPECT_EQ(tile.light, 0U);
            EXPECT_EQ(tile.view.age == 0, fresh);
            const glm::ivec4 corner = pixel(
                maps, glm::dvec2(tile.view.rect.x - part.x, tile.view.rect.y - part.y) * scale);
            EXPECT_EQ(corner.r > corner.g, fresh);
        }
        EXPECT_GT(find(maps, [](glm::ivec4 c) { return c.r == c.b && c.r > 60; }).count, 500);
    }
}

}  // namespace
}  // namespace gnomon::viewer_test
