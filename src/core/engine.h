// The planner's insides, which back ends may also read.
#pragma once

#include "core/fitting.h"
#include "core/receiver_data.h"
#include "core/schedule.h"

namespace gnomon::detail {

class Engine {
public:
    explicit Engine(const PlannerOptions& planner_options);
    static Engine& of(Planner& planner) { return *planner.engine_; }

    Result<Plan> plan(const Frame& frame);
    Status finish(bool committed);

    std::span<const Eye> eyes() const { return {eyes_.data(), eye_count_}; }
    uint64_t frame_number() const { return frame_number_; }

    const PlannerOptions options;
    Atlas atlas;
    Casters casters;
    Lights lights;
    Schedule schedule;
    ReceiverData receiver_data;
    Stats stats;
    bool has_back_end = false;  // which alone may plan

private:
    void request_tiles(const FitContext& context);
    void fit_views(const FitContext& context);
    void count_tiles();

    std::array<Eye, kMaxCameras> eyes_;
    size_t eye_count_ = 0;
    std::vector<Tile*> tiles_;
    uint64_t frame_number_ = 0;
    bool plan_open_ = false;
};

}  // namespace gnomon::detail
