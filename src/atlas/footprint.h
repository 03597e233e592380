// Where a sun's shadows can fall at all, so that cascades spend no texels on open ground.
#pragma once

#include "atlas/fitting.h"

namespace gnomon::detail {

// In the sun's rotated world; only x and y count. Empty if nothing narrows it down.
Box shadow_footprint(const dvec3& direction, const dmat3& rotation, const FitContext& context);

}  // namespace gnomon::detail
