#include "atlas/method.h"

namespace gnomon::detail {
namespace {

struct Fitter {
    void (*request)(AtlasLight&, const FitContext&);
    void (*fit)(AtlasLight&, const FitContext&);
};

Fitter fitter_of(const AtlasLight& light) {
    if (light.shape != Shape::Cascades) {
        return {request_lamp, fit_lamp};
    }
    return light.options.fit.kind == Fit::Automatic
               ? Fitter{request_cascades, fit_cascades}
               : Fitter{request_manual_cascades, fit_manual_cascades};
}

void forget_moved_tiles(AtlasLight& light) {
    for (uint32_t index = 0; index < light.tiles.size(); ++index) {
        if (std::exchange(light.tiles[index].moved, false)) {
            light.grids[index / kMaxManualCascades].level.reset();
            for (View& view : light.views) {
                view.drawn = view.drawn && view.tile != index;
            }
        }
    }
}

uint64_t needed_texels(const AtlasLight& light) {
    uint64_t texels = 0;
    for (const View& view : light.views) {
        texels += view.needed ? area(view.rect) : 0;
    }
    return texels;
}

void need_no_views(AtlasLight& light) {
    for (View& view : light.views) {
        view.needed = false;
    }
}

void count_tiles(const AtlasLight& light, Stats& stats) {
    bool refused = false;
    for (const Tile& tile : light.tiles) {
        const bool has_place = tile.rect.width != 0;
        stats.tiles += has_place ? 1 : 0;
        stats.active_tiles += has_place && tile.needed ? 1 : 0;
        stats.resident_texels += tile.needed ? area(tile.rect) : 0;
        stats.wasted_texels += area(tile.rect);
        refused = refused || (tile.needed && !has_place);
    }
    if (light.visible) {
        stats.lights_dropped += refused ? 1 : 0;
        stats.wasted_texels -= needed_texels(light);
    }
}

}  // namespace

AtlasMethod::AtlasMethod(const PlannerOptions& options)
    : options_(options), atlas_(options), schedule_(options) {}

void AtlasMethod::plan(const AtlasFrame& input, ReceiverData& rows, Stats& stats) {
    lights_.follow(input.world, input.kinds, atlas_);
    // These allocate only after the scene has grown.
    invalidation_.reserve(std::min(2 * input.casters.all().size(), kChangesAhead));
    reserve_ahead(tiles_, lights_.view_count());

    if (!tiles_.empty()) {
        invalidation_.apply(input.casters.changes(), lights_.all());
    }

    const std::optional<Bounds>& hint = input.frame.receivers;
    const FitContext context{options_.conventions,
                             atlas_,
                             input.casters,
                             input.eyes,
                             input.receivers,
                             hint ? to_box(*hint) : Box{},
                             input.world.census().capped > 0};
    request_tiles(context);
    atlas_.assign(tiles_, ++frame_number_);
    fit_views(context, stats);
    schedule_.build(lights_, input.casters, input.listed_kinds, input.frame, frame_number_, stats);
    write_atlas_records(lights_, frame_number_, rows);
}

const AtlasLight* AtlasMethod::visible(LightId id) const {
    const AtlasLight* light = id.index < lights_.all().size() ? &lights_.all()[id.index] : nullptr;
    return light != nullptr && light->id == id && light->visible ? light : nullptr;
}

LightState AtlasMethod::state_of(LightId id) const {
    const AtlasLight* light = visible(id);
    return light == nullptr ? LightState{}
                            : LightState{.visible = true,
                                         .degraded = is_degraded(*light),
                                         .texels = needed_texels(*light)};
}

size_t AtlasMethod::views(const World& world, std::span<ViewInfo> views) const {
    size_t count = 0;
    for (const AtlasLight& light : lights_.all()) {
        for (uint32_t index = 0; index < light.views.size(); ++index) {
            const View& view = light.views[index];
            if (view.drawn && world.lights().holds(light.id) && count++ < views.size()) {
                const auto age = static_cast<uint32_t>(frame_number_ - view.last_drawn);
                views[count - 1] = {light.id, index % kMaxCascades, view.rect, age, view.needed};
            }
        }
    }
    return count;
}

void AtlasMethod::request_tiles(const FitContext& context) {
    tiles_.clear();
    for (AtlasLight& light : lights_.all()) {
        const bool was_visible = std::exchange(light.visible, false);
        for (Tile& tile : light.tiles) {
            tile.needed = false;
        }
        if (light.id && can_be_seen(light.options, context.receivers, context.eyes)) {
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
        if (was_visible && !light.visible) {
            need_no_views(light);
        }
    }
}

void AtlasMethod::fit_views(const FitContext& context, Stats& stats) {
    stats.atlas_texels = area(atlas_.rect());
    for (AtlasLight& light : lights_.all()) {
        forget_moved_tiles(light);
        if (light.visible) {
            need_no_views(light);
            fitter_of(light).fit(light, context);
        }
        count_tiles(light, stats);
    }
}

}  // namespace gnomon::detail
