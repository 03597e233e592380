// What the renderer makes of glass, blended surfaces, fog, shaped lights and tangents.
#include "builtin/textures.h"
#include "gpu/support.h"
#include "renderer/renderer.h"
#include "support/hard_scenes.h"

namespace gnomon::test {
namespace {

constexpr uint32_t kSide = 96;

renderer::Settings square_settings(Maps maps = Maps::Rays) {
    renderer::Settings settings = small_settings(maps);
    settings.width = settings.height = kSide;
    return settings;
}

// Straight down on the 8 m around the origin, from `height`, with +X to the right and +Z down.
renderer::Picture from_above(Builder builder, const renderer::Settings& settings,
                             double height = 1.0) {
    builder.camera({.orthographic = true, .ymag = 4.0, .near = 0.01, .far = 20.0},
                   {height * kY, turn(-90.0, kX)});
    const scene::Scene scene = builder.finish();
    const scene::Poser poser(scene);
    renderer::Renderer renderer(device(), scene);
    renderer.render(poser.pose(), poser.pose().cameras[0], settings);
    return renderer.read();
}

size_t index_at(double x, double z) {
    const glm::uvec2 pixel = (glm::dvec2(x, z) / 8.0 + 0.5) * double{kSide};
    return size_t{pixel.y} * kSide + pixel.x;
}

glm::ivec3 color_at(const renderer::Picture& picture, double x, double z = 0.0) {
    const uint8_t* bytes = &picture.rgba[4 * index_at(x, z)];
    return {bytes[0], bytes[1], bytes[2]};
}

double mask_at(const renderer::Picture& picture, double x, double z = 0.0) {
    return picture.mask[index_at(x, z)] / 255.0;
}

Builder floor_at_noon() {
    Builder builder = hard::empty_set();
    builder.add(quad(8.0, 8.0), hard::kGrey);
    builder.light(sun(), sun_from(0.0, 90.0));
    return builder;
}

int glass(Builder& builder, const glm::vec3& tint) {
    return builder.material({.base_color = {tint, 1.0F}, .metallic = 0.0F, .transmission = 1.0F});
}

int blended(Builder& builder, float alpha) {
    return builder.material({.base_color = {0.7F, 0.7F, 0.7F, alpha},
                             .metallic = 0.0F,
                             .alpha_mode = scene::AlphaMode::Blend});
}

using Translucency = EitherMaps;

// Red glass hangs over x from -4 to 0, and a blended sheet from -2 to 2.
TEST_P(Translucency, EachSurfaceThatLightCrossesMultipliesIt) {
    constexpr double kRed = 0.2126 + 0.2 * (0.7152 + 0.0722);
    for (const renderer::Path path : {renderer::Path::Deferred, renderer::Path::Forward}) {
        // Maps give both paths the same mask, and each path costs seconds to compile.
        if (path == renderer::Path::Forward && GetParam() != Maps::Rays) continue;
        Builder builder = floor_at_noon();
        builder.add(quad(4.0, 9.0), glass(builder, {1.0F, 0.2F, 0.2F}), at(-2.0, 2.0, 0.0));
        builder.add(quad(4.0, 9.0), blended(builder, 0.4F), at(0.0, 3.0, 0.0));
        builder.add(quad(9.0, 1.0), blended(builder, 1.0F), at(0.0, 4.0, 3.0));
        renderer::Settings settings = square_settings(GetParam());
        settings.path = path;
        const renderer::Picture picture = from_above(std::move(builder), settings);
        EXPECT_NEAR(mask_at(picture, -3.0), kRed, 0.01);
        EXPECT_NEAR(mask_at(picture, -1.0), 0.6 * kRed, 0.01);
        EXPECT_NEAR(mask_at(picture, 1.0), 0.6, 0.01);
        EXPECT_EQ(mask_at(picture, 3.0), 1.0);
        EXPECT_EQ(mask_at(picture, 3.0, 3.0), 0.0);
        EXPECT_GT(color_at(picture, -3.0).r, color_at(picture, -3.0).g + 40) << "a red shadow";
    }
}

GNOMON_FOR_EVERY_METHOD(Translucency);

TEST(Glass, IsSeenThroughAndTintsWhatIsBehind) {
    Builder builder = floor_at_noon();
    builder.add(quad(2.0, 9.0), glass(builder, glm::vec3(1.0F)), at(-2.0, 0.5, 0.0));
    builder.add(quad(2.0, 9.0), glass(builder, {0.1F, 0.1F, 1.0F}), at(2.0, 0.5, 0.0));
    builder.add(quad(9.0, 1.0), builder.material(glm::vec3(0.02F)), at(0.0, 0.1, 2.0));
    renderer::Settings settings = square_settings();
    settings.shadows = renderer::ShadowMode::None;
    const renderer::Picture picture = from_above(std::move(builder), settings);
    EXPECT_NEAR(color_at(picture, -2.0).g, color_at(picture, 0.0).g, 8);
    EXPECT_LT(color_at(picture, -2.0, 2.0).g, color_at(picture, -2.0).g / 2);
    EXPECT_GT(color_at(picture, 2.0).b, color_at(picture, 2.0).r + 60);
}

TEST(Exposure, MetersABlendedSurfaceAsItsOpaqueTwin) {
    const auto brightness = [](bool blend) {
        Builder builder = hard::empty_set();
        builder.add(quad(8.0, 8.0), hard::kGrey, at(0.0, -9.0, 0.0));
        builder.add(quad(7.0, 8.0), blend ? blended(builder, 1.0F) : hard::kGrey);
        builder.light(point(30.0F), at(0.0, 2.0, 0.0));
        renderer::Settings settings = square_settings();
        settings.shadows = renderer::ShadowMode::None;
        return color_at(from_above(std::move(builder), settings), 1.0).g;
    };
    EXPECT_NEAR(brightness(true), brightness(false), 2);
}

using Fog = EitherMaps;

// The floor is black, so all that shows is scattered. The camera is under a roof that covers x < 0.
TEST_P(Fog, IsLitOnlyWhereTheLightReaches) {
    const auto draw = [](float density) {
        Builder builder;
        builder.add(quad(8.0, 8.0), builder.material({.base_color = {0, 0, 0, 1}, .unlit = true}));
        builder.add(quad(4.0, 8.0), builder.material(glm::vec3(0.7F)), at(-2.0, 5.0, 0.0));
        builder.light(sun(), sun_from(0.0, 90.0));
        renderer::Settings settings = square_settings(GetParam());
        settings.fog = density;
        return from_above(std::move(builder), settings, 4.5);
    };
    EXPECT_LT(color_at(draw(0.0F), 2.0).g, 3);
    const renderer::Picture foggy = draw(0.5F);
    EXPECT_GT(color_at(foggy, 2.0).g, color_at(foggy, -2.0).g + 15);
}

GNOMON_FOR_EVERY_METHOD(Fog);

// A strip that lies along X blurs the edges that cross X, and no others.
TEST(ShapedLights, AStripBlursAlongItsLengthOnly) {
    Builder builder = hard::empty_set();
    builder.add(quad(8.0, 8.0), hard::kGrey);
    builder.add(quad(2.0, 2.0), hard::kGrey, at(0.0, 2.0, 0.0));
    scene::Light strip = point(30.0F);
    strip.shape = scene::LightShape::Rectangle;
    strip.width = 2.0;
    strip.height = 0.1;
    builder.light(strip, {4.0 * kY, turn(-90.0, kX)});
    const renderer::Picture picture = from_above(std::move(builder), square_settings());
    for (const double x : {1.5 + 4.0 / kSide, 2.5 + 4.0 / kSide}) {  // pixels' centres
        // The solid angle of the strip up to a point along it.
        const auto angle = [&](double along) { return (along - x) / std::hypot(along - x, 4.0); };
        const double lit = (angle(1.0) - angle(2.0 - x)) / (angle(1.0) - angle(-1.0));
        EXPECT_NEAR(mask_at(picture, x), lit, 0.02);
    }
    EXPECT_EQ(mask_at(picture, 0.0, 1.8), 0.0);
    EXPECT_EQ(mask_at(picture, 0.0, 2.2), 1.0);
}

// The map leans every normal along its tangent and, half as far, along its bitangent.
TEST(NormalMaps, FollowTheFilesTangentsOrElseTheTextureCoordinates) {
    const auto lean = [](const std::optional<glm::vec4>& tangent, double mirror, bool morphed) {
        Builder builder;
        const scene::Texture map =
            paint(builder, 4, 1.0F, [](glm::dvec2) { return glm::dvec4(0.8, 0.65, 0.87, 1.0); });
        Shape sheet = quad(8.0, 8.0);
        if (tangent) sheet.tangents.assign(sheet.positions.size(), *tangent);
        if (morphed) sheet.targets = {{std::vector(sheet.positions.size(), glm::vec3(0, 0.1F, 0))}};
        builder.add(sheet, builder.material({.normal_map = map}), {.scale = {mirror, 1.0, 1.0}});
        if (morphed) builder.scene().nodes[0].morph_weights = {1.0F};
        builder.light(sun(), sun_from(0.0, 90.0));
        renderer::Settings settings = square_settings();
        settings.shadows = renderer::ShadowMode::None;
        settings.debug = renderer::DebugView::Normal;
        const glm::dvec3 color = color_at(from_above(std::move(builder), settings), 0.0);
        return glm::ivec2(glm::round((glm::dvec2(color.r, color.b) / 127.5 - 1.0) / 0.3));
    };
    EXPECT_EQ(lean({}, 1.0, false), glm::ivec2(2, -1));
    for (const bool morphed : {false, true}) {
        EXPECT_EQ(lean(glm::vec4(1, 0, 0, 1), 1.0, morphed), glm::ivec2(2, -1));
        EXPECT_EQ(lean(glm::vec4(0, 0, 1, -1), 1.0, morphed), glm::ivec2(-1, 2));
        EXPECT_EQ(lean(glm::vec4(0, 0, 1, -1), -1.0, morphed), glm::ivec2(1, 2));
    }
}

}  // namespace
}  // namespace gnomon::test
