// Triangle meshes made by code. Each has normals and texture coordinates, and faces outwards.
#pragma once

#include <functional>

#include "scene/scene.h"

namespace gnomon::builtin {

using Shape = scene::Primitive;

constexpr double kPi = glm::pi<double>();
constexpr double kTau = 2.0 * kPi;
constexpr glm::dvec3 kX{1.0, 0.0, 0.0};
constexpr glm::dvec3 kY{0.0, 1.0, 0.0};
constexpr glm::dvec3 kZ{0.0, 0.0, 1.0};

// Scales, then rotates, then moves.
struct Placement {
    glm::dvec3 position{0.0};
    glm::dquat rotation{1.0, 0.0, 0.0, 0.0};
    glm::dvec3 scale{1.0};

    glm::dmat4 matrix() const;
};

Placement at(double x, double y, double z);
glm::dquat turn(double degrees, const glm::dvec3& axis = kY);
// Points -Z, the way that cameras, lights and figures face, at `target`.
Placement aim(const glm::dvec3& from, const glm::dvec3& target);
// The point at `angle` radians round a level circle, anticlockwise from +Z as seen from above.
glm::dvec3 on_circle(double angle, double radius = 1.0, double height = 0.0);

// These are centred on the origin, with Y as their axis. The quad faces +Y.
Shape quad(double width, double depth);
Shape box(const glm::dvec3& size);
Shape sphere(double radius, int segments = 24);
Shape cylinder(double radius, double height, int segments = 16);
Shape torus(double radius, double tube_radius, int segments = 32);

// Spins (radius, y) points, listed from the bottom up, about Y. A repeated point makes a crease.
Shape lathe(const std::vector<glm::dvec2>& profile, int segments = 16);
// A convex, anticlockwise outline in XY, given a thickness along Z.
Shape prism(const std::vector<glm::dvec2>& outline, double thickness);
// A capped cylinder between two points.
Shape rod(const glm::dvec3& from, const glm::dvec3& to, double radius, int segments = 6);
// A smooth square of land, centred on the origin, whose y is height(x, z).
Shape terrain(double size, int cells, const std::function<double(double, double)>& height);

// Gives every vertex a linear colour, which multiplies the material's.
Shape painted(Shape shape, const glm::vec3& color);
// Adds a placed copy of `part`. A placement that mirrors would turn it inside out.
void append(Shape& whole, const Shape& part, const Placement& placement = {});

}  // namespace gnomon::builtin
