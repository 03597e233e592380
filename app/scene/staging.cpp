#include "scene/staging.h"

#include <algorithm>

#include "scene/animation.h"
#include "scene/envelope.h"
#include "scene/pose.h"

namespace gnomon::scene {
namespace {

// The camera stands front right and the sun front left, so shadows fall beside the model, in view.
// The camera looks down by more than half its field of view, so the ground fills the picture.
constexpr glm::dvec3 kToCamera{0.42, 0.46, 0.78};
constexpr glm::dvec3 kToSun{-0.52, 0.74, 0.43};
constexpr double kStageFov = 0.6;
constexpr double kFrameFill = 0.88;
constexpr float kSunLux = 3.0F;
constexpr int kAnimationSamples = 16;

glm::dquat looking_from(const glm::dvec3& side) {
    return glm::quatLookAtRH(-glm::normalize(side), glm::dvec3(0.0, 1.0, 0.0));
}

glm::dvec3 centre_of(const Bounds& bounds) {
    return (bounds.min + bounds.max) / 2.0;
}

// Everywhere the model goes. An empty model or a single point is given room to frame.
Bounds swept_bounds(const Scene& scene, Poser& poser) {
    Bounds bounds = world_bounds(poser.pose());
    if (!scene.animations.empty()) {
        const double step = duration(scene.animations[0]) / kAnimationSamples;
        for (int i = 0; i <= kAnimationSamples; ++i) {
            poser.set_time(i * step);
            bounds = merged(bounds, world_bounds(poser.pose()));
        }
    }
    if (bounds.empty()) bounds.add(glm::dvec3(0.0));
    if (bounds.min == bounds.max) bounds = {bounds.min - 0.5, bounds.max + 0.5};
    return bounds;
}

// How far from the box's centre the camera stands to see all of it.
double framing_distance(const Bounds& bounds, double aspect) {
    const glm::dquat to_view = glm::inverse(looking_from(kToCamera));
    const double slope = std::tan(kStageFov / 2.0) * kFrameFill;
    double distance = 0.0;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::bvec3 high((corner & 1) != 0, (corner & 2) != 0, (corner & 4) != 0);
        const glm::dvec3 p = to_view * (glm::mix(bounds.min, bounds.max, high) - centre_of(bounds));
        distance =
            std::max(distance, p.z + std::max(std::abs(p.x) / aspect, std::abs(p.y)) / slope);
    }
    return distance;
}

template <typename T>
int append_to(std::vector<T>& list, T value) {
    list.push_back(std::move(value));
    return static_cast<int>(list.size()) - 1;
}

void add_root(Scene& scene, Node node) {
    scene.roots.push_back(append_to(scene.nodes, std::move(node)));
}

void add_ground(Scene& scene, const Bounds& model, float reach) {
    const Material clay{.base_color = {0.55F, 0.54F, 0.52F, 1.0F}, .metallic = 0.0F};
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
    add_root(scene, {.name = "ground",
                     .translation = position,
                     .mesh = append_to(scene.meshes, mesh),
                     .casts_shadow = false});
}

}  // namespace

void stage(Scene& scene, double aspect) {
    Poser poser(scene);
    const bool needs_camera = poser.pose().cameras.empty();
    const bool needs_sun = poser.pose().lights.empty();
    if (needs_camera) {
        const Bounds model = swept_bounds(scene, poser);
        const double distance = framing_distance(model, aspect);
        const double reach = 6.0 * distance * std::max(1.0, aspect / 2.0);
        const Camera camera{.yfov = kStageFov, .near = distance / 100.0, .far = 2.0 * reach};
        add_root(scene, {.name = "camera",
                         .translation = centre_of(model) + glm::normalize(kToCamera) * distance,
                         .rotation = looking_from(kToCamera),
                         .camera = append_to(scene.cameras, camera)});
        if (needs_sun) add_ground(scene, model, static_cast<float>(reach));
    }
    if (needs_sun) {
        const Light sun{.color = {1.0F, 0.96F, 0.9F}, .intensity = kSunLux};
        add_root(scene, {.name = "sun",
                         .rotation = looking_from(kToSun),
                         .light = append_to(scene.lights, sun)});
    }
}

}  // namespace gnomon::scene
