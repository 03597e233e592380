// An open scene: its animation, lights and camera, and the renderer that draws it.
#pragma once

#include "renderer/renderer.h"
#include "viewer/camera.h"
#include "viewer/lights.h"

namespace gnomon::viewer {

class Document {
public:
    // The scene must have a camera and a light.
    Document(const gpu::Device& device, std::string path, scene::Scene opened,
             const renderer::Settings& settings);

    void choose_animation(int index);
    void choose_camera(size_t index);
    void steer(const Steering& steering, Navigation navigation);
    // The light then no longer follows the scene.
    void aim(EditedLight& light, const glm::dvec3& direction) const;
    // Moves the time on, if playing, and brings the pose and the camera up to date.
    void advance(double seconds, const PlannerOptions& planner);
    void draw(renderer::Settings settings);

    // With the user's lights in place of the scene's.
    const scene::Pose& pose() const { return pose_; }
    double duration() const;
    // What casts shadows, and the metres across it.
    const scene::Bounds& subject() const { return subject_; }
    float size() const;

    const std::string name;
    const std::shared_ptr<const scene::Scene> source;  // a ray tracer may outlive the document
    renderer::Renderer renderer;

private:
    std::unique_ptr<scene::Poser> poser_;
    scene::Pose pose_;
    std::optional<double> posed_at_;
    scene::Bounds subject_;
    bool cut_ = false;

public:
    Lights lights;
    Camera camera;
    size_t scene_camera = 0;
    bool riding = true;  // the scene's camera
    int animation = 0;
    double time = 0.0;
    float rate = 1.0F;
    bool playing;  // at first, unless that would keep a software device from ever resting
};

}  // namespace gnomon::viewer
