// The sizes that automatic cascades' texels may have. A level is a rung of this ladder.
#pragma once

#include "atlas/slicing.h"

namespace gnomon::detail {

constexpr int kRungs = 4;  // texel sizes for each doubling
// Texels across a pixel at the near end of a slice. More would cost time and show nothing.
constexpr double kMostTexelsPerPixel = 2.0;
// A cascade is this much wider than its slice, to ride out some camera motion.
constexpr double kSlack = 1.08;
constexpr double kPackingEfficiency = 0.75;

inline double texel_size(int level) {
    return std::exp2(static_cast<double>(level) / kRungs);
}

inline int finest_level(const Eye& eye) {
    return static_cast<int>(
        std::lround(kRungs * std::log2(eye.pixel_at(1.0) / kMostTexelsPerPixel)));
}

// In texels. A guard takes a fixed share of any tile, so it counts as nothing.
inline dvec2 sides_at(const Slice& slice, int level) {
    const double texel = texel_size(level + kRungs * slice.octave);
    return slice.guard ? dvec2(0.0) : dvec2(slice.region.size()) * kSlack / texel;
}

inline double texels_at(const Slices& slices, int level) {
    double total = 0.0;
    for (const Slice& slice : slices.all()) {
        const dvec2 sides = sides_at(slice, level);
        total += sides.x * sides.y;
    }
    return total;
}

}  // namespace gnomon::detail
