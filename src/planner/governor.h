// Steps the effort down while shadows cost more than the host's budget, and up when the step above
// is likely to fit. It counts measurements, and reads no clock.
#pragma once

#include "gnomon/planner.h"

namespace gnomon::detail {

// A bit for each Effort.
using EffortSet = uint32_t;
constexpr EffortSet effort_bit(Effort effort) {
    return 1U << static_cast<uint32_t>(effort);
}

class Governor {
public:
    // Once for each plan. `steps` are those that the frame can take; at least one.
    Effort choose(float budget_ms, float measured_ms, EffortSet steps);

private:
    static constexpr size_t kSteps = static_cast<size_t>(Effort::Maps) + 1;
    static constexpr size_t kWindow = 7;

    // What is known of one step.
    struct Step {
        float cost = 0.0F;       // when it was last in use
        float saving = 2.0F;     // the cost of the step above, over this one's
        uint32_t doubts = 0;     // tries of the step above that failed, in a row
        float futile_at = 0.0F;  // a cost at which the step below was no cheaper; or 0
    };

    void judge(float cost, float budget, EffortSet steps);
    void learn(float cost);
    void go(size_t step);

    std::array<Step, kSteps> steps_{};
    std::array<float, kWindow> window_{};
    size_t step_ = 0;
    size_t came_from_ = 0;
    uint32_t samples_ = 0;   // since the last change
    uint32_t calm_ = 0;      // samples in a row at which the step above looked affordable
    bool on_trial_ = false;  // it came up to this step, which has not yet held for long
};

}  // namespace gnomon::detail
