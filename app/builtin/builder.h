// Assembles a scene::Scene. Each call returns the index of what it added.
#pragma once

#include "builtin/shapes.h"

namespace gnomon::builtin {

constexpr double kClipSeconds = 20.0;

// Where something is at a time in seconds.
using Motion = std::function<Placement(double)>;

// One primitive of a mesh.
struct Part {
    Shape shape;
    int material = 0;
};

class Builder {
public:
    int image(scene::Image image);
    int material(const scene::Material& material);
    int material(const glm::vec3& color, float roughness = 0.8F, float metallic = 0.0F);
    int mesh(std::vector<Part> parts);
    int mesh(Shape shape, int material);

    // These return a node.
    int node(const Placement& placement, int parent = scene::kNone);
    int place(int mesh, const Placement& placement, int parent = scene::kNone);
    int add(Shape shape, int material, const Placement& placement = {});
    int camera(const scene::Camera& camera, const Placement& placement);
    int light(const scene::Light& light, const Placement& placement);

    // Keys the motion into animation 0, for kClipSeconds, and rests the node where it starts.
    void track(int node, const Motion& motion, double keys_per_second = 10.0);

    // The scene so far, for whatever has no call above.
    scene::Scene& scene() { return scene_; }
    scene::Scene finish() { return std::move(scene_); }

private:
    scene::Scene scene_;
};

// A sun of daylight strength, and its placement for shining from a bearing (degrees, as `turn`
// turns +Z) and an elevation.
scene::Light sun(const glm::vec3& color = glm::vec3(1.0F));
Placement sun_from(double bearing, double elevation);

scene::Light point(float candela, double range = scene::kUnlimited,
                   const glm::vec3& color = glm::vec3(1.0F));
// The cones are half angles in degrees.
scene::Light spot(float candela, double inner_cone, double outer_cone,
                  double range = scene::kUnlimited, const glm::vec3& color = glm::vec3(1.0F));

}  // namespace gnomon::builtin
