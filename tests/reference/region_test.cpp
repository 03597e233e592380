// The truth for pixels that are not plain, for lit shares, and for unlit meshes.
#include "reference/sets.h"

namespace gnomon::reference {
namespace {

struct Sighting {
    Sighting(Builder builder, int width, int height)
        : scene(builder.finish()),
          poser(scene),
          tracer(scene, poser.pose()),
          view(tracer, poser.pose().cameras.at(0), width, height),
          light(poser.pose().lights.at(0)) {}

    // The visibility of each pixel in the region.
    std::vector<float> of(Region region) const {
        const Truth truth = view.truth(light, region);
        std::vector<float> values;
        for (size_t i = 0; i < truth.judged.size(); ++i) {
            if (truth.judged[i]) values.push_back(truth.visibility[i]);
        }
        return values;
    }

    scene::Scene scene;
    scene::Poser poser;
    Tracer tracer;
    View view;
    scene::PosedLight light;
};

auto some(float value) {
    return testing::AllOf(testing::Not(testing::IsEmpty()), Each(value));
}

Builder coarse_ball(bool double_sided) {
    Builder builder;
    builder.add(sphere(1.0, 8), builder.material({.double_sided = double_sided}));
    builder.light(sun(), sun_from(75.0, 20.0));
    builder.camera({}, aim(4.0 * kZ, {}));
    return builder;
}

TEST(Regions, ASmoothBallIsLitJustWhereItsNormalsFaceTheLight) {
    const Sighting ball(coarse_ball(false), 64, 64);
    EXPECT_THAT(ball.of(Region::Plain), some(1));
    EXPECT_THAT(ball.of(Region::Silhouette), some(1));
    EXPECT_THAT(ball.of(Region::Terminator), some(1));
    EXPECT_THAT(ball.of(Region::BackLitSolid), some(0));
    EXPECT_THAT(ball.of(Region::BackLitThin), testing::IsEmpty());
}

TEST(Regions, ATwoSidedBallIsLitAsASolidOneIs) {
    const auto lit_pixels = [](bool double_sided) {
        const Sighting ball(coarse_ball(double_sided), 64, 64);
        return std::ranges::count(ball.of(Region::Terminator), 1.0F) +
               std::ranges::count(ball.of(Region::BackLitThin), 1.0F);
    };
    EXPECT_EQ(lit_pixels(true), lit_pixels(false));
}

// Two upright blades of one mesh, with normals that point up. The far one covers the left half.
TEST(Regions, ABackLitLeafIsShadedOnlyByOtherLeaves) {
    for (const double facing : {90.0, -90.0}) {
        Shape blades;
        append(blades, quad(4.0, 1.0), {.rotation = turn(90.0, kX)});
        append(blades, quad(2.0, 4.0), {{-1.0, 0.0, -0.5}, turn(facing, kX)});
        blades.normals.assign(blades.normals.size(), kY);
        Builder builder;
        builder.add(blades, builder.material({.double_sided = true}));
        builder.light(sun(), sun_from(180.0, 30.0));
        builder.camera({.orthographic = true, .ymag = 0.5}, at(0.0, 0.0, 1.0));
        EXPECT_THAT(Sighting(builder, 4, 1).of(Region::BackLitThin), ElementsAre(0, 0, 1, 1));
    }
}

TEST(Regions, ABlendedReceiverIsShadedByWhatIsAboveItAlone) {
    Builder builder = plan_view(1.0);
    builder.light(sun(), sun_from(0.0, 90.0));
    const int veil =
        builder.material({.base_color = glm::vec4(0.75F), .alpha_mode = scene::AlphaMode::Blend});
    builder.add(quad(2.0, 1.0), veil, at(0.0, 0.2, 0.0));
    builder.add(quad(2.0, 1.0), veil, at(1.0, 1.0, 0.0));
    const Sighting strip(builder, 4, 1);
    EXPECT_THAT(strip.of(Region::Blended), ElementsAre(1, 0.25));
    EXPECT_THAT(strip.of(Region::Plain), ElementsAre(1, 0.25, 0.0625, 0.25));
}

TEST(LitShares, FollowAnEdgeAndFindAWireThatMissesEveryCentre) {
    Builder builder = plan_view(1.0);
    builder.light(sun(), sun_from(0.0, 90.0));
    builder.add(quad(2.0, 2.0), kGrey, at(-2.0 + 1.0 / 3.0, 1.0, 0.0));
    builder.add(quad(0.1, 2.0), kGrey, at(1.25, 1.0, 0.0));
    const Sighting strip(builder, 4, 1);
    const Truth shares = strip.view.lit_shares(strip.light);
    EXPECT_THAT(shares.centre, ElementsAre(0, 1, 1, 1));
    EXPECT_THAT(shares.visibility, ElementsAre(0, 4.0F / 6.0F, 1, 5.0F / 6.0F));
}

TEST(UnlitBlocker, IsNamedOnlyIfItHidesTheLightFromEveryPixel) {
    const auto blocker = [](double roof_width, bool unlit) {
        Builder builder = plan_view(1.0);
        builder.light(sun(), sun_from(0.0, 90.0));
        const int roof =
            builder.add(quad(roof_width, 2.0), builder.material({.unlit = unlit}), at(0, 1, 0));
        const Sighting strip(builder, 4, 1);
        return strip.view.unlit_blocker(strip.light) == roof;
    };
    EXPECT_TRUE(blocker(4.0, true));
    EXPECT_FALSE(blocker(2.0, true));
    EXPECT_FALSE(blocker(4.0, false));
}

}  // namespace
}  // namespace gnomon::reference
