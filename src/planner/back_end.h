// The one seam between the planner and a back end, which reads through it and reports through it.
#pragma once

#include "atlas/method.h"
#include "rays/store.h"

namespace gnomon::detail {

// What a back end adds to the planner's choices.
struct BackEndOffer {
    bool pages = false;
    bool half_resolution = false;       // it can take Effort::HalfResolution
    Effort most_effort = Effort::Full;  // on this device, with or without a time budget
};

class PlannerLink {
public:
    // Before anything is added to the planner. From then on, only the link may plan.
    PlannerLink(Planner& planner, const BackEndOffer& offer);

    // Planner::set_geometry, for a caster whose positions may be on the GPU. Unlike that, it always
    // counts as an edit, since the back end's part of the geometry may be what changed.
    Status set_geometry(CasterId caster, const Geometry& geometry, bool gpu_posed);

    Result<Plan> plan(const Frame& frame);
    Status finish(bool committed);

    const PlannerOptions& options() const;
    MethodSet methods() const;  // those that are held
    const World& world() const;

    // The rest is of the latest plan.
    Effort effort() const;
    std::span<const Eye> eyes() const;
    const Receivers& receivers() const;
    const CasterIndex& caster_index() const;
    const Schedule* schedule() const;      // null without the atlas
    const rays::Store* ray_store() const;  // null without rays

    // By a light's slot; Method::Automatic for a free one.
    Method method_of(uint32_t light) const;
    // Whether a camera could see its shadows in that method. One light may be seen in several: in
    // the atlas for casters with no geometry, and in rays for translucent ones.
    bool seen_in(Method method, uint32_t light) const;

    // The back end adds its own rows, for pages and masks.
    ReceiverData& receiver_data();

    // Of the latest frame that the GPU has finished.
    void report_pages(const Stats& stats);
    void report_pages(LightId light, uint64_t texels, bool degraded);

private:
    Engine& engine_;
};

}  // namespace gnomon::detail
