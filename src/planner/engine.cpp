// One frame of planning, from the edits to the commands.
#include "planner/engine.h"

#include <utility>

#include "world/validate.h"

namespace gnomon::detail {
namespace {

struct Fitter {
    void (*request)(Light&, const FitContext&);
    void (*fit)(Light&, const FitContext&);
};

Fitter fitter_of(const Light& light) {
    if (light.shape != Shape::Cascades) {
        return {request_lamp, fit_lamp};
    }
    return light.options.fit.kind == Fit::Automatic
               ? Fitter{request_cascades, fit_cascades}
               : Fitter{request_manual_cascades, fit_manual_cascades};
}

void forget_moved_tiles(Light& light) {
    for (uint32_t index = 0; index < light.tiles.size(); ++index) {
        if (std::exchange(light.tiles[index].moved, false)) {
            light.grids[index / kMaxManualCascades].level.reset();
            for (View& view : light.views) {
                view.drawn = view.drawn && view.tile != index;
            }
        }
    }
}

}  // namespace

Engine::Engine(const PlannerOptions& planner_options)
    : options(planner_options), atlas(options), schedule(options), receiver_data(options) {}

Result<Plan> Engine::plan(const Frame& frame) {
    if (plan_open_) {
        return {.status = {Error::OutOfOrder,
                           "the last frame is still open; commit or abandon it first"}};
    }
    if (const Status status = validate(frame); !status) {
        return {.status = status};
    }
    for (size_t i = 0; i < frame.cameras.size(); ++i) {
        const Result<Eye> eye = make_eye(frame.cameras[i], options.conventions);
        if (!eye) {
            return {.status = eye.status};
        }
        eyes_[i] = eye.value;
    }
    eye_count_ = frame.cameras.size();
    // These allocate only after the scene has grown.
    reserve_ahead(tiles_, lights.view_count());
    schedule.reserve(lights.view_count(), casters.any_unclaimed() ? casters.slots().size() : 0);
    plan_open_ = true;
    const bool any_maps = stats.tiles > 0;
    stats = {.atlas_texels = area(atlas.rect()), .redraws_avoided = stats.redraws_avoided};

    casters.settle(++frame_number_);
    if (any_maps) {
        for (const Change& change : casters.changes()) {
            lights.apply(change);
        }
    }

    const Box others = frame.receivers ? to_box(*frame.receivers) : Box{};
    receivers_ = casters.tree().bounds().joined(others);
    const FitContext context{options.conventions, atlas, casters, eyes(), receivers_, others};
    request_tiles(context);
    atlas.assign(tiles_, frame_number_);
    fit_views(context);
    count_tiles();

    schedule.build(lights, casters, frame, frame_number_, stats);
    receiver_data.write(lights, eyes(), frame, atlas.rect());
    receiver_data.note_redrawn(schedule);
    return {{schedule.commands(), std::as_bytes(receiver_data.rows())}};
}

Status Engine::finish(bool committed) {
    if (!plan_open_) {
        return {Error::OutOfOrder, "no frame is open; commit and abandon each end one plan"};
    }
    plan_open_ = false;
    if (committed) {
        stats.redraws_avoided += stats.views_cached;
    } else {
        schedule.abandon(lights);
    }
    return {};
}

void Engine::request_tiles(const FitContext& context) {
    tiles_.clear();
    for (Light& light : lights.slots()) {
        if (std::exchange(light.visible, false)) {
            for (Tile& tile : light.tiles) {
                tile.needed = false;
            }
            for (View& view : light.views) {
                view.needed = false;
            }
        }
        if (!light.views.empty() && light.options.enabled && !context.receivers.empty() &&
            (!is_paged(light) || casters.any_unclaimed())) {
            // A sun reaches every pixel; a lamp works out its own share.
            light.importance =
                light.options.priority * kMaxAutomaticSize * kMaxAutomaticSize * 4.0F;
            fitter_of(light).request(light, context);
        }
        for (Tile& tile : light.tiles) {
            light.visible = light.visible || tile.needed;
            if (tile.needed || tile.rect.width != 0) {
                tiles_.push_back(&tile);
            }
        }
    }
}

void Engine::fit_views(const FitContext& context) {
    for (Light& light : lights.slots()) {
        forget_moved_tiles(light);
        if (light.visible) {
            fitter_of(light).fit(light, context);
        }
    }
}

void Engine::count_tiles() {
    for (const Tile* tile : tiles_) {
        stats.tiles += tile->rect.width != 0 ? 1 : 0;
        stats.active_tiles += tile->rect.width != 0 && tile->needed ? 1 : 0;
        stats.resident_texels += tile->needed ? area(tile->rect) : 0;
        stats.wasted_texels += area(tile->rect);
    }
    for (const Light& light : lights.slots()) {
        if (light.visible) {
            // The back end counts those that it pages.
            stats.lights_visible += is_paged(light) ? 0 : 1;
            stats.lights_degraded += is_degraded(light) && !light.pages.degraded ? 1 : 0;
            for (const View& view : light.views) {
                stats.wasted_texels -= view.needed ? area(view.rect) : 0;
            }
        }
    }
}

}  // namespace gnomon::detail
