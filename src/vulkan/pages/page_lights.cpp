#include "vulkan/pages/page_lights.h"

namespace gnomon::vulkan {
namespace {

using namespace detail::layout;
using detail::dmat3;
using detail::dvec3;
using detail::vec4;

constexpr uint32_t kFrontFace = 4;
// A whole face of a cube is 2 wide. A sun's levels go on as far as floats do.
constexpr int kTopLampLevel = 1;
constexpr int kTopSunLevel = 80;
// A sun's plane is laid anew once the camera is this many of its finest pixels from the anchor.
constexpr double kAnchorPixels = 0x1p19;
constexpr float kFarthest = 1e30F;

// Edges that run along a map's rows are placed no better than to half a texel, while a filter over
// a slanted edge averages that error away. So the maps are turned to lie along nothing in a scene.
dmat3 slanted(const dvec3& forward) {
    constexpr double kSlope = 0.382;
    const dmat3 upright = detail::transpose(detail::look_along(forward, {}));
    const detail::dvec2 turn = detail::normalize(detail::dvec2(1.0, kSlope));
    return detail::transpose(dmat3(upright[0] * turn.x + upright[1] * turn.y,
                                   upright[1] * turn.x - upright[0] * turn.y, forward));
}

// One for all lamps, so that turning a spot redraws nothing.
const dmat3& cube_rotation() {
    static const dmat3 rotation = slanted(detail::normalize(dvec3(0.31, -0.27, 0.91)));
    return rotation;
}

bool has_strayed(const detail::Eye& eye, const dvec3& anchor) {
    const double pixel = eye.pixel_at(std::max(eye.near, eye.measured ? eye.visible_near : 0.0));
    return detail::distance(eye.position, anchor) > kAnchorPixels * pixel;
}

uint32_t write_view(detail::ReceiverData& data, const dmat3& rotation, const dvec3& offset,
                    float depth_scale) {
    const uint32_t row = data.row_count();
    vec4* view = data.append(GNOMON_VIEW_ROWS);
    for (int axis = 0; axis < 3; ++axis) {
        view[GNOMON_VIEW_AXES + axis] = vec4(detail::transpose(rotation)[axis], offset[axis]);
    }
    view[GNOMON_VIEW_SCALE] = vec4(GNOMON_PAGE_SPAN, GNOMON_PAGE_SPAN, 0.0F, depth_scale);
    return row;
}

}  // namespace

dmat3 face_rotation(const dmat3& rotation, uint32_t face) {
    const dmat3 axes = detail::transpose(rotation);
    const int along = static_cast<int>(face / 2);
    return detail::transpose(dmat3(axes[(along + 1) % 3], axes[(along + 2) % 3],
                                   axes[along] * (face % 2 == 0 ? 1.0 : -1.0)));
}

void PageLights::plan(detail::PlannerLink& link, const Frame& frame, float density) {
    const uint32_t count = link.world().lights().size();
    histories_.resize(count);
    records_.resize(count);
    detail::reserve_ahead(seen_, count);
    seen_.clear();

    const uint32_t cube_views = link.receiver_data().row_count() + kFrontFace * GNOMON_VIEW_ROWS;
    for (uint32_t face = 0; face < 6; ++face) {
        write_view(link.receiver_data(), face_rotation(cube_rotation(), face), {}, 1.0F);
    }
    const bool cut = std::any_of(frame.cameras.begin(), frame.cameras.end(),
                                 [](const Camera& camera) { return camera.cut; });
    for (uint32_t index = 0; index < count; ++index) {
        if (link.method_of(index) != Method::Pages) {
            histories_[index] = {};
            records_[index] = {};
            continue;
        }
        follow(index, link);
        histories_[index].last_seen = cut ? 0 : histories_[index].last_seen;
        if (link.seen_in(Method::Pages, index)) {
            seen_.push_back(index);
            records_[index].flags |= histories_[index].last_seen != commits_ ? kFresh : 0;
            records_[index].record =
                write_record(index, link, detail::to_vec(frame.origin),
                             density > 0.0F ? density : kAutomaticDensity, cube_views);
        }
    }
}

void PageLights::commit() {
    ++commits_;
    for (const uint32_t index : seen_) {
        histories_[index].last_seen = commits_;
    }
}

void PageLights::follow(uint32_t index, const detail::PlannerLink& link) {
    const detail::Light& light = link.world().lights()[index];
    const LightOptions& options = light.options;
    History& history = histories_[index];
    const bool lamp = options.type != LightType::Sun;
    PagePlane plane{link.world().lights().id(index),
                    light.invalidations,
                    options.layers,
                    options.update,
                    options.range,
                    lamp,
                    lamp ? cube_rotation() : slanted(light.direction),
                    lamp ? detail::to_vec(options.position) : history.plane.anchor};
    const detail::Eye& eye = link.eyes()[0];
    if (!lamp && (plane.light != history.plane.light || has_strayed(eye, plane.anchor))) {
        plane.anchor = eye.position;
    }
    if (plane.light != history.plane.light) {
        history.last_seen = 0;
    }
    if (plane != history.plane || options.update == Update::EveryFrame) {
        history.plane = plane;
        last_epoch_ = std::max(last_epoch_ + 1, 1U);
        history.epoch = last_epoch_;
    }
    const SplitPosition anchor(plane.anchor);
    const dmat3 axes = detail::transpose(plane.rotation);
    records_[index] = {
        .axes = {vec4(axes[0], 0.0F), vec4(axes[1], 0.0F), vec4(axes[2], 0.0F)},
        .anchor_high = anchor.high,
        .epoch = history.epoch,
        .anchor_low = anchor.low,
        .layers = options.layers,
        .range = std::min(options.range * 1.002F, kFarthest),
        .flags = (lamp ? kLamp : 0) | (options.update == Update::OnChange ? kFollowsChanges : 0)};
}

uint32_t PageLights::write_record(uint32_t index, detail::PlannerLink& link, const dvec3& origin,
                                  double density, uint32_t cube_views) const {
    detail::ReceiverData& data = link.receiver_data();
    const detail::Light& light = link.world().lights()[index];
    const LightOptions& options = light.options;
    const PagePlane& plane = histories_[index].plane;
    const uint32_t view =
        plane.lamp ? cube_views
                   : write_view(data, plane.rotation, plane.rotation * (origin - plane.anchor), -1);
    const uint32_t row = data.row_count();
    data.set_pages(index, row);
    vec4* record = data.append_light(options, plane.lamp ? plane.anchor - origin : dvec3(0.0),
                                     plane.lamp ? detail::Shape::Cube : detail::Shape::Cascades,
                                     options.range);
    record[GNOMON_PAGED_VIEW] = vec4(view, index, 0, 0);

    // Priority scales the area, as in the atlas.
    const double pixels = GNOMON_PAGE_SPAN / density / std::sqrt(std::max(options.priority, 1e-3F));
    // The soft level's pages are as wide as the widest penumbra: for a lamp, a whole tangent.
    double soft_level = detail::is_soft(options) ? 0.0 : -kTopSunLevel;
    record[GNOMON_LIGHT_SIZE].w = 1.0F / std::max(detail::sphere_radius(options), 1.0F / kFarthest);
    if (!plane.lamp) {
        const detail::Box scene = link.receivers()
                                      .under_sun(light.direction, link.eyes())
                                      .mapped(plane.rotation, plane.anchor, {});
        const double penumbra = scene.size().z * record[GNOMON_LIGHT_SIZE].x;
        soft_level = 2.0 * std::ceil(0.5 * std::log2(std::max(penumbra, 1e-20)));
        record[GNOMON_LIGHT_SIZE].w = static_cast<float>(-scene.min.z);
    }
    // A pixel rounds its level down, which on the mean is half a level.
    record[GNOMON_PAGED_LEVELS] =
        vec4(std::log2(pixels) + 0.5, 0.0F, plane.lamp ? kTopLampLevel : kTopSunLevel, soft_level);
    const bool spot = options.type == LightType::Spot;
    record[GNOMON_LIGHT_CONE].w =
        spot ? 2.02F * std::sin(0.25F * options.cone_angle) + 1e-5F : 2.0F;
    return row;
}

}  // namespace gnomon::vulkan
