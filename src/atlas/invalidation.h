// Marks the parts of cached views that a plan's changes touch.
//
// The changes go into a tree, which each view searches. A branch that falls where the view is
// already out of date is passed over, so a thousand lamps cost little more for a thousand changes
// than for a few.
#pragma once

#include "atlas/caster_index.h"
#include "atlas/light_state.h"
#include "base/vicinity.h"

namespace gnomon::detail {

class Invalidation {
public:
    void reserve(size_t changes) { changes_.reserve(changes, changes); }
    void apply(std::span<const Change> changes, std::span<AtlasLight> lights);

private:
    BoxTree changes_;
    Vicinity nearby_;  // one light's
};

}  // namespace gnomon::detail
