// A scene at one instant: the node tree flattened into what is drawn, lit and seen.
#pragma once

#include <memory>
#include <span>

#include "scene/scene.h"

namespace gnomon::scene {

// Morphs, then skins, one primitive. The result is in its instance's space.
struct Deformation {
    int primitive = 0;
    std::vector<float> morph_weights;  // one for each target
    std::vector<glm::mat4> joints;     // empty without a skin; relative, so exact far from zero
};

// One primitive at one place.
struct Instance {
    int primitive = 0;
    int deformation = kNone;
    glm::dmat4 world{1.0};
    Bounds bounds;  // in the instance's space; holds the deformed vertices
    bool casts_shadow = true;
    bool sky = false;  // an unlit mesh that encloses the scene in its default pose
    int node = kNone;
};

struct PosedLight {
    Light light;
    glm::dvec3 position{0.0};
    glm::dvec3 direction{0.0, -1.0, 0.0};  // unit, the way the light travels
    double angular_diameter = 0.0;         // radians, suns; glTF has no size, so callers set these
    double radius = 0.0;                   // metres, spheres; starts as half of the light's width
    glm::dvec3 width_axis{1.0, 0.0, 0.0};  // unit, square to `direction`
};

struct PosedCamera {
    Camera camera;
    glm::dmat4 world{1.0};  // rigid: scale is removed
};

// Lists keep their length and order from one time to the next. Lights and cameras are depth first.
// So a hidden node is left out, unless the animation can show it: then, while it is hidden, its
// instances are scaled to nothing and its light has no intensity.
struct Pose {
    std::vector<Instance> instances;
    std::vector<Deformation> deformations;
    std::vector<PosedLight> lights;
    std::vector<PosedCamera> cameras;
    std::vector<int> changed;  // instances that the last set_time really moved or deformed
};

// Poses a scene, which must outlive it. set_time costs in proportion to what is animated.
class Poser {
public:
    // Starts in the default pose.
    explicit Poser(const Scene& scene, int animation = 0);
    ~Poser();

    // Seconds, clamped to the clip. A scene with no animation stays as it is.
    void set_time(double time);
    const Pose& pose() const;
    // The only instances that set_time can ever change.
    std::span<const int> movable() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

// The world bounds of every instance.
Bounds world_bounds(const Pose& pose);

struct DeformedVertices {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;  // empty if the primitive has none
};

// What the renderer's compute pass does, on the CPU.
DeformedVertices deform(const Primitive& primitive, const Deformation& deformation);

}  // namespace gnomon::scene
