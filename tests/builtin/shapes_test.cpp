#include <gtest/gtest.h>

#include "builtin/builder.h"
#include "scene/pose.h"

namespace gnomon::builtin {
namespace {

// The enclosed volume is right only if the shape is closed and faces outwards.
void expect_solid(const Shape& shape, double volume) {
    double sum = 0.0;
    for (size_t i = 0; i < shape.indices.size(); i += 3) {
        const auto corner = [&](size_t n) { return shape.positions.at(shape.indices[i + n]); };
        const glm::vec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        sum += glm::dot(corner(0), area) / 6.0;
        ASSERT_GT(glm::dot(glm::normalize(area), shape.normals.at(shape.indices[i])), 0.8F);
    }
    EXPECT_NEAR(sum / volume, 1.0, 0.08);
}

TEST(Shapes, AreClosedAndFaceOutwards) {
    expect_solid(box({1.0, 2.0, 3.0}), 6.0);
    expect_solid(sphere(2.0), 32.0 / 3.0 * kPi);
    expect_solid(cylinder(2.0, 3.0), 12.0 * kPi);
    expect_solid(torus(2.0, 0.5), kPi * kPi);
    expect_solid(prism({{0.0, 0.0}, {2.0, 0.0}, {0.0, 1.0}}, 3.0), 3.0);
    expect_solid(rod({1.0, 2.0, 3.0}, {1.0, 5.0, 7.0}, 1.0, 16), 5.0 * kPi);
}

TEST(Shapes, SheetsFaceUp) {
    // A sheet at a height closes a pyramid with the origin.
    Shape raised;
    append(raised, quad(2.0, 3.0), at(0.0, 1.0, 0.0));
    expect_solid(raised, 2.0);
    expect_solid(terrain(3.0, 4, [](double x, double) { return 1.0 + x; }), 3.0);
}

TEST(Shapes, AppendingLeavesUnpaintedPartsWhite) {
    Shape shape = quad(1.0, 1.0);
    append(shape, painted(quad(1.0, 1.0), glm::vec3(0.5F)));
    append(shape, quad(1.0, 1.0));
    ASSERT_EQ(shape.colors.size(), 12U);
    EXPECT_EQ(shape.colors[3].r, 1.0F);
    EXPECT_EQ(shape.colors[4].r, 0.5F);
    EXPECT_EQ(shape.colors[8].r, 1.0F);
}

TEST(Builder, ATrackedLightFollowsItsMotion) {
    Builder builder;
    builder.track(builder.light(spot(1.0F, 10.0, 20.0), {}),
                  [](double time) { return aim(on_circle(time, 3.0, 4.0), {}); });
    const scene::Scene scene = builder.finish();
    EXPECT_EQ(scene.animations.at(0).channels.size(), 2U) << "the scale never changes";

    scene::Poser poser(scene);
    poser.set_time(7.0);
    const scene::PosedLight& light = poser.pose().lights.at(0);
    EXPECT_LT(glm::distance(light.position, on_circle(7.0, 3.0, 4.0)), 1e-5);
    EXPECT_LT(glm::distance(light.direction, -light.position / 5.0), 1e-5);
}

}  // namespace
}  // namespace gnomon::builtin
