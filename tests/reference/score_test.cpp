#include <gmock/gmock.h>

#include "reference/reference.h"

namespace gnomon::reference {
namespace {

// One row: four dark pixels, four lit, and two lit that are not judged.
Truth edge_truth() {
    const std::vector<float> visibility{0, 0, 0, 0, 1, 1, 1, 1, 1, 1};
    return {10, 1, visibility, visibility, {1, 1, 1, 1, 1, 1, 1, 1, 0, 0}};
}

TEST(Score, CountsEachKindOfErrorAmongJudgedPixels) {
    const std::vector<uint8_t> mask{0, 255, 0, 128, 255, 255, 127, 255, 0, 0};
    const Score result = score(edge_truth(), mask);
    EXPECT_EQ(result.judged, 8);
    EXPECT_DOUBLE_EQ(result.false_lit, 25.0);
    EXPECT_DOUBLE_EQ(result.false_dark, 12.5);
    EXPECT_DOUBLE_EQ(result.wrong, 37.5);
    EXPECT_DOUBLE_EQ(result.wrong_interior, 25.0);
    EXPECT_DOUBLE_EQ(result.mae, 12.5 * (1.0 + 2.0 * 128.0 / 255.0));
    EXPECT_DOUBLE_EQ(result.hard_mae, 0.0);
    EXPECT_DOUBLE_EQ(result.shadowed, 50.0);
}

TEST(Score, ASoftMaskBeatsAHardOneInAPenumbra) {
    const Truth truth{2, 1, {0.2F, 0.6F}, {0.0F, 1.0F}, {1, 1}};
    const Score result = score(truth, std::vector<uint8_t>{51, 153});
    EXPECT_NEAR(result.mae, 0.0, 1e-4);
    EXPECT_NEAR(result.hard_mae, 30.0, 1e-4);
    EXPECT_EQ(result.wrong, 0.0);
}

TEST(Score, IsZeroWhenNothingIsJudged) {
    const Score result = score({1, 1, {1.0F}, {1.0F}, {0}}, std::vector<uint8_t>{0});
    EXPECT_EQ(result.judged, 0);
    EXPECT_EQ(result.wrong, 0.0);
    EXPECT_EQ(result.mae, 0.0);
}

TEST(Score, RefusesAMaskOfAnotherSize) {
    const std::vector<uint8_t> mask(9);
    EXPECT_THROW(score(edge_truth(), mask), std::runtime_error);
    EXPECT_THROW(difference(edge_truth(), mask), std::runtime_error);
}

TEST(Score, TheErrorRatioIsOverOneRays) {
    const Truth shares{2, 1, {0.2F, 0.6F}, {0.0F, 1.0F}, {1, 1}};
    EXPECT_NEAR(score(shares, std::vector<uint8_t>{0, 255}).error_ratio().value_or(0), 1.0, 1e-6);
    EXPECT_NEAR(score(shares, std::vector<uint8_t>{0, 153}).error_ratio().value_or(0), 1.0 / 3.0,
                1e-6);
    EXPECT_FALSE(score(edge_truth(), std::vector<uint8_t>(10)).error_ratio());
}

// An edge crosses the first pixel. The second is judged in no two frames running.
TEST(Flicker, CountsChangesInTheErrorAndNotTheErrorItself) {
    const auto flicker_of = [](std::vector<uint8_t> masks) {
        Flicker flicker;
        flicker.add({2, 1, {0.2F, 0.0F}, {0, 0}, {1, 1}}, std::vector<uint8_t>{masks[0], 255});
        EXPECT_FALSE(flicker.ratio());
        flicker.add({2, 1, {0.4F, 1.0F}, {0, 0}, {1, 0}}, std::vector<uint8_t>{masks[1], 0});
        flicker.add({2, 1, {0.6F, 0.0F}, {1, 1}, {1, 1}}, std::vector<uint8_t>{masks[2], 255});
        return flicker.ratio().value_or(-1.0);
    };
    EXPECT_NEAR(flicker_of({0, 0, 255}), 1.0, 1e-6);
    EXPECT_NEAR(flicker_of({61, 112, 163}), 0.0, 1e-6);
    EXPECT_NEAR(flicker_of({51, 51, 51}), 0.4, 1e-6);
}

TEST(Difference, MarksFalseDarkRedAndFalseLitBlue) {
    const Truth truth{5, 1, {0, 1, 1, 0, 1}, {0, 1, 1, 0, 1}, {1, 1, 1, 1, 0}};
    scene::Image image = difference(truth, std::vector<uint8_t>{0, 255, 0, 255, 0});
    EXPECT_EQ(image.width, 5);
    EXPECT_THAT(image.rgba,
                testing::ElementsAreArray({0, 0,   0, 255, 255, 255, 255, 255, 255, 0,
                                           0, 255, 0, 64,  255, 255, 128, 128, 128, 255}));

    const Truth rest{5, 1, {1, 0, 1, 0, 1}, {}, {1, 1, 0, 0, 1}};
    add_errors(rest, std::vector<uint8_t>{255, 255, 0, 255, 0}, image);
    EXPECT_THAT(image.rgba,
                testing::ElementsAreArray({0, 0,   0, 255, 0,   220, 220, 255, 255, 0,
                                           0, 255, 0, 64,  255, 255, 255, 160, 0,   255}));
}

}  // namespace
}  // namespace gnomon::reference
