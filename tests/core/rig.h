// A planner, cameras for it, and a record of the views that it has drawn.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <stdexcept>
#include <vector>

#include <glm/ext/matrix_double4x4.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "gnomon/planner.h"
#include "support/ranges.h"

namespace gnomon::test {

using glm::dmat4;
using glm::dvec2;
using glm::dvec3;
using glm::dvec4;

inline constexpr double kFarAway = std::numeric_limits<double>::infinity();
inline constexpr uint64_t kMebibyte = 1 << 20;

inline void must(const Status& status) {
    status.or_else([](const char* message) { throw std::runtime_error(message); });
}

template <class T>
T must(Result<T> result) {
    must(result.status);
    return std::move(result.value);
}

class Dice {
public:
    explicit Dice(uint32_t seed) : engine_(seed) {}

    uint32_t below(size_t count) { return static_cast<uint32_t>(engine_() % count); }
    bool one_in(uint32_t count) { return below(count) == 0; }
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_()) * 0x1p-32;
    }
    double log_between(double low, double high) {
        return low * std::pow(high / low, between(0, 1));
    }
    dvec3 within(double reach) {
        return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    }
    dvec3 direction() { return glm::normalize(within(1.0)); }
    template <class Items>
    auto& among(Items& items) {
        return items[below(items.size())];
    }

private:
    std::mt19937 engine_;
};

inline dvec3 point_of(const Vector& v) {
    return {v[0], v[1], v[2]};
}

template <class T>
dmat4 mat_of(const std::array<T, 16>& elements) {
    dmat4 matrix;
    for (int i = 0; i < 16; ++i) {
        matrix[i / 4][i % 4] = elements[i];
    }
    return matrix;
}

inline Matrix matrix_of(const dmat4& matrix) {
    Matrix elements;
    for (int i = 0; i < 16; ++i) {
        elements[i] = matrix[i / 4][i % 4];
    }
    return elements;
}

inline Matrix at(const dvec3& place) {
    return matrix_of(glm::translate(dmat4(1.0), place));
}

inline Bounds bounds_of(const dvec3& centre, const dvec3& half) {
    return {vector_from(centre - half), vector_from(centre + half)};
}

inline CasterOptions cube(const dvec3& place, double half = 0.5) {
    return {.bounds = bounds_of(dvec3(0.0), dvec3(half)), .transform = at(place)};
}

inline LightOptions sun_along(const dvec3& direction) {
    return {.direction = vector_from(direction)};
}

// It shines downwards.
inline LightOptions spot_at(const dvec3& place, float range = 10.0F) {
    return {.type = LightType::Spot, .position = vector_from(place), .range = range};
}

inline LightOptions point_at(const dvec3& place, float range = 10.0F) {
    return {.type = LightType::Point, .position = vector_from(place), .range = range};
}

// A camera, apart from any conventions.
struct Shot {
    dvec3 eye{0.0, 2.0, 10.0};
    dvec3 forward{0.0, 0.0, -1.0};
    double half_height = 0.5;  // at a depth of 1
    double near = 0.1;
    double far = 100.0;
    bool orthographic = false;
    dvec2 shift{0.0};  // off the axis, in clip space
    uint32_t width = 1280;
    uint32_t height = 720;

    dvec2 half_size() const { return {half_height * width / height, half_height}; }

    dmat4 view(Handedness handedness = Handedness::Right) const {
        const dvec3 up = std::abs(forward.y) > 0.9 ? dvec3(1, 0, 0) : dvec3(0, 1, 0);
        const dvec3 zero(0.0);
        return glm::translate(handedness == Handedness::Right ? glm::lookAtRH(zero, forward, up)
                                                              : glm::lookAtLH(zero, forward, up),
                              -eye);
    }

    dmat4 projection(const Conventions& conventions) const {
        const double lowest = conventions.depth_range == DepthRange::ZeroToOne ? 0.0 : -1.0;
        const double z_near = conventions.reversed_z ? 1.0 : lowest;
        const double z_far = conventions.reversed_z ? lowest : 1.0;
        const dvec4 depth(0, 0, conventions.handedness == Handedness::Right ? -1 : 1, 0);
        const dvec4 one(0, 0, 0, 1);
        // Depth is linear in the distance, or in perspective in its inverse.
        const double rate = (z_far - z_near) / (orthographic ? far - near : 1 / far - 1 / near);
        const dvec4 z = orthographic ? rate * depth + (z_near - rate * near) * one
                                     : rate * one + (z_far - rate / far) * depth;
        const dvec4 w = orthographic ? one : depth;
        const double flip =
            conventions.y_axis == YAxis::Down || conventions.y_axis == YAxis::Unstated ? -1.0 : 1.0;
        return glm::transpose(dmat4(dvec4(1 / half_size().x, 0, 0, 0) + shift.x * w,
                                    flip * (dvec4(0, 1 / half_size().y, 0, 0) + shift.y * w), z,
                                    w));
    }

    Camera camera(const Conventions& conventions = {}) const {
        return {matrix_of(view(conventions.handedness)), matrix_of(projection(conventions)), width,
                height};
    }

    double depth_of(const dvec3& point) const { return glm::dot(point - eye, forward); }

    // What lies at a place in the picture, from -1 to 1, and a view depth.
    dvec3 point(const dvec2& place, double depth) const {
        const dvec2 across = (place - shift) * half_size() * (orthographic ? 1.0 : depth);
        return eye + dvec3(across, -depth) * glm::dmat3(view());
    }

    bool sees(const dvec3& world) const {
        const dvec4 clip = projection({}) * (view() * dvec4(world, 1.0));
        const double depth = depth_of(world);
        return depth > near && depth < far && std::abs(clip.x) < clip.w &&
               std::abs(clip.y) < clip.w;
    }
};

struct DrawnView : ViewInfo {
    dmat4 clip_from_origin{};
    dvec3 origin{};

    dvec4 clip(const dvec3& world) const { return clip_from_origin * dvec4(world - origin, 1.0); }
    dvec3 ndc(const dvec3& world) const { return dvec3(clip(world)) / clip(world).w; }
    dvec2 texel(const dvec3& world) const {
        return (dvec2(ndc(world)) + 1.0) * 0.5 * dvec2(rect.width, rect.height);
    }
    // Under a depth range of 0 to 1.
    bool holds(const dvec3& world) const {
        const dvec4 c = clip(world);
        return std::abs(c.x) <= c.w && std::abs(c.y) <= c.w && c.z >= 0.0 && c.z <= c.w;
    }
    // Of an orthographic view: the metres that it spans along x (0), y (1) or depth (2).
    double span(int axis) const {
        return (axis == 2 ? 1.0 : 2.0) / glm::length(dvec3(glm::transpose(clip_from_origin)[axis]));
    }
};

inline std::vector<ViewInfo> views_of(const Planner& planner) {
    std::vector<ViewInfo> views(planner.views({}));
    planner.views(views);
    return views;
}

inline bool overlap(const Rect& a, const Rect& b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

inline bool inside(const Rect& a, const Rect& b) {
    return a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width &&
           a.y + a.height <= b.y + b.height;
}

inline bool apart_within(const std::vector<Rect>& rects, const Rect& frame) {
    for (auto rect = rects.begin(); rect != rects.end(); ++rect) {
        if (!inside(*rect, frame) ||
            std::any_of(rects.begin(), rect, [&](const Rect& r) { return overlap(r, *rect); })) {
            return false;
        }
    }
    return true;
}

inline bool lists(const Command& command, CasterId caster) {
    return any_of(command.casters, [&](CasterId listed) { return listed == caster; });
}

// Shot's cameras follow Vulkan's conventions unless they are given others.
inline PlannerOptions stated(PlannerOptions options) {
    if (options.conventions.y_axis == YAxis::Unstated) {
        options.conventions.y_axis = kVulkanConventions.y_axis;
    }
    return options;
}

class Rig {
public:
    explicit Rig(const PlannerOptions& options = {})
        : planner_(must(Planner::create(stated(options)))), conventions_(options.conventions) {}

    Planner* operator->() { return planner_.get(); }
    LightId add(const LightOptions& light) { return must(planner_->add_light(light)); }
    CasterId add(const CasterOptions& caster) { return must(planner_->add_caster(caster)); }
    LightState state(LightId light) const { return must(planner_->light_state(light)); }

    // Plans and commits one frame.
    std::span<const Command> step() { return step(shot.camera(conventions_)); }
    std::span<const Command> step(const Camera& camera) { return step({&camera, 1}); }
    std::span<const Command> step(std::span<const Camera> cameras) {
        frame.cameras = cameras;
        plan = must(planner_->plan(frame));
        must(planner_->commit());
        for (const Command& command : plan.commands) {
            if (command.kind == CommandKind::Draw) {
                DrawnView& view = drawn_[{command.viewport.x, command.viewport.y}];
                view.clip_from_origin = mat_of(command.clip_from_origin);
                view.origin = point_of(frame.origin);
            }
        }
        return plan.commands;
    }

    // The active views, by light and then by cascade or face.
    std::vector<DrawnView> views() const {
        std::vector<DrawnView> views;
        for (const ViewInfo& info : views_of(*planner_)) {
            if (info.active) {
                const DrawnView& drawn = drawn_.at({info.rect.x, info.rect.y});
                views.push_back({info, drawn.clip_from_origin, drawn.origin});
            }
        }
        return views;
    }

    Plan plan;  // the latest
    Shot shot;
    Frame frame{.receivers = Bounds{{-50, 0, -50}, {50, 0, 50}}};

private:
    std::unique_ptr<Planner> planner_;
    Conventions conventions_;
    std::map<std::pair<uint32_t, uint32_t>, DrawnView> drawn_;
};

}  // namespace gnomon::test
