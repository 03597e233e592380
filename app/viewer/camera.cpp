#include "viewer/camera.h"

#include <algorithm>

namespace gnomon::viewer {
namespace {

constexpr double kWalkSpeed = 4.0;           // metres a second
constexpr double kTurnSpeed = 1.6;           // radians a second
constexpr double kSteepest = 1.45;           // radians
constexpr double kLongestStep = 1.0 / 15.0;  // seconds, so that a hitch is not a leap
constexpr double kHurry = 4.0;
constexpr double kOrbitPerHeight = 3.0;  // radians
constexpr double kLookPerHeight = 1.6;
constexpr double kZoomPerNotch = 0.85;

}  // namespace

void Camera::ride(const scene::PosedCamera& camera, const scene::Bounds& subject) {
    posed_ = camera;
    if (subject.empty()) return;
    const double size = glm::distance(subject.min, subject.max);
    focus_ = std::max(glm::dot(0.5 * (subject.min + subject.max) - eye(), ahead()), 0.15 * size);
    const double height = eye().y - subject.min.y;
    if (height > 0.0 && ahead().y < 0.0) focus_ = std::min(focus_, height / -ahead().y);
    focus_ = std::max({focus_, 2.0 * camera.camera.near, 1e-6});
    // A walking pace would cross a chessboard in a blink, and a valley in an hour.
    speed = kWalkSpeed * focus_ / std::clamp(focus_, 2.0, 100.0);
}

bool Camera::steer(const Steering& steering, Navigation navigation) {
    const bool orbit = navigation == Navigation::Orbit;
    const double seconds = std::min(steering.seconds, kLongestStep);
    const glm::dvec2 angles =
        steering.turn * (kTurnSpeed * seconds) +
        steering.drag * glm::dvec2(1.0, -1.0) * (orbit ? kOrbitPerHeight : kLookPerHeight);
    const bool turns = angles != glm::dvec2(0.0);
    const bool walks = steering.walk != glm::dvec3(0.0);
    if (!turns && !walks && steering.pan == glm::dvec2(0.0) && steering.wheel == 0.0) return false;

    if (turns) turn(angles, navigation);
    glm::dvec3 step = dragged(pivot(), -steering.pan) - pivot();
    if (walks) {
        const glm::dvec3 walk =
            glm::normalize(steering.walk) * (speed * seconds * (steering.hurry ? kHurry : 1.0));
        step +=
            glm::dvec3(posed_.world[0]) * walk.x + glm::dvec3(0.0, walk.y, 0.0) + ahead() * walk.z;
    }
    posed_.world[3] += glm::dvec4(step, 0.0);
    if (orbit || posed_.camera.orthographic) {
        zoom(std::pow(kZoomPerNotch, steering.wheel));
    } else {
        speed = std::clamp(speed / std::pow(kZoomPerNotch, steering.wheel), 1e-6, 1e6);
    }
    // The scene's planes suited its own viewpoint, not this one.
    if (!posed_.camera.orthographic)
        posed_.camera.near = std::min(posed_.camera.near, focus_ / 50.0);
    posed_.camera.far = scene::kUnlimited;
    return true;
}

void Camera::turn(glm::dvec2 angles, Navigation navigation) {
    // The heading is read from the right-hand axis, which has one even when the gaze is vertical.
    const glm::dvec3 right = posed_.world[0];
    const bool level = std::abs(ahead().y) < 0.99;
    const double yaw =
        (level ? std::atan2(-ahead().x, -ahead().z) : std::atan2(-right.z, right.x)) - angles.x;
    const double pitch =
        std::clamp(std::asin(std::clamp(ahead().y, -1.0, 1.0)) + angles.y, -kSteepest, kSteepest);
    const glm::dvec3 old_eye = eye();
    const glm::dvec3 old_pivot = pivot();
    posed_.world = glm::mat4_cast(glm::dquat(glm::dvec3(pitch, yaw, 0.0)));
    posed_.world[3] = {navigation == Navigation::Orbit ? old_pivot - ahead() * focus_ : old_eye,
                       1.0};
}

void Camera::zoom(double factor) {
    double& extent = posed_.camera.orthographic ? posed_.camera.ymag : focus_;
    const double before = extent;
    if (std::abs(before * factor) < 1e-6 || std::abs(before * factor) > 1e9) return;
    extent *= factor;
    if (!posed_.camera.orthographic)
        posed_.world[3] += glm::dvec4(ahead() * (before - extent), 0.0);
}

glm::dvec3 Camera::pivot() const {
    return eye() + ahead() * focus_;
}

double Camera::height_at(const glm::dvec3& point) const {
    if (posed_.camera.orthographic) return 2.0 * posed_.camera.ymag;
    return 2.0 * std::tan(0.5 * posed_.camera.yfov) * glm::dot(point - eye(), ahead());
}

std::optional<glm::dvec2> Camera::project(const glm::dvec3& point) const {
    const glm::dvec3 local = (point - eye()) * glm::dmat3(posed_.world);
    if (local.z >= 0.0) return std::nullopt;
    return glm::dvec2(local.x, -local.y) / height_at(point);
}

glm::dvec3 Camera::dragged(const glm::dvec3& point, glm::dvec2 drag) const {
    return point + glm::dmat3(posed_.world) * glm::dvec3(drag.x, -drag.y, 0.0) * height_at(point);
}

}  // namespace gnomon::viewer
