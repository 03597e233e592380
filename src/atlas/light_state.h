// What the atlas remembers of each light from frame to frame.
#pragma once

#include "atlas/atlas.h"
#include "atlas/dirty_region.h"
#include "atlas/projection.h"
#include "receiver/receiver_data.h"

namespace gnomon::detail {

// Each camera has kMaxCascades of a sun's views to itself, and this many of its tiles.
constexpr uint32_t kMaxManualCascades = 4;
// Left to itself, a light takes at most this squared.
constexpr uint32_t kMaxAutomaticSize = 4096;

// One cascade, spot map or cube face.
struct View {
    bool needed = false;
    bool drawn = false;       // the atlas holds a picture of `held`, if perhaps an old one
    bool outdated = false;    // all of that picture must be redrawn
    bool mover_seen = false;  // a mover is among the causes of `stale`
    uint32_t tile = 0;        // in AtlasLight::tiles
    uint32_t cascade = 0;     // what casters' caps are compared with
    Rect rect;                // in the atlas
    Rect redrawn;             // the part of that which was drawn last
    uint64_t last_drawn = 0;  // frames
    uint64_t last_whole = 0;
    dvec2 scales;  // lamps: AtlasLight's extent and locale when it was last fitted

    DirtyRegion stale;  // in the atlas, relative to `rect`
    Projection held;
    DirtyRegion cache_stale;  // in the static cache
};

// What a sun's view has besides. A lamp's follows from its options, and lamps are many.
struct Cascade {
    Projection wanted;
    // The view depth at which the next takes over, after blending over `band`.
    double split = kInfinity;
    double band = 0.0;
};

// What keeps one camera's automatic cascades steady.
struct CascadeGrid {
    std::optional<int> level;  // log2 of the texel size, in quarters; none before the first fit
    bool measured = false;     // whether the fit knew the visible depths
    uint32_t count = 0;        // views that have a place in the tile
    std::optional<uint32_t> borrowed;  // the earlier camera whose views serve this one too
};

struct AtlasLight {
    LightId id;
    uint32_t kinds = 0;     // of the casters that it holds; 0 if the light is not in the atlas
    uint32_t revision = 0;  // these two as in the world, when last seen
    uint32_t invalidations = 0;
    LightOptions options;
    Shape shape = Shape::Cascades;
    dvec3 direction{};        // unit
    List<View> views;         // empty if it is not in the atlas
    uint32_t views_used = 0;  // no view from this one on has ever been drawn
    List<Tile> tiles;
    List<Cascade> cascades;  // a sun's, one for each view
    std::array<CascadeGrid, kMaxCameras> grids;
    double extent = 0.0;  // spots and points: roughly how far they reach into the scene; sticky
    double locale = 0.0;  // the same, but of the part about them and the cameras

    bool visible = false;  // in the atlas
    float importance = 0.0F;
    uint32_t frames_waited = 0;  // under an update budget
};

// It holds all that the light's views could see, unless they are outdated.
inline Box reach_of(const AtlasLight& light) {
    const dvec3 position = to_vec(light.options.position);
    return Box{position, position}.grown(dvec3(light.options.range * 1.001));
}

inline bool is_degraded(const AtlasLight& light) {
    return std::any_of(light.tiles.begin(), light.tiles.end(),
                       [](const Tile& tile) { return tile.needed && tile.degraded; });
}

}  // namespace gnomon::detail
