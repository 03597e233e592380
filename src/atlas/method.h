// The atlas as a method: cached shadow maps in one texture, which the host draws from commands.
#pragma once

#include "atlas/fitting.h"
#include "atlas/invalidation.h"
#include "atlas/records.h"
#include "atlas/schedule.h"

namespace gnomon::detail {

struct AtlasFrame {
    const World& world;
    const CasterIndex& casters;
    const Frame& frame;
    std::span<const Eye> eyes;
    Receivers receivers;
    std::span<const uint32_t> kinds;  // see AtlasLights::follow
    uint32_t listed_kinds;            // those that commands list; a back end finds the rest itself
};

class AtlasMethod {
public:
    explicit AtlasMethod(const PlannerOptions& options);

    // Takes the work as done, until abandon. Fills in the atlas's counts of views and texels.
    void plan(const AtlasFrame& input, ReceiverData& rows, Stats& stats);
    void abandon() { schedule_.abandon(); }

    Rect rect() const { return atlas_.rect(); }
    const Schedule& schedule() const { return schedule_; }
    // As of the latest plan.
    const AtlasLight* visible(LightId id) const;  // null if it is not
    LightState state_of(LightId id) const;
    size_t views(const World& world, std::span<ViewInfo> views) const;

private:
    void request_tiles(const FitContext& context);
    void fit_views(const FitContext& context, Stats& stats);

    const PlannerOptions& options_;
    Atlas atlas_;
    AtlasLights lights_;
    Invalidation invalidation_;
    Schedule schedule_;
    List<Tile*> tiles_;
    uint64_t frame_number_ = 0;
};

}  // namespace gnomon::detail
