// The posed triangles of a scene, with one Embree hierarchy for each distinct mesh.
#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "reference/embree.h"
#include "scene/pose.h"

namespace gnomon::reference {

struct EmbreeRelease {
    void operator()(RTCDevice device) const { rtcReleaseDevice(device); }
    void operator()(RTCScene scene) const { rtcReleaseScene(scene); }
    void operator()(RTCGeometry geometry) const { rtcReleaseGeometry(geometry); }
};
using EmbreeScene = std::unique_ptr<RTCSceneTy, EmbreeRelease>;

// A primitive in one pose.
class Model {
public:
    const scene::Primitive* primitive = nullptr;
    scene::DeformedVertices vertices;
    glm::dvec3 pivot{0.0};  // Embree's copy of the vertices is relative to this
    EmbreeScene hierarchy;

    // The same for all triangles that are joined through shared corners. Thread-safe.
    uint32_t piece_of(uint32_t triangle) const;

private:
    mutable std::once_flag pieces_found_;
    mutable std::vector<uint32_t> pieces_;  // for each vertex
};

// A model at one place. `world` can be inverted.
struct Object {
    const Model* model = nullptr;
    glm::dmat4 world{1.0};
    bool casts_shadow = true;
    int node = scene::kNone;
    glm::dmat3 inverse{1.0};  // of `world`'s linear part
};

class Geometry {
public:
    Geometry(const scene::Scene& scene, const scene::Pose& pose);

    const scene::Scene& scene() const { return scene_; }
    const std::vector<Object>& objects() const { return objects_; }

    // Every object, moved so that `origin` is at zero. An instance's id is its index in objects().
    EmbreeScene hierarchy_around(const glm::dvec3& origin) const;

private:
    const Model& add_model(const scene::Primitive& primitive, scene::DeformedVertices vertices);

    const scene::Scene& scene_;
    std::unique_ptr<RTCDeviceTy, EmbreeRelease> device_;
    std::deque<Model> models_;
    std::vector<Object> objects_;
};

}  // namespace gnomon::reference
