// Which methods the renderer takes, and what it then asks of the library.
#include "gpu/support.h"
#include "renderer/renderer.h"
#include "support/hard_scenes.h"

namespace gnomon::test {
namespace {

constexpr MethodSet kRays = method_bit(Method::Rays);

class Choosing : public testing::Test {
protected:
    static scene::Scene with_suns(int count) {
        Builder builder = hard::still_life();
        for (int i = 1; i < count; ++i) builder.light(sun(), sun_from(30.0 * i, 40.0));
        return hard::shoot(std::move(builder), sun(), hard::low_sun());
    }

    MethodSet held(int suns = 2) const {
        const scene::Scene scene = with_suns(suns);
        return renderer::methods_for(scene::Poser(scene).pose(), settings).held;
    }

    // Draws, and checks the last light's mask.
    renderer::FrameStats draw(int suns, int frames = 1) {
        const scene::Scene scene = with_suns(suns);
        const scene::Poser poser(scene);
        const scene::Pose& pose = poser.pose();
        renderer::Renderer renderer(device(), scene);
        settings.mask_light = suns - 1;
        for (int i = 0; i < frames; ++i) renderer.render(pose, pose.cameras[0], settings);
        const reference::Truth truth =
            reference::Tracer(scene, pose).trace(pose.cameras[0], pose.lights.back(), 128, 72);
        EXPECT_TRUE(scores_within(truth, renderer.read().mask));
        return renderer.stats();
    }

    void SetUp() override {
        settings.width = 128;
        settings.height = 72;
    }

    renderer::Settings settings = small_settings(Maps::Auto);
};

TEST_F(Choosing, AutoHoldsMapsOnlyIfSomethingMayNeedThem) {
    EXPECT_EQ(held(), kRays);
    settings.time_budget_ms = 1.0F;
    EXPECT_EQ(held(), kRays | method_bit(Method::Pages));
    EXPECT_EQ(held(9), kRays);
    settings.time_budget_ms = 0.0F;
    settings.configure_light = [](size_t index, LightOptions& light) {
        if (index == 1) light.filter.kind = Filter::Esm;
    };
    EXPECT_EQ(held(), kRays | method_bit(Method::Atlas));
    settings.maps = Maps::Rays;
    EXPECT_THROW(held(), renderer::SettingsError);
}

TEST_F(Choosing, RaysDrawNothingAndServeANinthSun) {
    const renderer::FrameStats stats = draw(9);
    EXPECT_EQ(stats.methods, kRays);
    EXPECT_EQ(stats.shadows.lights_traced, 9U);
    EXPECT_EQ(stats.shadow_gpu.triangles_drawn, 0U);
    EXPECT_EQ(stats.shadow_gpu.mark_ms, 0.0F);
    EXPECT_LT(stats.shadow_gpu.memory_bytes, 8U << 20);
}

TEST_F(Choosing, EachLightMayNameItsMethod) {
    settings.planner.memory_budget *= 2;
    settings.configure_light = [](size_t index, LightOptions& light) {
        light.method = std::array{Method::Atlas, Method::Pages, Method::Rays}[index];
    };
    EXPECT_EQ(draw(3).methods, kAllMethods);
}

// No device meets a nanosecond, so the shadows must survive each step down.
TEST_F(Choosing, ABudgetThatCannotBeMetStepsDown) {
    settings.time_budget_ms = 1e-6F;
    EXPECT_NE(draw(1, 24).shadows.effort, Effort::Full);
    settings.time_budget_ms = 1e6F;
    EXPECT_EQ(draw(1, 24).shadows.effort, Effort::Full);
}

}  // namespace
}  // namespace gnomon::test
