// Limits that sit just above what was measured, kept in limits.tsv.
//
// After a change that is meant to move the figures, measure again on lavapipe, and read the diff:
//
//     GNOMON_MEASURE=1 build/tests/gpu/gpu_tests --gtest_filter='*Measured*'
#pragma once

#include "gpu/support.h"

namespace gnomon::test {

// Whether `value` is at most 12% above the figure that the table holds for this test and name.
// `grain` is what one pixel or probe adds to the value: rounding may always move two of them.
// With GNOMON_MEASURE set, it writes the value to the table instead.
testing::AssertionResult within_limit(const std::string& name, double value, double grain = 0.0);

// For a figure that is a percentage of the judged pixels.
inline double grain_of(const reference::Score& score) {
    return 100.0 / std::max(score.judged, 1);
}

}  // namespace gnomon::test
