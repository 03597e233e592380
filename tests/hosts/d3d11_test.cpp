// The Direct3D 11 host, beside the program and ray tracing.
#include <cstdio>

#include <gtest/gtest.h>

#include "hosts/yard.h"

namespace gnomon::test {
namespace {

TEST(Direct3d11, IsAsAccurateAsTheProgram) {
    constexpr Shot kShot{480, 270, 2};
    for (const std::string maps : {"rays", "atlas"}) {
        const std::vector<Masks> masks = masks_of_host("d3d11", kShot, "--maps " + maps);
        for (int camera = 0; camera < kShot.cameras; ++camera) {
            const auto truths = trace_yard(kShot, camera);
            const Masks program = masks_of_program(kShot, camera, maps);
            for (size_t light = 0; light < truths.size(); ++light) {
                const reference::Score ours = reference::score(truths[light], masks[camera][light]);
                const reference::Score theirs = reference::score(truths[light], program[light]);
                std::printf("%s, camera %d, light %zu: wrong %.3f, the program's %.3f\n",
                            maps.c_str(), camera, light, ours.wrong, theirs.wrong);
                EXPECT_NEAR(ours.wrong, theirs.wrong, 0.1);
                EXPECT_LT(ours.wrong_interior, 0.05);
                EXPECT_GT(ours.shadowed, 5.0);
            }
        }
    }
}

// Culling needs the right front faces, and ESM the blur shader and its constants.
TEST(Direct3d11, TakesTheOppositeOfEachOfItsConventionsAndBlurs) {
    constexpr Shot kShot{192, 108};
    const auto truths = trace_yard(kShot, 0);
    const std::string opposite = " --z reversed --hand right --cull back";
    const Masks atlas = masks_of_host("d3d11", kShot, "--maps atlas" + opposite)[0];
    const Masks rays = masks_of_host("d3d11", kShot, "--maps rays --filter hard" + opposite)[0];
    const Masks blurred = masks_of_host("d3d11", kShot, "--maps atlas --filter esm")[0];
    for (size_t light = 0; light < truths.size(); ++light) {
        EXPECT_LT(reference::score(truths[light], atlas[light]).wrong_interior, 0.05);
        EXPECT_LT(reference::score(truths[light], rays[light]).wrong, 0.05);
        const reference::Score score = reference::score(truths[light], blurred[light]);
        EXPECT_LT(score.wrong, score.shadowed / 2);
    }
}

}  // namespace
}  // namespace gnomon::test
