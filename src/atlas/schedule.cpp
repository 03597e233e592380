#include "atlas/schedule.h"

#include "atlas/fitting.h"
#include "atlas/view_volume.h"

namespace gnomon::detail {
namespace {

// Filling the cache costs a second drawing, which a view that keeps moving would never repay.
constexpr uint64_t kFramesBeforeCaching = 3;

bool needs_whole(const AtlasLight& light, const View& view) {
    // A lamp's views are many and seldom refitted, so fit_lamp does their comparing.
    return !view.drawn || view.outdated || light.options.update == Update::EveryFrame ||
           (light.shape == Shape::Cascades && view.wanted != view.held);
}

bool needs_work(const AtlasLight& light, const View& view) {
    return view.needed && (!view.stale.empty() || needs_whole(light, view));
}

// An old picture can stand in for a while, unless it is of somewhere the camera has left, or was
// drawn from another place than the lamp's other faces.
bool can_wait(const AtlasLight& light) {
    const View* first = nullptr;
    return std::all_of(light.views.begin(), light.views.end(), [&](const View& view) {
        if (!view.needed) {
            return true;
        }
        first = first != nullptr ? first : &view;
        return view.drawn &&
               (light.shape == Shape::Cascades ? view.held == view.wanted
                                               : view.held.anchor == first->held.anchor &&
                                                     view.held.range == first->held.range);
    });
}

Rect whole(const View& view) {
    return {0, 0, view.rect.width, view.rect.height};
}

bool is_blurred(const AtlasLight& light) {
    return light.options.filter.kind == Filter::Esm;
}

// Writes them to `list`, which has room for all, and returns how many there are.
size_t find_casters(const CasterIndex& casters, const Command& draw, const Job& job, uint32_t kinds,
                    CasterId* list) {
    const ViewVolume volume(job.view->held,
                            {draw.scissor.x - draw.viewport.x, draw.scissor.y - draw.viewport.y,
                             draw.scissor.width, draw.scissor.height});
    CasterId* end = list;
    casters.tree().search(
        traits_of(job.light->options.layers, kinds & job.light->kinds & kinds_in(job.group),
                  job.view->cascade),
        [&](const Box& box, const BoxTraits&, Doubts doubts) { return volume.test(box, doubts); },
        [&](const BoxTree::Tag& tag, Doubts doubts) {
            // A mover's box in the tree is larger than its own.
            if (doubts == kWhollyInside || (tag.traits.kinds & kMoverKinds) == 0 ||
                volume.test(casters.all()[tag.key].box, doubts) != kOutside) {
                *end++ = {tag.key, tag.payload};
            }
        });
    return static_cast<size_t>(end - list);
}

}  // namespace

void Schedule::reserve(size_t views, size_t casters) {
    reserve_ahead(waiting_, views);
    reserve_ahead(tasks_, views);
    reserve_ahead(commands_, 4 * views + 256);
    reserve_ahead(jobs_, 4 * views + 256);
    reserve_ahead(list_ends_, 4 * views + 256);
    reserve_ahead(listed_, 5 * casters + 4 * views);
}

void Schedule::build(AtlasLights& lights, const CasterIndex& casters, uint32_t listed_kinds,
                     const Frame& frame, uint64_t number, Stats& stats) {
    number_ = number;
    origin_ = to_vec(frame.origin);
    choose(lights, frame.update_budget, stats);
    write_commands();
    list_casters(casters, listed_kinds);

    for (const Task& task : tasks_) {
        View& view = *task.view;
        if (task.redraw == Redraw::Whole) {
            view.last_whole = number;
            view.cache_stale.clear();
            view.cache_stale.add(whole(view));
        } else if (task.redraw == Redraw::Restore) {
            view.cache_stale.clear();
        }
        view.stale.clear();
        view.drawn = true;
        view.outdated = false;
        view.mover_seen = false;
        view.last_drawn = number;
        stats.passes += is_blurred(*task.light) ? 3 : 1;
    }
    stats.views_drawn = static_cast<uint32_t>(tasks_.size());
    for (const Command& command : commands_) {
        const bool resets = command.kind == CommandKind::Clear || command.kind == CommandKind::Copy;
        stats.texels_drawn += resets ? area(command.scissor) : 0;
    }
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
    for (uint32_t index = 0; index < lights.all().size(); ++index) {
        AtlasLight& light = lights.all()[index];
        if (!light.visible) {
            continue;
        }
        uint32_t work = 0;
        for (const View& view : light.views) {
            if (needs_work(light, view)) {
                ++work;
            } else if (view.needed) {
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
        if (!needs_work(light, view)) {
            continue;
        }
        const bool restore = options_.static_cache && view.mover_seen &&
                             number_ - view.last_whole >= kFramesBeforeCaching;
        const Redraw redraw = needs_whole(light, view) || is_blurred(light) ? Redraw::Whole
                              : restore                                     ? Redraw::Restore
                                                                            : Redraw::Patch;
        view.held = view.wanted;
        light.views_used = std::max(light.views_used, i + 1);
        if (redraw == Redraw::Whole) {
            view.stale.clear();
            view.stale.add(whole(view));
        }
        tasks_.push_back({&light, &view, redraw});
    }
}

// Grouped by target and then by kind, so that a host changes state as seldom as it can.
void Schedule::write_commands() {
    commands_.clear();
    jobs_.clear();
    const auto for_each_rect = [&](bool restoring, DirtyRegion View::*region, CommandKind kind,
                                   Target target, CasterGroup group) {
        for (const Task& task : tasks_) {
            if ((task.redraw == Redraw::Restore) == restoring) {
                for (const Rect& rect : (task.view->*region).rects()) {
                    push(task, kind, target, rect, group);
                }
            }
        }
    };
    for_each_rect(true, &View::cache_stale, CommandKind::Clear, Target::Cache, CasterGroup::Still);
    for_each_rect(true, &View::cache_stale, CommandKind::Draw, Target::Cache, CasterGroup::Still);
    for_each_rect(true, &View::stale, CommandKind::Copy, Target::Atlas, CasterGroup::Still);
    for_each_rect(false, &View::stale, CommandKind::Clear, Target::Atlas, CasterGroup::All);
    for_each_rect(false, &View::stale, CommandKind::Draw, Target::Atlas, CasterGroup::All);
    for (const Task& task : tasks_) {
        if (task.redraw == Redraw::Restore) {
            // Drawing a mover where it already is changes nothing, so one draw serves all
            // rectangles.
            push(task, CommandKind::Draw, Target::Atlas, task.view->stale.bounds(),
                 CasterGroup::Movers);
        }
    }
    for (const Target target : {Target::Cache, Target::Atlas}) {
        for (const Task& task : tasks_) {
            if (is_blurred(*task.light)) {
                push_blur(task, target);
            }
        }
    }
}

Command& Schedule::push(const Task& task, CommandKind kind, Target target, const Rect& part,
                        CasterGroup group) {
    const View& view = *task.view;
    jobs_.push_back({task.light, task.view, group});
    Command& command = commands_.emplace_back();
    command.kind = kind;
    command.target = target;
    command.viewport = view.rect;
    command.scissor = placed(part, view.rect);
    command.light = task.light->id;
    if (kind == CommandKind::Draw) {
        command.cull = task.light->options.cull;
        command.clip_from_origin = view.held.clip_from(origin_, options_.conventions);
    }
    return command;
}

// Across into the cache, which a blurred view has no other use for, then down into the atlas.
// blur.glsl reads the constants.
void Schedule::push_blur(const Task& task, Target target) {
    const LightOptions& light = task.light->options;
    const EsmOptions& esm = light.filter.esm;
    const Projection& projection = task.view->held;
    const Rect& full = task.view->rect;
    const Rect reduced{0, 0, full.width / esm.blur_scale, full.height / esm.blur_scale};
    const bool first = target == Target::Cache;
    const Rect& source = first ? full : reduced;
    const auto f = [](auto value) { return static_cast<float>(value); };
    push(task, CommandKind::Blur, target, reduced).constants = {
        f(full.x),
        f(full.y),
        f(source.width),
        f(source.height),
        f(reduced.width),
        f(reduced.height),
        f(first),
        f(esm.blur_samples),
        f(esm_exponent(light, projection)),
        f(esm.receive_only),
        light.bias && esm.receive_only ? light.bias->constant : 0.0F,
        0.0F,
        f(projection.perspective),
        f(projection.depth_offset),
        0.0F,
        0.0F};
}

void Schedule::list_casters(const CasterIndex& casters, uint32_t kinds) {
    if (kinds == 0) {
        return;
    }
    size_t count = 0;
    list_ends_.clear();
    for (size_t i = 0; i < commands_.size(); ++i) {
        if (commands_[i].kind == CommandKind::Draw) {
            listed_.resize(std::max(listed_.size(), count + casters.tree().size()));
            count += find_casters(casters, commands_[i], jobs_[i], kinds, listed_.data() + count);
        }
        list_ends_.push_back(count);
    }
    // Only now has the list stopped moving in memory.
    for (size_t i = 0, start = 0; i < commands_.size(); start = list_ends_[i++]) {
        commands_[i].casters = std::span(listed_).subspan(start, list_ends_[i] - start);
    }
}

}  // namespace gnomon::detail
