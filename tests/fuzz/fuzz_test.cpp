#include <gtest/gtest.h>

#include "fuzz/fuzzing.h"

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

}  // namespace
}  // namespace gnomon::fuzz
