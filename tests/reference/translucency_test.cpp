// The product rule, for blended and transmissive casters.
#include "reference/sets.h"

namespace gnomon::reference {
namespace {

using scene::AlphaMode;
using testing::FloatNear;

// The floor's visibility under panes of these materials, from the lowest up.
std::vector<float> under_panes(const std::vector<scene::Material>& materials) {
    return noon_strip([&](Builder& builder) {
        double height = 0.0;
        for (const scene::Material& material : materials) {
            builder.add(quad(4.0, 4.0), builder.material(material), at(0.0, height += 0.3, 0.0));
        }
    });
}

auto all_near(double value) {
    return Each(FloatNear(static_cast<float>(value), 1e-5F));
}

TEST(Translucency, OnePaneFollowsTheRule) {
    const glm::vec4 faint_red{1.0F, 0.0F, 0.0F, 0.25F};
    EXPECT_THAT(under_panes({{.alpha_mode = AlphaMode::Blend}}), Each(0));
    EXPECT_THAT(under_panes({{.transmission = 1.0F}}), Each(1));
    EXPECT_THAT(under_panes({{.base_color = faint_red, .alpha_mode = AlphaMode::Blend}}),
                all_near(0.75));
    EXPECT_THAT(under_panes({{.base_color = faint_red, .transmission = 0.5F}}),
                all_near(0.5 * 0.2126));
    EXPECT_THAT(
        under_panes(
            {{.base_color = faint_red, .alpha_mode = AlphaMode::Blend, .transmission = 0.5F}}),
        all_near(0.75 + 0.25 * 0.5 * 0.2126));
    EXPECT_THAT(
        under_panes(
            {{.base_color = faint_red, .alpha_mode = AlphaMode::Mask, .transmission = 0.5F}}),
        Each(1));
}

TEST(Translucency, ColoursMultiplyBeforeTheLuminanceIsTaken) {
    const scene::Material yellow{.base_color = {1.0F, 1.0F, 0.0F, 1.0F}, .transmission = 1.0F};
    const scene::Material cyan{.base_color = {0.0F, 0.5F, 1.0F, 1.0F}, .transmission = 1.0F};
    EXPECT_THAT(under_panes({yellow, cyan}), all_near(0.5 * 0.7152));
    EXPECT_THAT(under_panes({cyan, yellow}), all_near(0.5 * 0.7152));
}

TEST(Translucency, TheTintIsLinearAndHasTexturesAndVertexColours) {
    const std::vector<float> floor = noon_strip([](Builder& builder) {
        scene::Material glass{.transmission = 1.0F};
        glass.base_color_map.image = builder.image({1, 1, {188, 188, 188, 255}});
        glass.transmission_map.image = builder.image({1, 1, {51, 0, 0, 255}});
        builder.add(painted(quad(4.0, 4.0), glm::vec3(0.5F)), builder.material(glass), at(0, 1, 0));
    });
    EXPECT_THAT(floor, all_near(0.502886 * 0.2 * 0.5));
}

// Each ray passes through a corner that six triangles share, in each of two sheets.
TEST(Translucency, ASharedEdgeIsCrossedOnce) {
    const std::vector<float> floor = noon_strip([](Builder& builder) {
        const Shape sheet = terrain(4.0, 8, [](double, double) { return 0.0; });
        Shape both;
        for (const double height : {1.0, 2.0}) append(both, sheet, at(0.0, height, 0.0));
        builder.add(both, builder.material({.transmission = 0.5F}));
    });
    EXPECT_THAT(floor, all_near(0.25));
}

TEST(Translucency, ASoftLightIsTintedRayByRay) {
    Builder builder = plan_view(0.01);
    builder.add(quad(40.0, 40.0), builder.material({.transmission = 0.4F}), at(-20.0, 2.0, 0.0));
    builder.light(sun(), sun_from(0.0, 90.0));
    EXPECT_THAT(trace_scene(builder.finish(), 4, 4, 0.4).visibility, Each(FloatNear(0.7F, 0.015F)));
}

}  // namespace
}  // namespace gnomon::reference
