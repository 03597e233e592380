// The planner's insides, which back ends may also read.
#pragma once

#include "atlas/fitting.h"
#include "atlas/schedule.h"
#include "receiver/receiver_data.h"

namespace gnomon::detail {

class Engine {
public:
    explicit Engine(const PlannerOptions& planner_options);
    static Engine& of(Planner& planner) { return *planner.engine_; }

    Result<Plan> plan(const Frame& frame);
    Status finish(bool committed);

    std::span<const Eye> eyes() const { return {eyes_.data(), eye_count_}; }
    const Box& receivers() const { return receivers_; }  // holds the casters too
    // A paged light has views in the atlas only for the casters that the host draws itself.
    bool is_paged(const Light& light) const { return has_pages && suits_pages(light.options); }
    uint64_t frame_number() const { return frame_number_; }

    const PlannerOptions options;
    Atlas atlas;
    Casters casters;
    Lights lights;
    Schedule schedule;
    ReceiverData receiver_data;
    Stats stats;
    Stats page_stats;           // the back end's to fill in
    bool has_back_end = false;  // which alone may plan
    bool has_pages = false;

private:
    void request_tiles(const FitContext& context);
    void fit_views(const FitContext& context);
    void count_tiles();

    std::array<Eye, kMaxCameras> eyes_;
    size_t eye_count_ = 0;
    Box receivers_;
    List<Tile*> tiles_;
    uint64_t frame_number_ = 0;
    bool plan_open_ = false;
};

}  // namespace gnomon::detail
