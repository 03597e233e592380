#include "scene/staging.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "scene/animation.h"
#include "scene/envelope.h"
#include "scene/hierarchy.h"
#include "scene/pose.h"

namespace gnomon::scene {
namespace {

// The camera stands front right and the sun front left, so shadows fall beside the model, in view.
// The camera looks down by more than half its field of view, so the ground fills the picture.
constexpr glm::dvec3 kToCamera{0.42, 0.46, 0.78};
constexpr glm::dvec3 kToSun{-0.52, 0.74, 0.43};
constexpr double kStageFov = 0.6;
constexpr double kFrameFill = 0.88;
constexpr double kFramedShadow = 1.0;  // the most of a shadow to frame, in heights of the model
constexpr float kSunLux = 3.0F;
constexpr int kAnimationSamples = 16;
constexpr double kGroundFlatness = 0.05;  // the most height for its width
constexpr double kHugeGround = 6.0;       // in diagonals of the model on it

glm::dquat looking_from(const glm::dvec3& side) {
    const glm::dvec3 forward = -glm::normalize(side);
    const bool upright = std::abs(forward.y) > 0.999;
    return glm::quatLookAtRH(forward, upright ? glm::dvec3(0, 0, -1) : glm::dvec3(0, 1, 0));
}

glm::dvec3 centre_of(const Bounds& bounds) {
    return (bounds.min + bounds.max) / 2.0;
}

// Everywhere that each instance goes, skies apart.
std::vector<Bounds> swept_bounds(const Scene& scene, Poser& poser) {
    const std::vector<Instance>& instances = poser.pose().instances;
    std::vector<Bounds> swept(instances.size());
    const auto add = [&](int i) {
        swept[i] = merged(swept[i], transformed(instances[i].bounds, instances[i].world));
    };
    for (int i = 0; i < std::ssize(instances); ++i) add(i);
    for (int sample = 0; !scene.animations.empty() && sample <= kAnimationSamples; ++sample) {
        poser.set_time(sample * duration(scene.animations[0]) / kAnimationSamples);
        std::ranges::for_each(poser.pose().changed, add);
    }
    for (size_t i = 0; i < swept.size(); ++i) {
        if (instances[i].sky) swept[i] = {};
    }
    return swept;
}

template <typename Test>
Bounds bounds_where(std::span<const Bounds> parts, const Test& test) {
    Bounds bounds;
    for (const Bounds& part : parts) {
        if (!part.empty() && test(part)) bounds = merged(bounds, part);
    }
    return bounds;
}

double diagonal_of(const Bounds& box) {
    return glm::distance(box.min, box.max);
}

bool lies_flat(const Bounds& box) {
    const glm::dvec3 size = box.max - box.min;
    return size.y < kGroundFlatness * std::min(size.x, size.z);
}

// The model, if it is a speck on a ground of one or many flat parts.
std::optional<Bounds> model_on_ground(std::span<const Bounds> parts) {
    const Bounds ground = bounds_where(parts, lies_flat);
    if (ground.empty()) return std::nullopt;
    const double largest = diagonal_of(ground) / kHugeGround;
    Bounds model = bounds_where(parts, std::not_fn(lies_flat));
    if (model.empty()) {  // it is flat too, like a coin
        model =
            bounds_where(parts, [&](const Bounds& part) { return diagonal_of(part) < largest; });
    }
    if (model.empty() || diagonal_of(model) > largest || ground.min.y > model.max.y)
        return std::nullopt;
    // Its own flat parts, such as wings or a base, lie near it.
    const double reach = diagonal_of(model);
    return bounds_where(parts, [&](const Bounds& part) {
        return glm::all(glm::greaterThanEqual(part.min, model.min - reach)) &&
               glm::all(glm::lessThanEqual(part.max, model.max + reach));
    });
}

// An empty model or a single point is given room to frame.
Bounds with_room(Bounds bounds) {
    if (bounds.empty()) bounds.add(glm::dvec3(0.0));
    if (bounds.min == bounds.max) bounds = {bounds.min - 0.5, bounds.max + 0.5};
    return bounds;
}

// The box's corners, and where the sun casts them on its floor.
std::vector<glm::dvec3> points_to_frame(const Bounds& box, const glm::dvec3& to_sun) {
    const double across = glm::length(glm::dvec2(to_sun.x, to_sun.z));
    const double steepness = std::max(to_sun.y, across / kFramedShadow);
    std::vector<glm::dvec3> points;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::bvec3 high((corner & 1) != 0, (corner & 2) != 0, (corner & 4) != 0);
        const glm::dvec3 point = points.emplace_back(glm::mix(box.min, box.max, high));
        if (to_sun.y <= 0.0) continue;
        const glm::dvec3 ray(to_sun.x / steepness, 1.0, to_sun.z / steepness);
        points.push_back(point - ray * (point.y - box.min.y));
    }
    return points;
}

// Slides each side of the frustum in until it touches a point.
glm::dvec3 framing_position(std::span<const glm::dvec3> points, double aspect) {
    const glm::dquat view = looking_from(kToCamera);
    const glm::dvec2 slope = glm::dvec2(aspect, 1.0) * std::tan(kStageFov / 2.0) * kFrameFill;
    glm::dvec2 high(-kUnlimited);
    glm::dvec2 low(kUnlimited);
    for (const glm::dvec3& point : points) {
        const glm::dvec3 p = glm::inverse(view) * point;
        high = glm::max(high, glm::dvec2(p) + slope * p.z);
        low = glm::min(low, glm::dvec2(p) - slope * p.z);
    }
    const glm::dvec2 back = (high - low) / (2.0 * slope);
    return view * glm::dvec3((high + low) / 2.0, std::max(back.x, back.y));
}

template <typename T>
int append_to(std::vector<T>& list, T value) {
    list.push_back(std::move(value));
    return static_cast<int>(list.size()) - 1;
}

// At the front, so that its light or camera is the first.
void add_root(Scene& scene, Node node) {
    scene.roots.insert(scene.roots.begin(), append_to(scene.nodes, std::move(node)));
}

void add_ground(Scene& scene, const Bounds& model, float reach) {
    // Dark enough that a white model stands out.
    const Material clay{.base_color = {0.2F, 0.21F, 0.22F, 1.0F}, .metallic = 0.0F};
    Primitive square{.indices = {0, 1, 2, 0, 2, 3},
                     .positions = {{-reach, 0, -reach},
                                   {-reach, 0, reach},
                                   {reach, 0, reach},
                                   {reach, 0, -reach}},
                     .normals = std::vector<glm::vec3>(4, glm::vec3(0, 1, 0)),
                     .material = append_to(scene.materials, clay)};
    const Mesh mesh{{append_to(scene.primitives, std::move(square))}};
    // A little below the model, whose own floor would otherwise fight it for depth.
    glm::dvec3 position = centre_of(model);
    position.y = model.min.y - 1e-3 * glm::distance(model.min, model.max);
    scene.roots.push_back(append_to(scene.nodes, {.name = "ground",
                                                  .translation = position,
                                                  .mesh = append_to(scene.meshes, mesh),
                                                  .casts_shadow = false}));
}

// Takes the first sun off its node, or else makes one.
int free_sun(Scene& scene) {
    const Hierarchy tree(scene, {});
    for (const int node : tree.shown()) {
        int& light = scene.nodes[node].light;
        if (light != kNone && tree.visible(node) && scene.lights[light].type == LightType::Sun) {
            return std::exchange(light, kNone);
        }
    }
    return append_to(scene.lights, {.color = {1.0F, 0.96F, 0.9F}, .intensity = kSunLux});
}

}  // namespace

void stage(Scene& scene, double aspect, const StageOptions& options) {
    Poser poser(scene);
    const bool unlit = poser.pose().lights.empty();
    const bool needs_camera = options.camera || poser.pose().cameras.empty();
    const bool needs_sun = unlit || options.to_sun;
    if (!needs_camera && !options.ground && !needs_sun) return;
    const glm::dvec3 to_sun = glm::normalize(options.to_sun.value_or(kToSun));
    const std::vector<Bounds> parts = swept_bounds(scene, poser);
    const Bounds whole = with_room(bounds_where(parts, [](const Bounds&) { return true; }));
    const std::optional<Bounds> grounded = model_on_ground(parts);
    const Bounds model = with_room(grounded.value_or(whole));
    const bool needs_ground = options.ground || (unlit && needs_camera && !grounded);
    if (needs_camera || needs_ground) {
        const glm::dvec3 eye = framing_position(
            points_to_frame(model, needs_ground || grounded ? to_sun : glm::dvec3(0.0)), aspect);
        const double distance = glm::distance(eye, centre_of(model));
        const double reach = 6.0 * distance * std::max(1.0, aspect / 2.0);
        if (needs_camera) {
            const bool has_sky = std::ranges::any_of(poser.pose().instances, &Instance::sky);
            const Camera camera{.yfov = kStageFov,
                                .near = distance / 100.0,
                                .far = has_sky || grounded ? kUnlimited : 2.0 * reach};
            add_root(scene, {.name = "camera",
                             .translation = eye,
                             .rotation = looking_from(kToCamera),
                             .camera = append_to(scene.cameras, camera)});
        }
        if (needs_ground) add_ground(scene, model, static_cast<float>(reach));
    }
    if (needs_sun) {
        // Clear of the model, for the presets whose near plane lies 1 m from the sun's position.
        const double distance = glm::distance(model.min, model.max) + 1.0;
        add_root(scene, {.name = "sun",
                         .translation = centre_of(model) + to_sun * distance,
                         .rotation = looking_from(to_sun),
                         .light = free_sun(scene)});
    }
}

}  // namespace gnomon::scene
