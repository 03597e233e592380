// Furniture for streets and rooms. Each piece is painted, stands on the origin and faces -Z.
#pragma once

#include "builtin/shapes.h"

namespace gnomon::builtin {

// Adds a box between two opposite corners.
void add_block(Shape& whole, const glm::dvec3& low, const glm::dvec3& high,
               const glm::vec3& color = glm::vec3(1.0F));

// Runs along X from zero.
Shape railing(double length, double height, double bar_spacing);
Shape bench();
Shape chair(const glm::vec3& color);
Shape table();  // 0.75 m high
Shape urn(double height, const glm::vec3& color);
Shape crate(double size);
Shape shelves();
Shape street_lamp();
Shape bollard();
Shape water_tank();
Shape aerial();
Shape car(double length, double height, const glm::vec3& color);

}  // namespace gnomon::builtin
