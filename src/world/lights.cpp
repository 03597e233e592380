#include "world/lights.h"

#include "atlas/fitting.h"

namespace gnomon::detail {
namespace {

Shape shape_of(const LightOptions& options) {
    return options.type == LightType::Sun ? Shape::Cascades : lamp_shape(options);
}

// Whether maps drawn for one set of options would be misread under the other.
bool maps_differ_in_kind(const LightOptions& a, const LightOptions& b) {
    return shape_of(a) != shape_of(b) || a.fit != b.fit || a.filter.esm != b.filter.esm ||
           (a.filter.kind == Filter::Esm) != (b.filter.kind == Filter::Esm) ||
           (a.filter.kind == Filter::Esm && a.bias != b.bias);
}

bool maps_differ(const LightOptions& a, const LightOptions& b) {
    const bool turned = a.direction != b.direction || a.cone_angle != b.cone_angle;
    return a.position != b.position || (turned && shape_of(a) != Shape::Cube) ||
           a.range != b.range || a.layers != b.layers || a.cull != b.cull || a.update != b.update ||
           is_soft(a) != is_soft(b) || a.radius != b.radius ||
           filter_reach(a.filter) != filter_reach(b.filter) || suits_pages(a) != suits_pages(b);
}

void mark_views(Light& light, const Change& change) {
    if ((light.options.layers & change.layers) == 0 || light.options.update != Update::OnChange) {
        return;
    }
    for (View& view : std::span(light.views).first(light.views_used)) {
        if (!view.drawn || view.outdated || view.cascade > change.last_cascade) {
            continue;
        }
        if (const std::optional<Rect> rect = view.held.cover(change.box)) {
            if (change.in_atlas) {
                view.stale.add(*rect);
                view.mover_seen = view.mover_seen || change.by_mover;
            }
            if (change.in_cache) {
                view.cache_stale.add(*rect);
            }
        }
    }
}

}  // namespace

LightId Lights::add(const LightOptions& options, Atlas& atlas) {
    const LightId id = slots_.add();
    attach(id.index, atlas, options);
    return id;
}

void Lights::set(LightId id, const LightOptions& options, Atlas& atlas) {
    detach(id.index);
    attach(id.index, atlas, options);
}

void Lights::remove(LightId id, Atlas& atlas) {
    detach(id.index);
    drop_views(slots_[id.index], atlas);
    slots_.remove(id);
}

void Lights::apply(const Change& change) {
    for (const uint32_t index : unbounded_) {
        mark_views(slots_[index], change);
    }
    tree_.query([&](const Box& box) { return box.overlaps(change.box); },
                [&](uint32_t index) { mark_views(slots_[index], change); });
}

void Lights::attach(uint32_t index, Atlas& atlas, const LightOptions& options) {
    Light& light = slots_[index];
    if (light.views.empty() || maps_differ_in_kind(light.options, options)) {
        drop_views(light, atlas);
        light.shape = shape_of(options);
        const bool sun = light.shape == Shape::Cascades;
        const size_t faces = light.shape == Shape::Cube ? 6 : 1;
        light.views.resize(sun ? kMaxCameras * kMaxCascades : faces);
        light.tiles.resize(sun ? kMaxCameras * kMaxManualCascades : faces);
        view_count_ += light.views.size();
    } else if (maps_differ(light.options, options)) {
        outdate(light);
    }
    light.options = options;
    const dvec3 direction = to_vec(options.direction);
    light.direction = options.type == LightType::Point
                          ? dvec3(0.0)
                          : normalize(direction / max_component(abs(direction)));
    suns_ += options.type == LightType::Sun ? 1 : 0;
    if (std::isfinite(options.range)) {
        const dvec3 position = to_vec(options.position);
        light.leaf =
            tree_.insert(Box{position, position}.grown(dvec3(options.range * 1.001)), index);
    } else {
        unbounded_.push_back(index);
    }
}

void Lights::detach(uint32_t index) {
    Light& light = slots_[index];
    suns_ -= light.options.type == LightType::Sun ? 1 : 0;
    if (light.leaf != BoxTree::kNone) {
        tree_.remove(light.leaf);
        light.leaf = BoxTree::kNone;
    } else {
        std::erase(unbounded_, index);
    }
}

void Lights::drop_views(Light& light, Atlas& atlas) {
    for (Tile& tile : light.tiles) {
        atlas.release(tile);
    }
    view_count_ -= light.views.size();
    light.views.clear();
    light.views_used = 0;
    light.tiles.clear();
    light.grids = {};
    light.extent = 0.0;
    light.pages = {};
    light.visible = false;
    light.frames_waited = 0;
}

void outdate(Light& light) {
    for (View& view : light.views) {
        view.outdated = true;
    }
}

}  // namespace gnomon::detail
