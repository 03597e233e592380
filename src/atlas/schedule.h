// Decides which views to redraw this frame and how, and writes the commands.
#pragma once

#include "atlas/caster_index.h"
#include "atlas/lights.h"

namespace gnomon::detail {

// What a back end needs to cull casters for a command itself.
struct Job {
    const AtlasLight* light = nullptr;
    const View* view = nullptr;
    CasterGroup group = CasterGroup::All;
};

class Schedule {
public:
    explicit Schedule(const PlannerOptions& options) : options_(options) {}

    void reserve(size_t views, size_t casters);
    // Takes the work as done: abandon() undoes that. Fills in the counts of views and passes.
    void build(AtlasLights& lights, const CasterIndex& casters, uint32_t listed_kinds,
               const Frame& frame, uint64_t number, Stats& stats);
    void abandon() const;

    size_t capacity() const { return commands_.capacity(); }
    std::span<const Command> commands() const { return commands_; }
    std::span<const Job> jobs() const { return jobs_; }  // one for each command

private:
    enum class Redraw : uint8_t {
        Whole,    // clear the view and draw everything
        Patch,    // the same, within the stale rectangles
        Restore,  // copy the stale rectangles from the cache and draw movers over them
    };
    struct Task {
        AtlasLight* light;
        View* view;
        Redraw redraw;
    };
    struct Waiting {
        uint32_t light;
        uint32_t views;
        float urgency;
    };

    void choose(AtlasLights& lights, uint32_t budget, Stats& stats);
    void take(AtlasLights& lights, uint32_t index);
    void write_commands();
    Command& push(const Task& task, CommandKind kind, Target target, const Rect& part,
                  CasterGroup group = CasterGroup::All);
    void push_blur(const Task& task, Target target);
    void list_casters(const CasterIndex& casters, uint32_t kinds);

    const PlannerOptions& options_;
    uint64_t number_ = 0;
    dvec3 origin_{};
    List<Waiting> waiting_;
    List<Task> tasks_;
    List<Command> commands_;
    List<Job> jobs_;
    List<CasterId> listed_;  // with room to spare at its end
    List<size_t> list_ends_;
};

}  // namespace gnomon::detail
