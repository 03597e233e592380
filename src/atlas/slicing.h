// Cuts what cameras see into the slices that a sun's automatic cascades cover.
//
// There is one slice for each doubling of view depth, with texels twice the size of the last, so a
// texel stays between one and two times its ideal size at any range. The boundaries are fixed
// powers of two: what the camera sees decides which slices exist, never how large their texels are.
#pragma once

#include "atlas/fitting.h"

namespace gnomon::detail {

struct Slice {
    Box region;  // the receivers in it and their penumbrae, in the sun's rotated world
    double split = 0.0;
    double band = 0.0;
    double penumbra = 0.0;  // metres of `region` on each side
    double top = 0.0;       // the least z of what can cast on it
    int octave = 0;         // log2 of its texel size, relative to the other slices'
    bool hidden = false;    // beyond all that the camera last saw
    // Coarse, in a fixed share of the tile: for depths at which receivers are unlikely.
    bool guard = false;
};

// Nearest first.
struct Slices {
    std::array<Slice, kMaxCascades> items;
    size_t count = 0;

    std::span<const Slice> all() const { return {items.data(), count}; }
};

// Cameras that share one set of cascades; all in perspective, or none. Each picks a slice by its
// own view depth, so a slice holds what any of them sees at those depths.
struct Audience {
    std::array<const Eye*, kMaxCameras> eyes{};
    size_t count = 0;

    std::span<const Eye* const> all() const { return {eyes.data(), count}; }
    void add(const Eye& eye) { eyes[count++] = &eye; }
};

// The camera, and the later ones that borrow its cascades.
Audience audience_of(const AtlasLight& light, uint32_t camera, std::span<const Eye> eyes);

// The scene as a sun sees it.
struct SunScene {
    SunScene(const AtlasLight& light, const FitContext& fit_context);

    const LightOptions& sun;
    dmat3 rotation;
    const FitContext& context;
    Box shaded;     // in the world: where its shadows may fall
    Box footprint;  // see shadow_footprint
};

// `most` is at least 3.
Slices slice_view(const Audience& audience, const SunScene& scene, uint32_t most = kMaxCascades);

}  // namespace gnomon::detail
