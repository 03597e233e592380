#include <gtest/gtest.h>

#include <random>

#include "fuzz/fuzzing.h"
#include "fuzz/meshes.h"

namespace gnomon::fuzz {
namespace {

TEST(Fuzz, TheSeedsLoad) {
    for (const File& seed : seeds()) EXPECT_TRUE(exercise(seed));
}

// The fuzzer without its feedback: enough to keep it working, and to meet the sanitizers.
TEST(Fuzz, MutantsLoadSoundlyOrAreRefused) {
    constexpr uint32_t kMutants = 1000;
    uint32_t loaded = 0;
    for (uint32_t i = 0; i < kMutants; ++i) {
        ASSERT_NO_THROW(loaded += exercise(mutate(seeds()[i % seeds().size()], i))) << i;
    }
    EXPECT_GT(loaded, kMutants / 10);
    EXPECT_LT(loaded, kMutants * 9 / 10);
}

TEST(Fuzz, IllMeshesAreTakenOrRefused) {
    constexpr uint32_t kMeshes = 2000;
    uint32_t taken = 0;
    for (uint32_t seed = 0; seed < kMeshes; ++seed) {
        std::mt19937 random(seed);
        std::vector<uint8_t> choices(256);
        for (uint8_t& choice : choices) choice = static_cast<uint8_t>(random());
        ASSERT_NO_THROW(taken += exercise_mesh(choices)) << seed;
    }
    EXPECT_GT(taken, kMeshes / 2);
    EXPECT_LT(taken, kMeshes * 9 / 10);
}

}  // namespace
}  // namespace gnomon::fuzz
