#include "planner/governor.h"

#include <algorithm>
#include <bit>

namespace gnomon::detail {
namespace {

// After a change, this many measurements are of frames that were in flight, or that filled caches.
constexpr uint32_t kStaleSamples = 10;
// The step above must look like this share of the budget, or less, for this many samples. Each try
// that fails doubles the wait, so a load that defeats the estimate flaps ever more seldom.
constexpr float kHeadroom = 0.8F;
constexpr uint32_t kPatience = 90;
constexpr uint32_t kMostDoubts = 10;
// A step that has held this long was no failed try.
constexpr uint32_t kTrialSamples = 1200;
// A spike that ends as the effort falls looks like a huge saving, which would bar the way back for
// good. So no more than this is believed, until a failed try has confirmed it.
constexpr float kMostUnconfirmedSaving = 4.0F;
// A step down that saved nothing is tried again only once the load has grown by this much.
constexpr float kNewLoad = 2.0F;

}  // namespace

Effort Governor::choose(float budget_ms, float measured_ms, EffortSet steps) {
    if (budget_ms == 0.0F) {
        *this = {};
        step_ = came_from_ = static_cast<size_t>(std::countr_zero(steps));
    } else if ((steps >> step_ & 1) == 0) {
        const EffortSet cheaper = steps >> step_ << step_;
        go(static_cast<size_t>(cheaper != 0 ? std::countr_zero(cheaper)
                                            : static_cast<int>(std::bit_width(steps)) - 1));
        came_from_ = step_;
    } else if (measured_ms > 0.0F) {
        window_[samples_ % kWindow] = measured_ms;
        samples_ = samples_ < UINT32_MAX ? samples_ + 1 : kTrialSamples;
        if (samples_ >= kStaleSamples + kWindow) {
            // The median, so that a few slow frames change nothing.
            std::array<float, kWindow> sorted = window_;
            std::sort(sorted.begin(), sorted.end());
            judge(sorted[kWindow / 2], budget_ms, steps);
        }
    }
    return static_cast<Effort>(step_);
}

void Governor::judge(float cost, float budget, EffortSet steps) {
    if (samples_ == kStaleSamples + kWindow) {
        learn(cost);
    }
    Step& now = steps_[step_];
    now.cost = cost;
    const EffortSet dearer = steps & ((1U << step_) - 1);
    const EffortSet cheaper = steps >> (step_ + 1) << (step_ + 1);
    const auto above = static_cast<size_t>(std::bit_width(dearer)) - 1;
    const auto below = static_cast<size_t>(std::countr_zero(cheaper));
    if (on_trial_ && samples_ >= kTrialSamples) {
        on_trial_ = false;
        steps_[came_from_].doubts = 0;
    }

    if (cost > budget && cheaper != 0 && cost > kNewLoad * now.futile_at) {
        steps_[below].doubts = std::min(steps_[below].doubts + (on_trial_ ? 1 : 0), kMostDoubts);
        go(below);
    } else if (dearer != 0 && cost > budget && now.saving <= 1.0F) {
        // Maps can cost more than rays. Then the better picture is also the nearer to the budget.
        steps_[above].futile_at = steps_[above].cost;
        go(above);
    } else if (dearer != 0) {
        calm_ = cost * now.saving < kHeadroom * budget ? calm_ + 1 : 0;
        if (calm_ > kPatience << now.doubts) {
            steps_[above].futile_at = 0.0F;
            go(above);
            on_trial_ = true;
        }
    }
}

// The costs just before and just after a step down are of much the same scene.
void Governor::learn(float cost) {
    if (came_from_ < step_) {
        Step& now = steps_[step_];
        const float saving = steps_[came_from_].cost / cost;
        now.saving = now.doubts > 0 ? saving : std::min(saving, kMostUnconfirmedSaving);
    }
}

void Governor::go(size_t step) {
    came_from_ = step_;
    step_ = step;
    samples_ = 0;
    calm_ = 0;
    on_trial_ = false;
}

}  // namespace gnomon::detail
