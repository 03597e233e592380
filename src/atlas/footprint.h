// Where a sun's shadows can fall at all, so that cascades spend no texels on open ground, and
// where they can come from, so that they spend no depth on what is off to one side.
#pragma once

#include "atlas/fitting.h"

namespace gnomon::detail {

// In the sun's rotated world; only x and y count. Empty if nothing narrows it down.
Box shadow_footprint(const dvec3& direction, const dmat3& rotation, const FitContext& context);

// How far towards the sun a view of `region` must reach, as a z in the rotated world. Up to `free`
// times the region's size it takes in the whole scene, which keeps it steady as casters move.
double top_over(const Box& region, const dmat3& rotation, double free, const FitContext& context);

}  // namespace gnomon::detail
