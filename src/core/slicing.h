// Cuts what a camera sees into the slices that a sun's automatic cascades cover.
//
// There is one slice for each doubling of view depth, with texels twice the size of the last, so a
// texel stays between one and two times its ideal size at any range. The boundaries are fixed
// powers of two: what the camera sees decides which slices exist, never how large their texels are.
#pragma once

#include "core/fitting.h"

namespace gnomon::detail {

struct Slice {
    Box region;  // the receivers in it and their penumbrae, in the sun's rotated world
    double split = 0.0;
    double band = 0.0;
    double penumbra = 0.0;  // metres of `region` on each side
    int octave = 0;         // log2 of its texel size, relative to the other slices'
    // Covers depths at which nothing was seen, coarsely, since that knowledge is a little old.
    bool guard = false;
};

// Nearest first.
struct Slices {
    std::array<Slice, kMaxCascades> items;
    size_t count = 0;

    std::span<const Slice> all() const { return {items.data(), count}; }
};

Slices slice_view(const Eye& eye, const LightOptions& sun, const dmat3& rotation,
                  const Box& receivers);

}  // namespace gnomon::detail
