#include "viewer/camera.h"

#include <gtest/gtest.h>

#include "builtin/shapes.h"

namespace gnomon::viewer {
namespace {

constexpr auto kWalking = Navigation::FirstPerson;
constexpr double kExact = 1e-9;

// Ten units from a block, looking along -Z.
Camera before_block(double unit = 1.0, bool orthographic = false) {
    Camera camera;
    camera.ride({{.orthographic = orthographic, .near = 0.1 * unit},
                 builtin::at(0.0, 0.0, 10.0 * unit).matrix()},
                {glm::dvec3(-unit), glm::dvec3(unit)});
    return camera;
}

glm::dvec3 eye_of(const Camera& camera) {
    return camera.posed().world[3];
}
glm::dvec3 gaze_of(const Camera& camera) {
    return -camera.posed().world[2];
}

void hold(Camera& camera, Steering keys, double seconds) {
    keys.seconds = seconds / 100.0;
    for (int frame = 0; frame < 100; ++frame) camera.steer(keys, kWalking);
}

TEST(Camera, WalksFourUnitsASecondInAnyDirection) {
    for (const glm::dvec3 keys : {glm::dvec3(0, 0, 1), {1, 0, 0}, {-1, 0, -1}, {0, 1, 0}}) {
        Camera camera = before_block();
        hold(camera, {.walk = keys}, 1.0);
        const glm::dvec3 expected =
            glm::dvec3(0, 0, 10) + 4.0 * glm::normalize(keys) * glm::dvec3(1, 1, -1);
        EXPECT_LT(glm::distance(eye_of(camera), expected), kExact);
    }
}

TEST(Camera, ArrowsTurnOnTheSpotAndPitchIsLimited) {
    Camera camera = before_block();
    hold(camera, {.turn = {1, 0}}, 0.5);
    EXPECT_NEAR(std::atan2(gaze_of(camera).x, -gaze_of(camera).z), 0.8, kExact);
    for (const double way : {1.0, -1.0}) {
        hold(camera, {.turn = {0, way}}, 3.0);
        EXPECT_NEAR(std::asin(gaze_of(camera).y), 1.45 * way, kExact);
    }
    EXPECT_EQ(eye_of(camera), glm::dvec3(0, 0, 10));
}

TEST(Camera, ALongFrameCountsAsAFifteenthOfASecond) {
    Camera camera = before_block();
    camera.steer({.seconds = 5.0, .walk = {0, 0, 1}}, kWalking);
    EXPECT_NEAR(eye_of(camera).z, 10.0 - 4.0 / 15.0, kExact);
}

TEST(Camera, PaceSuitsTinyAndHugeScenes) {
    for (const double unit : {1e-3, 1e4}) {
        Camera camera = before_block(unit);
        hold(camera, {.walk = {0, 0, 1}}, 0.25);
        EXPECT_GT(eye_of(camera).z / unit, 4.0);
        EXPECT_LT(eye_of(camera).z / unit, 9.95);
    }
}

TEST(Camera, OrbitsAndZoomsAboutTheSubject) {
    Camera camera = before_block();
    EXPECT_FALSE(camera.steer({.seconds = 1.0}, Navigation::Orbit));
    EXPECT_TRUE(camera.steer({.drag = {0.3, 0.2}}, Navigation::Orbit));
    EXPECT_NEAR(glm::length(eye_of(camera)), 10.0, kExact);
    EXPECT_LT(eye_of(camera).x, 0.0);
    EXPECT_GT(eye_of(camera).y, 0.0);
    camera.steer({.wheel = 3.0}, Navigation::Orbit);
    EXPECT_LT(glm::length(eye_of(camera)), 7.0);
    EXPECT_LT(glm::length(camera.pivot()), kExact);
}

TEST(Camera, WhatIsDraggedOrPannedStaysUnderTheMouse) {
    const glm::dvec2 drag{0.2, -0.1};
    const glm::dvec2 lost(9.0);
    for (const bool orthographic : {false, true}) {
        Camera camera = before_block(1.0, orthographic);
        camera.steer({.drag = {0.3, 0.2}}, Navigation::Orbit);
        const glm::dvec3 point{0.5, 1.0, -2.0};
        const glm::dvec2 moved = camera.project(camera.dragged(point, drag)).value_or(lost);
        EXPECT_LT(glm::distance(moved - camera.project(point).value_or(lost), drag), kExact);
        camera.steer({.pan = drag}, Navigation::Orbit);
        EXPECT_LT(glm::distance(camera.project(glm::dvec3(0.0)).value_or(lost), drag), kExact);
        EXPECT_FALSE(camera.project(eye_of(camera) - gaze_of(camera)));
    }
}

}  // namespace
}  // namespace gnomon::viewer
