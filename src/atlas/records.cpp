#include "atlas/records.h"

#include "atlas/fitting.h"

namespace gnomon::detail {
namespace {

using namespace layout;

vec4 row_of(const Rect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

void write_view(ReceiverData& data, const AtlasLight& light, size_t index, double finest_scale,
                uint64_t frame) {
    const View& view = light.views[index];
    vec4* record = data.append(GNOMON_VIEW_ROWS);
    if (!view.needed) {
        return;
    }
    const Projection& held = view.held;
    const dmat3& rotation = held.rotation;
    const dvec3 offset = held.perspective ? dvec3(0.0) : rotation * (data.origin() - held.anchor);
    for (int axis = 0; axis < 3; ++axis) {
        record[GNOMON_VIEW_AXES + axis] =
            vec4(rotation[0][axis], rotation[1][axis], rotation[2][axis], offset[axis]);
    }
    const bool scaled = light.options.bias && light.options.bias->scale_by_cascade;
    record[GNOMON_VIEW_SCALE] = vec4(held.scale, held.depth_offset, held.depth_scale);
    record[GNOMON_VIEW_RECT] = row_of(view.rect);
    record[GNOMON_VIEW_REDRAWN] = row_of(view.last_drawn == frame ? view.redrawn : Rect{});
    static constexpr Cascade kOnlyOne;
    const Cascade& cascade = light.cascades.empty() ? kOnlyOne : light.cascades[index];
    record[GNOMON_VIEW_SPLIT] =
        vec4(bounded(cascade.split), cascade.band, scaled ? finest_scale / held.scale.x : 1.0,
             light.options.filter.kind == Filter::Esm ? esm_exponent(light.options, held) : 0.0);
}

void write_cascades(ReceiverData& data, const AtlasLight& light, vec4* record, uint64_t frame) {
    vec4& firsts = record[GNOMON_LIGHT_CASCADES];
    vec4& counts = record[GNOMON_LIGHT_CASCADES + 1];
    for (int camera = 0; camera < static_cast<int>(kMaxCameras); ++camera) {
        firsts[camera] = static_cast<float>(data.row_count());
        double finest_scale = 0.0;
        const size_t first = size_t{kMaxCascades} * camera;
        for (size_t index = first; index < first + kMaxCascades; ++index) {
            if (const View& view = light.views[index]; view.needed) {
                finest_scale = std::max(finest_scale, view.held.scale.x);
                write_view(data, light, index, finest_scale, frame);
                counts[camera] += 1.0F;
            }
        }
        if (const std::optional<uint32_t> lender = light.grids[camera].borrowed) {
            firsts[camera] = firsts[static_cast<int>(*lender)];
            counts[camera] = counts[static_cast<int>(*lender)];
        }
    }
}

void write_light(ReceiverData& data, const AtlasLight& light, uint64_t frame) {
    const bool sun = light.shape == Shape::Cascades;
    // Where the light was when its maps were drawn, which an update budget can make a while ago.
    const Projection& held =
        std::find_if(light.views.begin(), light.views.end(), [](const View& view) {
            return view.needed;
        })->held;
    vec4* record = data.append_light(light.options, sun ? dvec3(0.0) : held.anchor - data.origin(),
                                     light.shape, held.range);
    if (sun) {
        write_cascades(data, light, record, frame);
        return;
    }
    for (size_t index = 0; index < light.views.size(); ++index) {
        write_view(data, light, index, light.views[index].held.scale.x, frame);
    }
}

}  // namespace

void write_atlas_records(const AtlasLights& lights, uint64_t frame, ReceiverData& data) {
    for (const AtlasLight& light : lights.all()) {
        if (light.visible && std::any_of(light.views.begin(), light.views.end(),
                                         [](const View& view) { return view.needed; })) {
            data.set_atlas(light.id.index, data.row_count());
            write_light(data, light, frame);
        }
    }
}

}  // namespace gnomon::detail
