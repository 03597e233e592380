// The fuzzer's calls, from seeds.
#include "c/calls.h"

#include <random>

#include <gtest/gtest.h>

#include "gnomon/gnomon.h"

namespace gnomon::test {
namespace {

TEST(RandomCalls, KeepEveryPromiseAndMeetEveryRefusal) {
    CallTally tally;
    for (uint32_t seed = 0; seed < 300; ++seed) {
        std::mt19937 random(seed);
        std::vector<uint8_t> script(12'000);
        for (uint8_t& byte : script) byte = uint8_t(random());
        ASSERT_NO_THROW(make_calls(script, tally)) << "seed " << seed;
    }
    EXPECT_GT(tally.outcomes[GNOMON_ERROR_NONE], 50'000U);
    for (gnomon_error error = GNOMON_ERROR_INVALID_ARGUMENT; error <= GNOMON_ERROR_LIMIT_EXCEEDED;
         ++error) {
        EXPECT_GT(tally.outcomes[error], 100U) << "error " << error;
    }
    EXPECT_GT(tally.uploads, 2'000U);
    EXPECT_GT(tally.draws, 2'000U);
}

}  // namespace
}  // namespace gnomon::test
