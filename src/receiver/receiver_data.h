// Writes the bytes that the receiver shaders read for maps and masks.
#pragma once

#include "world/eye.h"

namespace gnomon::detail {

namespace layout {
using uint = uint32_t;
#include "gnomon/layout.glsl"
}  // namespace layout

// What the rows have room for: a sun's cascades for each camera, and suns.
constexpr uint32_t kMaxCascades = 20;
constexpr uint32_t kMaxSuns = 8;
constexpr Status kTooManySuns{Error::LimitExceeded,
                              "shadow maps serve at most 8 suns; only rays take more"};

// How a light's views are arranged.
enum class Shape : uint8_t { Cascades, Frustum, Cube };

// Some shader compilers assume that nothing is infinite.
inline double bounded(double value) {
    return std::min(value, 1e30);
}

class ReceiverData {
public:
    ReceiverData() = default;  // with no room
    explicit ReceiverData(const PlannerOptions& options);

    // Starts a frame: the cameras, and a row for each of `count` lights, with no shadow yet.
    void begin(uint32_t count, std::span<const Eye> eyes, const Frame& frame, const Rect& atlas,
               const Box& casters);

    // These two add rows, zeroed but for what the options fix.
    vec4* append(uint32_t rows);
    vec4* append_light(const LightOptions& options, const dvec3& position, Shape shape,
                       double range);
    void set_atlas(uint32_t light, uint32_t row) {
        rows_[layout::GNOMON_LIGHTS + light].x = static_cast<float>(row);
    }
    void set_pages(uint32_t light, uint32_t row) {
        rows_[layout::GNOMON_LIGHTS + light].z = static_cast<float>(row);
    }
    void note_page_pool() { rows_[layout::GNOMON_FRAME].w = 1.0F; }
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

    const dvec3& origin() const { return origin_; }
    std::span<const vec4> rows() const { return {rows_.data(), used_}; }
    uint32_t row_count() const { return static_cast<uint32_t>(used_); }
    size_t capacity() const { return rows_.size() * sizeof(vec4); }

private:
    bool holds_pcss_ = false;
    uint32_t disc_row_ = 0;
    float depth_rounding_ = 0.0F;
    dvec3 origin_{};
    Box casters_;
    List<vec4> rows_;
    size_t used_ = 0;
};

}  // namespace gnomon::detail
