// What every GPU test shares: one device, the kinds of map, and ways to compare masks.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "builtin/shapes.h"
#include "gpu/device.h"
#include "reference/reference.h"
#include "renderer/settings.h"

namespace gnomon::test {

using namespace builtin;
using Mask = std::vector<uint8_t>;

// A test fails if validation says anything while it runs.
const gpu::Device& device();

// GNOMON_LONG_TESTS asks for the full sizes and lengths, which CI has no time for.
bool long_tests();

using renderer::Maps;

// For tests that hold whichever way the shadows are stored.
class EitherMaps : public testing::TestWithParam<Maps> {
protected:
    bool paged() const { return GetParam() == Maps::Paged; }
};
std::string name_of(const testing::TestParamInfo<Maps>& info);
#define GNOMON_FOR_EITHER_MAPS(Suite) \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(Maps::Atlas, Maps::Paged), name_of)
#define GNOMON_FOR_EVERY_METHOD(Suite)                                                       \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(Maps::Atlas, Maps::Paged, Maps::Rays), \
                             name_of)

// A quarter of 1280x720 each way, with 14 MiB of maps: a sixteenth of the default budget.
inline constexpr uint32_t kWidth = 320;
inline constexpr uint32_t kHeight = 180;
inline constexpr uint64_t kBudget = PlannerOptions{}.memory_budget / 15;

renderer::Settings small_settings(Maps maps = Maps::Atlas);
// Holds the default filter alone, since each costs a pipeline, and pages as dense as the atlas.
vulkan::BackendOptions small_backend(Maps maps = Maps::Atlas);

// These throw the message, which fails the test.
void must(const Status& status);
template <class T>
T must(Result<T> result) {
    must(result.status);
    return std::move(result.value);
}

// Whether the call failed with this error, and with a message that holds these words.
testing::AssertionResult refused(const Status& status, Error error, std::string_view words);

// How many pixels differ by more than `tolerance`.
int differing(const Mask& a, const Mask& b, int tolerance = 0);
// The share of pixels below one half, in percent.
double shadowed(const Mask& mask);

struct Limits {
    // `wrong`, in percent of the pixels beside a true edge, so that it suits any scene and size.
    // A tenth is edges that are a quarter of a pixel out on average.
    double wrong_at_edges = 10.0;
    double wrong_interior = 0.1;  // as in reference::Score
};

// Also fails if the truth has too little light or shadow to tell. A failure names a picture of it.
testing::AssertionResult scores_within(const reference::Truth& truth, const Mask& mask,
                                       const Limits& limits = {});

}  // namespace gnomon::test
