#include "atlas/lights.h"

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
           is_soft(a) != is_soft(b) || sphere_radius(a) != sphere_radius(b) ||
           filter_reach(a.filter) != filter_reach(b.filter);
}

// Has every view redrawn in full. Their old pictures still serve while an update budget delays it.
void outdate(AtlasLight& light) {
    for (View& view : light.views) {
        view.outdated = true;
    }
}

}  // namespace

void AtlasLights::follow(const World& world, std::span<const uint32_t> kinds, Atlas& atlas) {
    lights_.resize(kinds.size());
    for (uint32_t slot = 0; slot < kinds.size(); ++slot) {
        AtlasLight& light = lights_[slot];
        const Light& source = world.lights()[slot];
        const LightId id = kinds[slot] != 0 ? world.lights().id(slot) : LightId{};
        const bool other = id != light.id;
        if (other) {
            drop_views(light, atlas);
        }
        if (light.kinds != kinds[slot] || light.invalidations != source.invalidations) {
            outdate(light);
        }
        if (other || (id && light.revision != source.revision)) {
            light.id = id;
            take_options(light, source, atlas);
        }
        light.kinds = kinds[slot];
        light.invalidations = source.invalidations;
    }
}

void AtlasLights::take_options(AtlasLight& light, const Light& source, Atlas& atlas) {
    if (!light.id) {
        return;
    }
    const LightOptions& options = source.options;
    if (light.views.empty() || maps_differ_in_kind(light.options, options)) {
        drop_views(light, atlas);
        light.shape = shape_of(options);
        const bool sun = light.shape == Shape::Cascades;
        const size_t faces = light.shape == Shape::Cube ? 6 : 1;
        light.views.resize(sun ? kMaxCameras * kMaxCascades : faces);
        light.tiles.resize(sun ? kMaxCameras * kMaxManualCascades : faces);
        light.cascades.resize(sun ? light.views.size() : 0);
        view_count_ += light.views.size();
    } else if (maps_differ(light.options, options)) {
        outdate(light);
    }
    light.options = options;
    light.direction = source.direction;
    light.revision = source.revision;
}

void AtlasLights::drop_views(AtlasLight& light, Atlas& atlas) {
    for (Tile& tile : light.tiles) {
        atlas.release(tile);
    }
    view_count_ -= light.views.size();
    light.views.clear();
    light.views_used = 0;
    light.tiles.clear();
    light.cascades.clear();
    light.grids = {};
    light.extent = light.locale = 0.0;
    light.visible = false;
    light.frames_waited = 0;
}

}  // namespace gnomon::detail
