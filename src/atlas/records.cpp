#include "atlas/records.h"

#include "atlas/fitting.h"

namespace gnomon::detail {
namespace {

using namespace layout;

void write_view(ReceiverData& data, const AtlasLight& light, View& view, double finest_scale) {
    view.row = data.row_count();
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
    record[GNOMON_VIEW_RECT] = vec4(view.rect.x, view.rect.y, view.rect.width, view.rect.height);
    record[GNOMON_VIEW_SPLIT] =
        vec4(bounded(view.split), view.band, scaled ? finest_scale / held.scale.x : 1.0,
             light.options.filter.kind == Filter::Esm ? esm_exponent(light.options, held) : 0.0);
}

void write_cascades(ReceiverData& data, AtlasLight& light, vec4* record) {
    vec4& firsts = record[GNOMON_LIGHT_CASCADES];
    vec4& counts = record[GNOMON_LIGHT_CASCADES + 1];
    for (int camera = 0; camera < static_cast<int>(kMaxCameras); ++camera) {
        firsts[camera] = static_cast<float>(data.row_count());
        double finest_scale = 0.0;
        for (View& view :
             std::span(light.views).subspan(size_t{kMaxCascades} * camera, kMaxCascades)) {
            if (view.needed) {
                finest_scale = std::max(finest_scale, view.held.scale.x);
                write_view(data, light, view, finest_scale);
                counts[camera] += 1.0F;
            }
        }
        if (const std::optional<uint32_t> lender = light.grids[camera].borrowed) {
            firsts[camera] = firsts[static_cast<int>(*lender)];
            counts[camera] = counts[static_cast<int>(*lender)];
        }
    }
}

void write_light(ReceiverData& data, AtlasLight& light) {
    const bool sun = light.shape == Shape::Cascades;
    // Where the light was when its maps were drawn, which an update budget can make a while ago.
    const Projection& held =
        std::find_if(light.views.begin(), light.views.end(), [](const View& view) {
            return view.needed;
        })->held;
    vec4* record = data.append_light(light.options, sun ? dvec3(0.0) : held.anchor - data.origin(),
                                     light.shape, held.range);
    if (sun) {
        write_cascades(data, light, record);
        return;
    }
    for (View& view : light.views) {
        write_view(data, light, view, view.held.scale.x);
    }
}

void note_redrawn(ReceiverData& data, const Schedule& schedule) {
    for (size_t i = 0; i < schedule.commands().size(); ++i) {
        const Command& command = schedule.commands()[i];
        if (command.kind == CommandKind::Draw && command.target == Target::Atlas) {
            vec4& row = data.row(schedule.jobs()[i].view->row + GNOMON_VIEW_REDRAWN);
            const uvec4 before(row);
            const Rect rect =
                before.z == 0 ? command.scissor
                              : joined(command.scissor, {before.x, before.y, before.z, before.w});
            row = vec4(rect.x, rect.y, rect.width, rect.height);
        }
    }
}

}  // namespace

void write_atlas_records(AtlasLights& lights, const Schedule& schedule, ReceiverData& data) {
    for (AtlasLight& light : lights.all()) {
        if (light.visible && std::any_of(light.views.begin(), light.views.end(),
                                         [](const View& view) { return view.needed; })) {
            data.set_atlas(light.id.index, data.row_count());
            write_light(data, light);
        }
    }
    note_redrawn(data, schedule);
}

}  // namespace gnomon::detail
