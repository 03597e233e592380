// Decides which views to redraw this frame and how, and writes the commands.
#pragma once

#include "atlas/caster_lists.h"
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
    // The order of commands: by target and then by kind, so that a host seldom changes state.
    enum Stage : uint8_t {
        kClearCache,
        kDrawCache,
        kCopyCache,
        kClearAtlas,
        kDrawAtlas,
        kDrawMovers,
        kBlurAcross,
        kBlurDown,
        kStages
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

    template <class Visit>
    static void for_each_command(const Task& task, const Visit& visit);

    void reserve(size_t views);
    void choose(AtlasLights& lights, uint32_t budget, Stats& stats);
    void take(AtlasLights& lights, uint32_t index);
    void write_commands(const CasterIndex& casters, uint32_t listed_kinds, Stats& stats);
    Command command_for(const Task& task, Stage stage, const Rect& part) const;
    void finish(const Task& task) const;

    const PlannerOptions& options_;
    uint64_t number_ = 0;
    dvec3 origin_{};
    List<Waiting> waiting_;
    List<Task> tasks_;
    List<Command> commands_;
    List<Job> jobs_;
    std::array<size_t, kStages> counts_{};  // of the tasks' commands
    CasterLists lists_;
};

}  // namespace gnomon::detail
