// The user's camera. It rides one of the scene's until it is steered. +Y is up.
#pragma once

#include "scene/pose.h"

namespace gnomon::viewer {

enum class Navigation { Orbit, FirstPerson };

// What the user asks of one frame.
struct Steering {
    double seconds = 0.0;
    glm::dvec3 walk{};  // keys: right, up and ahead, each from -1 to 1
    glm::dvec2 turn{};  // keys: to the right and upwards, each from -1 to 1
    bool hurry = false;
    glm::dvec2 drag{};  // picture heights, rightwards and down
    glm::dvec2 pan{};
    double wheel = 0.0;  // notches, forwards
};

class Camera {
public:
    // Orbits will be about the point of its gaze that is nearest `subject`'s centre or floor.
    void ride(const scene::PosedCamera& camera, const scene::Bounds& subject);
    // False if nothing was asked.
    bool steer(const Steering& steering, Navigation navigation);

    const scene::PosedCamera& posed() const { return posed_; }
    glm::dvec3 pivot() const;
    // The picture's height in metres, at the depth of `point`.
    double height_at(const glm::dvec3& point) const;
    // In picture heights from its centre, rightwards and down. Nothing if behind the camera.
    std::optional<glm::dvec2> project(const glm::dvec3& point) const;
    // `point`, moved across the picture by so many heights.
    glm::dvec3 dragged(const glm::dvec3& point, glm::dvec2 drag) const;

    double speed = 4.0;  // metres a second

private:
    glm::dvec3 eye() const { return posed_.world[3]; }
    glm::dvec3 ahead() const { return -posed_.world[2]; }
    void turn(glm::dvec2 angles, Navigation navigation);
    void zoom(double factor);

    scene::PosedCamera posed_;
    double focus_ = 1.0;  // metres to the pivot
};

}  // namespace gnomon::viewer
