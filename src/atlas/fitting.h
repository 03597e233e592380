// Fits views to what the cameras see. Each kind of light goes in two steps: it requests tiles, and
// once the atlas has answered, it sets the projections and places of the views that it needs.
#pragma once

#include "atlas/caster_index.h"
#include "atlas/light_state.h"
#include "world/reach.h"

namespace gnomon::detail {

struct FitContext {
    const Conventions& conventions;
    const Atlas& atlas;
    const CasterIndex& casters;
    std::span<const Eye> eyes;
    Receivers receivers;
    Box hint;         // the receivers that are not casters; empty if the host gave none
    bool any_capped;  // some caster has a last cascade
};

// cascade_requests.cpp and cascades.cpp: suns under Fit::Automatic.
void request_cascades(AtlasLight& light, const FitContext& context);
void fit_cascades(AtlasLight& light, const FitContext& context);

// manual_cascades.cpp: suns under any other fit.
void request_manual_cascades(AtlasLight& light, const FitContext& context);
void fit_manual_cascades(AtlasLight& light, const FitContext& context);

// lamps.cpp: spots and points.
Shape lamp_shape(const LightOptions& options);
void request_lamp(AtlasLight& light, const FitContext& context);
void fit_lamp(AtlasLight& light, const FitContext& context);
// Of a view that has been fitted.
Projection lamp_projection(const AtlasLight& light, size_t view, const Conventions& conventions);

// Asks for a tile of the light's fixed resolution if it has one, and otherwise of `ideal` texels.
inline void request_tile(Tile& tile, const AtlasLight& light, double ideal) {
    const uint32_t fixed = light.options.resolution;
    tile.needed = true;
    tile.max_size = fixed != 0 ? fixed : kMaxAutomaticSize;
    // Priority scales the area.
    const double side =
        std::min(ideal, 1.2 * kMaxAutomaticSize) * std::sqrt(light.options.priority);
    tile.level = std::log2(static_cast<float>(fixed != 0 ? fixed : std::max(side, 1.0)));
    tile.importance = light.importance;
}

// A sun's depth range reaches whatever lies towards it, however far. Spread over that, ESM would
// light all but the deepest shadows, so under an automatic fit it spans a thousand texels at most.
inline double esm_exponent(const LightOptions& options, const Projection& view) {
    const EsmOptions& esm = options.filter.esm;
    const bool fitted =
        !view.perspective && options.fit.kind == Fit::Automatic && !esm.receive_only;
    return esm.exponent * (fitted ? std::max(view.scale.x / -view.depth_scale / 1024.0, 1.0) : 1.0);
}

// How far from its receiver a filter may read, in texels, a penumbra aside.
inline double filter_reach(const FilterOptions& filter) {
    switch (filter.kind) {
        case Filter::Pcss:
            return filter.pcss.max_radius + 2.0;
        case Filter::Esm:
            return (0.5 * filter.esm.blur_samples + 2.0) * filter.esm.blur_scale;
        default:
            return 5.0;
    }
}

}  // namespace gnomon::detail
