#include "atlas/schedule.h"

#include <numeric>

#include "atlas/fitting.h"

namespace gnomon::detail {
namespace {

// Filling the cache costs a second drawing, which a view that keeps moving would never repay.
constexpr uint64_t kFramesBeforeCaching = 3;

// A lamp's views are many and seldom refitted, so fit_lamp does their comparing.
bool has_slid(const AtlasLight& light, size_t view) {
    return light.shape == Shape::Cascades && light.cascades[view].wanted != light.views[view].held;
}

bool needs_whole(const AtlasLight& light, size_t index) {
    const View& view = light.views[index];
    return !view.drawn || view.outdated || light.options.update == Update::EveryFrame ||
           has_slid(light, index);
}

bool needs_work(const AtlasLight& light, size_t index) {
    const View& view = light.views[index];
    return view.needed && (!view.stale.empty() || needs_whole(light, index));
}

// An old picture can stand in for a while, unless it is of somewhere the camera has left, or was
// drawn from another place than the lamp's other faces.
bool can_wait(const AtlasLight& light) {
    const Projection* first = nullptr;
    for (size_t index = 0; index < light.views.size(); ++index) {
        const View& view = light.views[index];
        if (!view.needed) {
            continue;
        }
        first = first != nullptr ? first : &view.held;
        const bool apart = light.shape != Shape::Cascades &&
                           (view.held.anchor != first->anchor || view.held.range != first->range);
        if (!view.drawn || has_slid(light, index) || apart) {
            return false;
        }
    }
    return true;
}

Rect whole(const View& view) {
    return {0, 0, view.rect.width, view.rect.height};
}

bool is_blurred(const AtlasLight& light) {
    return light.options.filter.kind == Filter::Esm;
}

// The first blur goes across into the cache, which a blurred view has no other use for, and the
// second down into the atlas. blur.glsl reads these.
std::array<float, 16> blur_constants(const LightOptions& light, const View& view,
                                     const Rect& reduced, bool first) {
    const EsmOptions& esm = light.filter.esm;
    const Rect& source = first ? view.rect : reduced;
    const auto f = [](auto value) { return static_cast<float>(value); };
    return {f(view.rect.x),
            f(view.rect.y),
            f(source.width),
            f(source.height),
            f(reduced.width),
            f(reduced.height),
            f(first),
            f(esm.blur_samples),
            f(esm_exponent(light, view.held)),
            f(esm.receive_only),
            light.bias && esm.receive_only ? light.bias->constant : 0.0F,
            0.0F,
            f(view.held.perspective),
            f(view.held.depth_offset),
            0.0F,
            0.0F};
}

struct StageWork {
    CommandKind kind;
    Target target;
    CasterGroup group = CasterGroup::All;
};

// By Schedule::Stage.
constexpr std::array<StageWork, 8> kStageWork{{
    {CommandKind::Clear, Target::Cache, CasterGroup::Still},
    {CommandKind::Draw, Target::Cache, CasterGroup::Still},
    {CommandKind::Copy, Target::Atlas, CasterGroup::Still},
    {CommandKind::Clear, Target::Atlas},
    {CommandKind::Draw, Target::Atlas},
    {CommandKind::Draw, Target::Atlas, CasterGroup::Movers},
    {CommandKind::Blur, Target::Cache},
    {CommandKind::Blur, Target::Atlas},
}};

}  // namespace

// Calls `visit(stage, part)`, where `part` is relative to the view's corner.
template <class Visit>
void Schedule::for_each_command(const Task& task, const Visit& visit) {
    const View& view = *task.view;
    const auto visit_all = [&](Stage stage, const DirtyRegion& region) {
        for (uint32_t i = 0; i < region.size(); ++i) {
            visit(stage, region[i]);
        }
    };
    if (task.redraw == Redraw::Restore) {
        visit_all(kClearCache, view.cache_stale);
        visit_all(kDrawCache, view.cache_stale);
        visit_all(kCopyCache, view.stale);
        // Drawing a mover where it already is changes nothing, so one draw serves all rectangles.
        visit(kDrawMovers, view.stale.bounds());
    } else {
        visit_all(kClearAtlas, view.stale);
        visit_all(kDrawAtlas, view.stale);
    }
    if (is_blurred(*task.light)) {
        const uint32_t scale = task.light->options.filter.esm.blur_scale;
        for (const Stage stage : {kBlurAcross, kBlurDown}) {
            visit(stage, Rect{0, 0, view.rect.width / scale, view.rect.height / scale});
        }
    }
}

void Schedule::build(AtlasLights& lights, const CasterIndex& casters, uint32_t listed_kinds,
                     const Frame& frame, uint64_t number, Stats& stats) {
    const size_t views = lights.view_count();
    reserve(views);
    lists_.begin(listed_kinds != 0 && views > 0 ? 5 * casters.all().size() + 4 * views : 0);
    number_ = number;
    origin_ = to_vec(frame.origin);
    choose(lights, frame.update_budget, stats);
    write_commands(casters, listed_kinds, stats);
    stats.views_drawn = static_cast<uint32_t>(tasks_.size());
}

// This allocates only after the scene has grown.
void Schedule::reserve(size_t views) {
    reserve_ahead(waiting_, views);
    reserve_ahead(tasks_, views);
    reserve_ahead(commands_, 4 * views + 256);
    reserve_ahead(jobs_, 4 * views + 256);
}

// Any part of the commands may have run, so nothing that they touch can be trusted.
void Schedule::abandon() const {
    for (const Task& task : tasks_) {
        task.view->drawn = false;
    }
}

// Lights are updated whole, or a moved one's faces would disagree about where it is.
void Schedule::choose(AtlasLights& lights, uint32_t budget, Stats& stats) {
    tasks_.clear();
    waiting_.clear();
    counts_ = {};
    for (uint32_t index = 0; index < lights.all().size(); ++index) {
        AtlasLight& light = lights.all()[index];
        if (!light.visible) {
            continue;
        }
        uint32_t work = 0;
        for (size_t view = 0; view < light.views.size(); ++view) {
            if (needs_work(light, view)) {
                ++work;
            } else if (light.views[view].needed) {
                ++stats.views_cached;
            }
        }
        if (work > 0 && (budget == 0 || !can_wait(light))) {
            take(lights, index);
        } else if (work > 0) {
            // Waiting counts for more than being large, so the smallest light's turn comes soon.
            const auto waited = static_cast<float>(++light.frames_waited);
            waiting_.push_back(
                {index, work, waited * std::sqrt(std::sqrt(light.importance) + 16.0F)});
        }
    }
    std::sort(waiting_.begin(), waiting_.end(), [](const Waiting& a, const Waiting& b) {
        return std::pair{a.urgency, b.light} > std::pair{b.urgency, a.light};
    });
    // The most urgent always goes, so that a budget smaller than one light starves nobody.
    for (const Waiting& next : waiting_) {
        if (&next == waiting_.data() || tasks_.size() + next.views <= budget) {
            take(lights, next.light);
        } else {
            stats.views_deferred += next.views;
        }
    }
}

void Schedule::take(AtlasLights& lights, uint32_t index) {
    AtlasLight& light = lights.all()[index];
    light.frames_waited = 0;
    for (uint32_t i = 0; i < light.views.size(); ++i) {
        View& view = light.views[i];
        if (!needs_work(light, i)) {
            continue;
        }
        const bool restore = options_.static_cache && view.mover_seen &&
                             number_ - view.last_whole >= kFramesBeforeCaching;
        const Redraw redraw = needs_whole(light, i) || is_blurred(light) ? Redraw::Whole
                              : restore                                  ? Redraw::Restore
                                                                         : Redraw::Patch;
        if (light.shape == Shape::Cascades) {
            view.held = light.cascades[i].wanted;
        } else if (!view.drawn || view.outdated) {
            view.held = lamp_projection(light, i, options_.conventions);
        }
        light.views_used = std::max(light.views_used, i + 1);
        if (redraw == Redraw::Whole) {
            view.stale.clear();
            view.stale.add(whole(view));
        }
        tasks_.push_back({&light, &view, redraw});
        for_each_command(tasks_.back(), [&](Stage stage, const Rect&) { ++counts_[stage]; });
    }
}

// Thousands of views do not fit in a processor's cache, so each is visited once, and its commands
// go straight to their places.
void Schedule::write_commands(const CasterIndex& casters, uint32_t listed_kinds, Stats& stats) {
    std::array<size_t, kStages> next{};
    std::partial_sum(counts_.begin(), counts_.end() - 1, next.begin() + 1);
    commands_.resize(next.back() + counts_.back());
    jobs_.resize(commands_.size());
    for (size_t i = 0; i < tasks_.size(); ++i) {
        const Task& task = tasks_[i];
        const AtlasLight& light = *task.light;
        if (listed_kinds != 0 && (i == 0 || tasks_[i - 1].light != &light)) {
            // It takes three views to repay the gathering.
            const bool several = i + 2 < tasks_.size() && tasks_[i + 2].light == &light;
            lists_.keep_to(casters, several ? reach_of(light) : casters.tree().bounds());
        }
        for_each_command(task, [&](Stage stage, const Rect& part) {
            const StageWork& work = kStageWork[stage];
            jobs_[next[stage]] = {&light, task.view, work.group};
            Command& command = commands_[next[stage]++] = command_for(task, stage, part);
            if (work.kind == CommandKind::Clear || work.kind == CommandKind::Copy) {
                stats.texels_drawn += area(part);
            } else if (work.kind == CommandKind::Draw && listed_kinds != 0) {
                const uint32_t kinds = listed_kinds & light.kinds & kinds_in(work.group);
                command.casters =
                    lists_.find(casters, ViewVolume(task.view->held, part),
                                traits_of(light.options.layers, kinds, task.view->cascade));
            }
        });
        stats.passes += is_blurred(light) ? 3 : 1;
        finish(task);
    }
}

Command Schedule::command_for(const Task& task, Stage stage, const Rect& part) const {
    const View& view = *task.view;
    Command command{.kind = kStageWork[stage].kind,
                    .target = kStageWork[stage].target,
                    .viewport = view.rect,
                    .scissor = placed(part, view.rect),
                    .light = task.light->id};
    if (command.kind == CommandKind::Draw) {
        command.cull = task.light->options.cull;
        command.clip_from_origin = view.held.clip_from(origin_, options_.conventions);
    } else if (command.kind == CommandKind::Blur) {
        command.constants = blur_constants(task.light->options, view, part, stage == kBlurAcross);
    }
    return command;
}

void Schedule::finish(const Task& task) const {
    View& view = *task.view;
    if (task.redraw == Redraw::Whole) {
        view.last_whole = number_;
        view.cache_stale = view.stale;
    } else if (task.redraw == Redraw::Restore) {
        view.cache_stale.clear();
    }
    view.redrawn = placed(view.stale.bounds(), view.rect);
    view.stale.clear();
    view.drawn = true;
    view.outdated = false;
    view.mover_seen = false;
    view.last_drawn = number_;
}

}  // namespace gnomon::detail
