// One receiver function serves every path of the renderer.
#include "renderer/renderer.h"

#include <set>

#include "builtin/builtin.h"
#include "builtin/textures.h"
#include "gpu/support.h"
#include "support/hard_scenes.h"

namespace gnomon::test {
namespace {

reference::Truth truth_of(const scene::Scene& scene, const scene::Pose& pose, uint32_t light) {
    return reference::Tracer(scene, pose)
        .trace(pose.cameras[0], pose.lights[light], kWidth, kHeight);
}

class Paths : public EitherMaps {
protected:
    // The judged pixels in which two masks differ by more than a tenth, in percent.
    static double disagreement(const reference::Truth& truth, Mask a, const Mask& b) {
        for (size_t i = 0; i < a.size(); ++i) a[i] = truth.judged[i] != 0 ? a[i] : b[i];
        return 100.0 * differing(a, b, 25) /
               static_cast<double>(std::ranges::count(truth.judged, 1));
    }

    renderer::Settings settings = small_settings(GetParam());
};

TEST_P(Paths, AgreeWhetherForwardOrDeferredAndMaskedOrNot) {
    Builder builder = hard::still_life();
    builder.add(quad(2.0, 2.0), lattice_material(builder, glm::vec3(0.5F), 3.0F),
                at(2.0, 1.0, 2.0));
    builder.light(point(30.0F), at(-0.5, 3.5, 2.5));
    const scene::Scene scene = hard::shoot(std::move(builder), sun(), hard::low_sun());
    const scene::Poser poser(scene);
    const scene::Pose& pose = poser.pose();
    renderer::Renderer renderer(device(), scene);
    const auto draw = [&](renderer::Path path, uint32_t masked_lights) {
        settings.path = path;
        settings.masked_lights = masked_lights;
        renderer.render(pose, pose.cameras[0], settings);
        return renderer.read().mask;
    };
    settings.planner.memory_budget *= 2;
    for (const uint32_t light : {0U, 1U}) {
        SCOPED_TRACE(light);
        settings.mask_light = light;
        const reference::Truth truth = truth_of(scene, pose, light);
        const Mask masked = draw(renderer::Path::Deferred, 4);
        EXPECT_TRUE(scores_within(truth, masked));
        EXPECT_EQ(differing(draw(renderer::Path::Forward, 4), masked), 0);

        // These take the triangle's own normal, where a mask works it out from depth.
        const Mask unmasked = draw(renderer::Path::Deferred, 0);
        EXPECT_TRUE(scores_within(truth, unmasked));
        EXPECT_LT(disagreement(truth, unmasked, masked), 0.1);
        EXPECT_LT(disagreement(truth, draw(renderer::Path::Forward, 0), unmasked), 0.01);
    }
}

// A rasteriser puts this slope far from its place, and masks know only the depth buffer.
TEST_P(Paths, ShadowsKeepTheirPlaceOnAVastSlope) {
    Builder builder = hard::empty_set();
    builder.add(hard::props(), hard::kGrey);
    const int slope =
        builder.add(quad(4e6, 4e6), hard::kGrey, {.rotation = turn(20.0) * turn(6.0, kX)});
    builder.scene().nodes[slope].casts_shadow = false;
    const scene::Scene scene = hard::shoot(std::move(builder), sun(), hard::low_sun());
    const scene::Poser poser(scene);
    const scene::Pose& pose = poser.pose();
    const reference::Truth truth = truth_of(scene, pose, 0);
    renderer::Renderer renderer(device(), scene);
    for (const renderer::Path path : {renderer::Path::Deferred, renderer::Path::Forward}) {
        settings.path = path;
        renderer.render(pose, pose.cameras[0], settings);
        EXPECT_TRUE(scores_within(truth, renderer.read().mask));
    }
}

// The pane hangs over no floor, so no mask could stand in for its own shadow.
TEST_P(Paths, GlassIsShadowedAndAmbientLightIsNot) {
    Builder builder = hard::empty_set();
    const int glass = builder.material({.base_color = {0.7F, 0.7F, 0.7F, 0.95F},
                                        .metallic = 0.0F,
                                        .alpha_mode = scene::AlphaMode::Blend});
    builder.add(quad(8.0, 8.0), glass);
    builder.add(quad(8.0, 8.0), hard::kGrey, at(4.0, 9.0, 0.0));
    builder.light(sun(), sun_from(0.0, 90.0));
    builder.camera({}, aim({0.0, 3.0, 3.0}, {}));
    const scene::Scene scene = builder.finish();
    const scene::Poser poser(scene);
    renderer::Renderer renderer(device(), scene);
    settings.mask_light.reset();
    for (const renderer::Path path : {renderer::Path::Deferred, renderer::Path::Forward}) {
        settings.path = path;
        renderer.render(poser.pose(), poser.pose().cameras[0], settings);
        const renderer::Picture picture = renderer.read();
        const auto green = [&](uint32_t x) {
            return picture.rgba[4 * (kHeight / 2 * kWidth + x) + 1];
        };
        EXPECT_GT(green(kWidth / 2 - 20), green(kWidth / 2 + 20) + 30);
        EXPECT_GT(green(kWidth / 2 + 20), 30);
    }
}

TEST_P(Paths, TheStagesWalkingFigureCastsForThreeSpots) {
    const scene::Scene scene = make("stage").value_or(scene::Scene{});
    scene::Poser poser(scene);
    const scene::Pose& pose = poser.pose();
    renderer::Renderer renderer(device(), scene);
    for (uint32_t light = 0; light < 4; ++light) {
        poser.set_time(2.0 + 0.1 * light);
        settings.mask_light = light;
        renderer.render(pose, pose.cameras[0], settings);
        const Mask mask = renderer.read().mask;
        EXPECT_EQ(renderer.stats().shadows.lights_visible, 3U);
        if (light == 3) {
            EXPECT_EQ(shadowed(mask), 0.0);
            continue;
        }
        EXPECT_TRUE(scores_within(truth_of(scene, pose, light), mask)) << light;
    }
}

GNOMON_FOR_EVERY_METHOD(Paths);

// The long form has more maps than lavapipe allows in one image.
TEST(Baseline, ShadowsItsFirstLightAndItsLast) {
    Builder builder = hard::still_life();
    for (int i = 0; i < (long_tests() ? 90 : 1); ++i) {
        builder.light(point(30.0F), at(-0.5 + 0.01 * i, 3.5, 2.5));
    }
    const scene::Scene scene = hard::shoot(std::move(builder), sun(), hard::low_sun());
    const scene::Poser poser(scene);
    const scene::Pose& pose = poser.pose();
    renderer::Renderer renderer(device(), scene);
    renderer::Settings settings = small_settings();
    settings.shadows = renderer::ShadowMode::Classic;
    const auto count = static_cast<uint32_t>(pose.lights.size());
    for (const uint32_t light : std::set{0U, count - 2, count - 1}) {
        settings.mask_light = light;
        renderer.render(pose, pose.cameras[0], settings);
        const reference::Truth truth = truth_of(scene, pose, light);
        EXPECT_TRUE(scores_within(truth, renderer.read().mask, {.wrong_at_edges = 20.0})) << light;
    }
}

}  // namespace
}  // namespace gnomon::test
