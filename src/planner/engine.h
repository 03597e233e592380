// The planner's insides: the world, the methods, and one frame in order.
#pragma once

#include "planner/back_end.h"
#include "planner/choice.h"
#include "planner/governor.h"
#include "rays/store.h"

namespace gnomon::detail {

// Where the size of a download counts, a build may leave out the code of shadow maps.
#ifdef GNOMON_RAYS_ONLY
inline constexpr bool kBuildsMaps = false;
#else
inline constexpr bool kBuildsMaps = true;
#endif

// What the latest plan found of one light in its method, and what a back end reported of it.
struct Route {
    LightId light;
    bool seen = false;  // by its method; the atlas keeps that itself
    bool pages_degraded = false;
    uint64_t page_texels = 0;
};

class Engine : public HostAllocated {
public:
    explicit Engine(const PlannerOptions& planner_options);
    static Engine& of(Planner& planner) { return *planner.engine_; }
    void attach(const BackEndOffer& offer);

    // Checks the arguments, since both the planner and a back end come here.
    Status set_geometry(CasterId caster, const Geometry& geometry, bool gpu_posed);

    Result<Plan> plan(const Frame& frame);
    Status finish(bool committed);

    Stats stats() const;
    LightState state_of(LightId light) const;

    const PlannerOptions options;
    MethodSet held;
    std::optional<BackEndOffer> back_end;  // which alone may plan

    World world;
    CasterIndex caster_index;  // empty without maps
    std::optional<AtlasMethod> atlas;
    std::optional<rays::Store> rays;
    ReceiverData receiver_data;

    // Of the latest plan.
    List<Eye> eyes;
    Receivers receivers;
    List<Method> methods;  // by the lights' slots; Automatic for a free one
    List<Route> routes;    // likewise
    Effort effort = Effort::Full;
    Stats page_stats;

private:
    Status read_cameras(const Frame& frame);
    EffortSet efforts_for(const Frame& frame) const;
    Status check_limits(const Frame& frame) const;
    bool route_lights();
    void plan_maps(const Frame& frame, bool any_mapped);
    void count_lights();

    Governor governor_;
    List<Eye> next_eyes_;
    List<uint32_t> atlas_kinds_;  // by the lights' slots
    Stats stats_;
    bool plan_open_ = false;
};

}  // namespace gnomon::detail
