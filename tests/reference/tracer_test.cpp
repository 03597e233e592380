#include <gmock/gmock.h>

#include <cmath>

#include "reference/sets.h"

namespace gnomon::reference {
namespace {

// The same under a roof with u from 0 to 1 across the picture, and a texture of a hole and a solid.
std::vector<float> under_cut_out(const scene::Texture& map, float factor = 1.0F,
                                 float vertex = 1.0F) {
    return noon_strip([&](Builder& builder) {
        scene::Material material{.base_color = glm::vec4(factor),
                                 .base_color_map = map,
                                 .alpha_mode = scene::AlphaMode::Mask};
        material.base_color_map.image = builder.image({2, 1, {9, 9, 9, 0, 9, 9, 9, 255}});
        Shape roof = quad(4.0, 4.0);
        roof.colors.assign(4, glm::vec4(vertex));
        builder.add(roof, builder.material(material), at(0.0, 1.0, 0.0));
    });
}

double judged_share(const Truth& truth) {
    return 1.0 * std::ranges::count(truth.judged, 1) / truth.judged.size();
}

double differing_share(const Truth& a, const Truth& b) {
    double differing = 0.0;
    for (size_t i = 0; i < a.judged.size(); ++i) {
        differing += a.judged[i] != b.judged[i] || a.visibility[i] != b.visibility[i];
    }
    return differing / a.judged.size();
}

TEST(Tracer, BothFacesBlockLight) {
    EXPECT_THAT(noon_strip([](Builder& builder) {
                    builder.add(quad(1.0, 1.0), kGrey, at(-1.5, 1.0, 0.0));
                    builder.add(quad(1.0, 1.0), kGrey, {{0.5, 1.0, 0.0}, turn(180.0, kX)});
                }),
                ElementsAre(0, 1, 0, 1));
}

TEST(Tracer, AMeshScaledFlatStillBlocksLight) {
    EXPECT_THAT(noon_strip([](Builder& builder) {
                    builder.add(box(glm::dvec3(1.0)), kGrey,
                                {.position = {0.5, 1.0, 0.0}, .scale = {1.0, 0.0, 1.0}});
                    builder.add(box(glm::dvec3(1.0)), kGrey,
                                {.position = {1.5, 1.0, 0.0}, .scale = glm::dvec3(0.0)});
                }),
                ElementsAre(1, 1, 0, 1));
}

TEST(Tracer, AMeshOfAnyScaleBlocksLight) {
    for (const double scale : {1e-13, 1e14}) {
        EXPECT_THAT(noon_strip([&](Builder& builder) {
                        Shape shape = box(glm::dvec3(0.5));
                        for (glm::vec3& position : shape.positions) position /= scale;
                        builder.add(shape, kGrey,
                                    {.position = {0.5, 1.0, 0.0}, .scale = glm::dvec3(scale)});
                    }),
                    ElementsAre(1, 1, 0, 1))
            << scale;
    }
}

TEST(Tracer, ASpeckBlocksNothing) {
    EXPECT_THAT(noon_strip([](Builder& builder) {
                    builder.add(box(glm::dvec3(1.0)), kGrey,
                                {.position = {0.6, 1.0, 0.0}, .scale = glm::dvec3(1e-20)});
                }),
                Each(1));
}

TEST(Tracer, ANonCasterIsSeenButBlocksNoLight) {
    EXPECT_THAT(noon_strip([](Builder& builder) {
                    const int roof = builder.add(quad(4.0, 4.0), kGrey, at(0.0, 1.0, 0.0));
                    const int cover = builder.add(quad(1.0, 1.0), kGrey, at(0.5, 0.3, 0.0));
                    builder.scene().nodes[roof].casts_shadow = false;
                    builder.scene().nodes[cover].casts_shadow = false;
                    builder.add(quad(2.0, 1.0), kGrey, {{1.0, 0.2, 0.0}, turn(180.0, kX)});
                }),
                ElementsAre(1, 1, 1, 0));
}

// A sheet that the camera sees is lit; one that it sees through shades the floor.
TEST(Tracer, TheCameraSkipsOnlyTheBacksOfSingleSidedFaces) {
    EXPECT_THAT(
        noon_strip([](Builder& builder) {
            const Shape sheet = quad(1.0, 1.0);
            builder.add(sheet, kGrey, {.position = {-1.5, 0.2, 0.0}, .scale = {-1.0, 1.0, 1.0}});
            builder.add(sheet, kGrey, {.position = {-0.5, 0.2, 0.0}, .scale = {1.0, -1.0, 1.0}});
            builder.add(sheet, builder.material({.double_sided = true}),
                        {{0.5, 0.2, 0.0}, turn(180.0, kX)});
            builder.add(sheet, kGrey, at(1.5, 0.45, 0.0));  // nearer than the near plane
        }),
        ElementsAre(1, 0, 1, 0));
}

TEST(Tracer, CutOutsFollowTheSamplerAndTheTransform) {
    const glm::mat3x2 twice(2.0F);
    EXPECT_THAT(under_cut_out({}), ElementsAre(1, 1, 0, 0));
    EXPECT_THAT(under_cut_out({.transform = twice}), ElementsAre(1, 0, 1, 0));
    EXPECT_THAT(under_cut_out({.wrap_u = scene::Wrap::Mirror, .transform = twice}),
                ElementsAre(1, 0, 0, 1));
    EXPECT_THAT(under_cut_out({.wrap_u = scene::Wrap::Clamp, .transform = twice}),
                ElementsAre(1, 0, 0, 0));
    EXPECT_THAT(under_cut_out({.transform = glm::mat3x2(-1.0F)}), ElementsAre(0, 0, 1, 1));
    EXPECT_THAT(under_cut_out({.nearest = true, .uv_set = 1}), Each(1));
}

TEST(Tracer, AlphaIsFactorTimesTextureTimesVertex) {
    // The filtered texture is 0.75 at the last two pixels.
    EXPECT_THAT(under_cut_out({}, 0.8F, 1.0F), ElementsAre(1, 1, 0, 0));
    EXPECT_THAT(under_cut_out({}, 0.8F, 0.8F), Each(1));
    EXPECT_THAT(under_cut_out({.nearest = true}, 0.8F, 0.8F), ElementsAre(1, 1, 0, 0));
}

TEST(Tracer, JudgesOnlyWhatTheLightReachesSquarely) {
    const auto judged_radius = [](const scene::Light& light, double height) {
        Builder builder = plan_view(4.0);
        builder.light(light, aim(height * kY, {}));
        return std::sqrt(16.0 * judged_share(trace_scene(builder.finish(), 128, 128)) / kPi);
    };
    EXPECT_NEAR(judged_radius(spot(1.0F, 0.0, 45.0), 1.0), 1.0, 0.01);
    EXPECT_NEAR(judged_radius(point(1.0F, 2.0), 1.0), std::sqrt(3.0), 0.01);
    EXPECT_NEAR(judged_radius(point(1.0F), 0.15), 0.15 * std::sqrt(99.0), 0.01);
}

// The share of a cone of directions on one side of a plane that passes `offset` radians from its
// axis.
double cone_share(double half_angle, double offset) {
    if (std::abs(offset) >= half_angle) return offset > 0.0 ? 1.0 : 0.0;
    const double segment =
        std::acos(std::sin(offset) / std::sin(half_angle)) -
        std::cos(half_angle) * std::acos(std::tan(offset) / std::tan(half_angle));
    return 1.0 - segment / (kPi * (1.0 - std::cos(half_angle)));
}

// A roof 2 m up covers x < 0, and the light is 6 m above the origin. `expected` takes the floor's
// x.
void expect_penumbra(const scene::Light& light, double size,
                     const std::function<double(double)>& expected) {
    constexpr int kWidth = 200;
    constexpr int kHeight = 4;
    constexpr double kPixel = 0.005;
    Builder builder = plan_view(kHeight * kPixel);
    builder.add(quad(40.0, 40.0), kGrey, at(-20.0, 2.0, 0.0));
    builder.light(light, aim(6.0 * kY, {}));
    const Truth truth = trace_scene(builder.finish(), kWidth, kHeight, size);

    double total_error = 0.0;
    for (size_t i = 0; i < truth.visibility.size(); ++i) {
        const double x = (static_cast<int>(i % kWidth) + 0.5 - kWidth / 2.0) * kPixel;
        EXPECT_NEAR(truth.visibility[i], expected(x), 0.025) << "at x = " << x;
        EXPECT_EQ(truth.centre[i], x > 0.0 ? 1.0F : 0.0F);
        total_error += std::abs(truth.visibility[i] - expected(x));
    }
    EXPECT_LT(total_error / truth.visibility.size(), 0.004);
}

TEST(Tracer, ASunsPenumbraMatchesTheClosedForm) {
    expect_penumbra(sun(), 0.4, [](double x) { return cone_share(0.2, std::atan(x / 2.0)); });
}

TEST(Tracer, ASpheresPenumbraMatchesTheClosedForm) {
    expect_penumbra(point(1.0F), 0.8, [](double x) {
        return cone_share(std::asin(0.8 / std::hypot(x, 6.0)),
                          std::atan(x / 2.0) - std::atan(x / 6.0));
    });
}

TEST(Tracer, RaysEndAtASpheresSurface) {
    Builder builder = plan_view(0.1);
    builder.light(point(1.0F), at(0.0, 3.0, 0.0));
    builder.add(sphere(0.4), kGrey, at(0.0, 3.0, 0.0));
    EXPECT_THAT(trace_scene(builder.finish(), 4, 4, 0.5).visibility, Each(1));
}

TEST(Tracer, ScaleAndDistanceFromTheOriginChangeNothing) {
    const auto still_life = [](double scale, const glm::dvec3& offset) {
        using namespace test::hard;
        scene::Scene scene = shoot(test::hard::still_life(scale), sun(), low_sun(), scale);
        for (scene::Node& node : scene.nodes) node.translation += offset;
        return trace_scene(scene, 160, 90);
    };
    const Truth usual = still_life(1.0, {});
    EXPECT_LT(differing_share(usual, still_life(1e4, {})), 3e-4);
    EXPECT_LT(differing_share(usual, still_life(1e-3, {15e3, 200.0, -9e3})), 3e-4);
}

TEST(Tracer, AVastTiltedGroundDoesNotShadeItself) {
    Builder builder = empty_set();
    const glm::dquat tilt = turn(7.0, kZ) * turn(20.0);
    builder.add(quad(2e4, 2e4), kGrey, {tilt * glm::dvec3(3e3, 0.0, -2e3), tilt});
    builder.light(sun(), sun_from(0.0, 15.0));
    builder.camera({.yfov = 0.03}, aim({0.0, 1.0, 1.0}, {}));
    const Truth truth = trace_scene(builder.finish(), 64, 64);
    EXPECT_THAT(truth.judged, Each(1));
    EXPECT_THAT(truth.visibility, Each(1));
}

TEST(Tracer, AnEmptySceneHasNothingToJudge) {
    const scene::Scene scene = test::hard::shoot(empty_set(), sun(), {});
    EXPECT_THAT(trace_scene(scene, 8, 8).judged, Each(0));
    EXPECT_THROW(trace_scene(scene, 0, 8), std::runtime_error);
}

TEST(HardScenes, EachShowsPlentyOfLightAndShadow) {
    for (const test::HardScene& hard : test::hard_scenes()) {
        const Truth truth = trace_scene(hard.scene, 160, 90, 0.0, hard.time);
        const double shadowed = score(truth, std::vector<uint8_t>(truth.judged.size())).shadowed;
        EXPECT_GT(judged_share(truth), 0.3) << hard.name;
        EXPECT_GT(shadowed, 8.0) << hard.name;
        EXPECT_LT(shadowed, 70.0) << hard.name;
    }
}

}  // namespace
}  // namespace gnomon::reference
