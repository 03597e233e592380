// Writes the bytes that the receiver shaders read.
#pragma once

#include "atlas/schedule.h"
#include "world/eye.h"

namespace gnomon::detail {

namespace layout {
using uint = uint32_t;
#include "gnomon/layout.glsl"
}  // namespace layout

class ReceiverData {
public:
    explicit ReceiverData(const PlannerOptions& options);

    void write(Lights& lights, std::span<const Eye> eyes, const Frame& frame, const Rect& atlas);
    void note_redrawn(const Schedule& schedule);

    // The rest is for back ends. These two add rows, zeroed but for what the options fix.
    vec4* append(uint32_t rows);
    vec4* append_light(const LightOptions& options, const dvec3& position, Shape shape,
                       double range);
    void set_pages(uint32_t light, uint32_t row) {
        rows_[layout::GNOMON_LIGHTS + light].z = static_cast<float>(row);
    }
    void set_last_page_slot(uint32_t slot) {
        rows_[layout::GNOMON_FRAME].w = static_cast<float>(slot);
    }
    // Tells a camera's opaque receivers to read the light from a layer of the back end's masks.
    void set_mask(uint32_t light, uint32_t camera, uint32_t layer) {
        rows_[layout::GNOMON_LIGHTS + light].y +=
            static_cast<float>((layer + 1) << (camera * layout::GNOMON_MASK_BITS));
    }
    // Where the camera's masks start on a split screen.
    void set_corner(uint32_t camera, int32_t x, int32_t y) {
        vec4* record = &rows_[layout::GNOMON_CAMERAS + camera * layout::GNOMON_CAMERA_ROWS];
        record[layout::GNOMON_CAMERA_RIGHT].w = static_cast<float>(x);
        record[layout::GNOMON_CAMERA_UP].w = static_cast<float>(y);
    }

    std::span<const vec4> rows() const { return {rows_.data(), used_}; }
    uint32_t row_count() const { return static_cast<uint32_t>(used_); }
    size_t capacity() const { return rows_.size() * sizeof(vec4); }

private:
    void write_light(Light& light);
    void write_cascades(Light& light, vec4* record);
    void write_view(const Light& light, View& view, double finest_scale);

    float depth_rounding_;
    dvec3 origin_{};
    List<vec4> rows_;
    size_t used_ = 0;
};

}  // namespace gnomon::detail
