// Rectangles, discs and tubes, against closed forms for their solid angles.
#include <numeric>

#include "reference/sets.h"

namespace gnomon::reference {
namespace {

using scene::LightShape;

// Of [x0, x1] x [z0, z1] at a height h over the origin.
double rectangle_angle(double x0, double x1, double z0, double z1, double h) {
    const auto corner = [&](double x, double z) {
        return std::atan(x * z / (h * std::hypot(x, z, h)));
    };
    return corner(x1, z1) - corner(x0, z1) - corner(x1, z0) + corner(x0, z0);
}

// The light's width lies along X, and it faces down.
Placement overhead(double height) {
    return {height * kY, turn(-90.0, kX)};
}

scene::Light shaped(LightShape shape, double width, double height, bool two_sided = false) {
    return {.type = scene::LightType::Point,
            .shape = shape,
            .width = width,
            .height = height,
            .two_sided = two_sided};
}

// The mean visibility of a speck of floor at the origin, or -1 if it is not judged.
double origin_sees(const scene::Light& light, const Placement& place, const Shape& caster,
                   const Placement& caster_place) {
    Builder builder = plan_view(1e-4);
    builder.add(caster, kGrey, caster_place);
    builder.light(light, place);
    const Truth truth = trace_scene(builder.finish(), 6, 6);
    if (truth.judged[0] == 0) return -1.0;
    return std::accumulate(truth.visibility.begin(), truth.visibility.end(), 0.0) / 36.0;
}

// Under a roof 1 m up that covers all of x below `edge`.
double past_roof(const scene::Light& light, const Placement& place, double edge) {
    return origin_sees(light, place, quad(40.0, 40.0), at(edge - 20.0, 1.0, 0.0));
}

TEST(Shapes, ARectangleCountsByItsSolidAngle) {
    const double whole = rectangle_angle(-2.0, 2.0, -0.5, 0.5, 2.0);
    for (const double edge : {-0.8, -0.3, 0.0, 0.5}) {
        EXPECT_NEAR(past_roof(shaped(LightShape::Rectangle, 4.0, 1.0), overhead(2.0), edge),
                    rectangle_angle(2.0 * edge, 2.0, -0.5, 0.5, 2.0) / whole, 0.002)
            << edge;
    }
}

TEST(Shapes, AStripBlursAlongOneAxisOnly) {
    EXPECT_NEAR(past_roof(shaped(LightShape::Rectangle, 2.0, 0.1), overhead(2.0), -0.05), 0.556,
                0.002);
    EXPECT_EQ(past_roof(shaped(LightShape::Rectangle, 0.1, 2.0), overhead(2.0), -0.05), 1.0);
}

// A ball hides a cone of 30 degrees from a disc that fills one of 45.
TEST(Shapes, ADiscCountsByItsSolidAngle) {
    const auto cap = [](double degrees) { return 1.0 - std::cos(glm::radians(degrees)); };
    EXPECT_NEAR(origin_sees(shaped(LightShape::Disc, 8.0, 8.0), overhead(4.0), sphere(1.0, 128),
                            at(0, 2, 0)),
                1.0 - cap(30.0) / cap(45.0), 0.003);
}

// A thin tube's solid angle, up to an angle a from its nearest point, goes as sin a.
TEST(Shapes, ATubeCountsByItsSolidAngle) {
    const double end = std::sin(std::atan(3.0 / 2.0));
    for (const double edge : {-1.0, 0.0, 0.4}) {
        EXPECT_NEAR(past_roof(shaped(LightShape::Tube, 6.0, 0.01), overhead(2.0), edge),
                    (end - std::sin(std::atan(edge))) / (2.0 * end), 0.003)
            << edge;
    }
}

// Across an endless tube, every angle up to asin(radius / distance) counts alike.
TEST(Shapes, ATubeHasAThickness) {
    const Placement along_z{3.0 * kY, turn(90.0) * turn(-90.0, kX)};
    const double widest = std::asin(1.0 / 3.0);
    EXPECT_NEAR(past_roof(shaped(LightShape::Tube, 30.0, 2.0), along_z, std::tan(widest / 2.0)),
                0.25, 0.006);
}

TEST(Shapes, ATubeSeenEndOnIsADisc) {
    const Placement upright{3.0 * kY, turn(90.0, kZ)};
    EXPECT_NEAR(past_roof(shaped(LightShape::Tube, 2.0, 1.0), upright, 0.1),
                past_roof(shaped(LightShape::Disc, 1.0, 1.0), overhead(2.0), 0.1), 0.003);
}

// A panel 2 m away stands from 1 m under the floor to 3 m over it. The roof hides all above 1 m.
TEST(Shapes, WhatIsBelowTheHorizonIsLeftOut) {
    const scene::Light panel = shaped(LightShape::Rectangle, 2.0, 4.0);
    EXPECT_NEAR(
        past_roof(panel, at(0.0, 1.0, 2.0), 20.0),
        rectangle_angle(-1.0, 1.0, 0.0, 1.0, 2.0) / rectangle_angle(-1.0, 1.0, 0.0, 3.0, 2.0),
        0.003);
    EXPECT_EQ(past_roof(panel, at(0.0, 1.0, 2.0), -10.0), 1.0);
}

TEST(Shapes, OnlyATwoSidedPanelShinesBackwards) {
    const Placement facing_up{2.0 * kY, turn(90.0, kX)};
    EXPECT_EQ(past_roof(shaped(LightShape::Disc, 1.0, 1.0), facing_up, 0.0), -1.0);
    EXPECT_NEAR(past_roof(shaped(LightShape::Disc, 1.0, 1.0, true), facing_up, 0.0), 0.5, 0.003);
}

}  // namespace
}  // namespace gnomon::reference
