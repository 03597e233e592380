#include "builtin/props.h"

#include <cmath>

namespace gnomon::builtin {
namespace {

constexpr glm::vec3 kIron{0.04F, 0.045F, 0.05F};
constexpr glm::vec3 kTimber{0.42F, 0.24F, 0.11F};

void add_bar(Shape& whole, const glm::dvec3& from, const glm::dvec3& to, double radius) {
    append(whole, painted(rod(from, to, radius), kIron));
}

// Four uprights, at (+-x, +-z).
void add_legs(Shape& whole, const glm::dvec3& reach, double thickness, const glm::vec3& color) {
    for (const double x : {-reach.x, reach.x}) {
        for (const double z : {-reach.z, reach.z}) {
            append(whole, painted(box({thickness, reach.y, thickness}), color),
                   at(x, reach.y / 2.0, z));
        }
    }
}

// A slatted seat with a back.
Shape seat(double width, const glm::vec3& color) {
    const double x = width / 2.0;
    Shape shape;
    add_legs(shape, {x - 0.04, 0.43, 0.19}, 0.035, kIron);
    for (const double end : {0.04 - x, x - 0.04}) {
        add_block(shape, {end - 0.015, 0.39, -0.2}, {end + 0.015, 0.43, 0.2}, kIron);
        add_block(shape, {end - 0.015, 0.43, 0.18}, {end + 0.015, 0.9, 0.21}, kIron);
    }
    for (int slat = 0; slat < 4; ++slat) {
        const double z = -0.23 + 0.105 * slat;
        add_block(shape, {-x, 0.43, z}, {x, 0.455, z + 0.08}, color);
    }
    for (int slat = 0; slat < 3; ++slat) {
        const double y = 0.57 + 0.125 * slat;
        add_block(shape, {-x, y, 0.16}, {x, y + 0.075, 0.18}, color);
    }
    return shape;
}

}  // namespace

void add_block(Shape& whole, const glm::dvec3& low, const glm::dvec3& high,
               const glm::vec3& color) {
    append(whole, painted(box(high - low), color), {(low + high) / 2.0});
}

Shape railing(double length, double height, double bar_spacing) {
    Shape shape;
    add_block(shape, {0.0, height - 0.04, -0.025}, {length, height, 0.025}, kIron);
    add_block(shape, {0.0, 0.1, -0.015}, {length, 0.13, 0.015}, kIron);
    const int gaps = static_cast<int>(std::lround(length / bar_spacing));
    for (int bar = 0; bar <= gaps; ++bar) {
        const double x = length * bar / gaps;
        add_block(shape, {x - 0.01, 0.0, -0.01}, {x + 0.01, height - 0.02, 0.01}, kIron);
    }
    return shape;
}

Shape bench() {
    return seat(1.8, kTimber);
}

Shape chair(const glm::vec3& color) {
    return seat(0.45, color);
}

Shape table() {
    Shape shape = painted(lathe({{0.28, 0.0}, {0.04, 0.06}, {0.03, 0.6}, {0.12, 0.72}}, 12), kIron);
    append(shape, painted(cylinder(0.5, 0.03, 24), kTimber), at(0.0, 0.735, 0.0));
    return shape;
}

Shape urn(double height, const glm::vec3& color) {
    const Shape unit = lathe({{0.26, 0.0},
                              {0.26, 0.06},
                              {0.26, 0.06},
                              {0.2, 0.1},
                              {0.36, 0.3},
                              {0.46, 0.55},
                              {0.44, 0.75},
                              {0.36, 0.88},
                              {0.43, 0.95},
                              {0.43, 1.0},
                              {0.43, 1.0},
                              {0.34, 1.0},
                              {0.34, 1.0},
                              {0.3, 0.9},
                              {0.0, 0.9}},
                             20);
    Shape shape;
    append(shape, painted(unit, color), {.scale = glm::dvec3(height)});
    return shape;
}

Shape crate(double size) {
    Shape side;
    for (int board = 0; board < 4; ++board) {
        add_block(side, {-0.48, 0.26 * board, 0.48}, {0.48, 0.26 * board + 0.18, 0.5}, kTimber);
    }
    add_block(side, {0.41, 0.0, 0.41}, {0.48, 1.0, 0.48}, 0.7F * kTimber);
    Shape shape;
    for (int i = 0; i < 4; ++i)
        append(shape, side, {.rotation = turn(90.0 * i), .scale = glm::dvec3(size)});
    return shape;
}

Shape shelves() {
    Shape shape;
    add_legs(shape, {0.78, 1.9, 0.18}, 0.03, kIron);
    for (int level = 0; level < 5; ++level) {
        const double y = 0.15 + 0.42 * level;
        add_block(shape, {-0.8, y, -0.2}, {0.8, y + 0.025, 0.2}, kTimber);
        for (int book = 0; level < 4 && book < 4; ++book) {
            const double x = -0.72 + 0.33 * book + 0.09 * ((level + book) % 3);
            add_block(shape, {x, y + 0.025, -0.12}, {x + 0.14, y + 0.3, 0.12},
                      {0.15 * (book + 1), 0.12 * (level + 1), 0.25});
        }
    }
    return shape;
}

Shape street_lamp() {
    Shape shape = lathe({{0.16, 0.0}, {0.15, 0.8}, {0.08, 1.0}, {0.05, 6.5}, {0.0, 6.6}}, 10);
    append(shape, sphere(1.0, 10), {.position = {0.0, 6.95, -2.0}, .scale = {0.2, 0.1, 0.45}});
    shape = painted(shape, kIron);
    add_bar(shape, {0.0, 6.3, 0.0}, {0.0, 7.0, -1.7}, 0.035);
    add_bar(shape, {0.0, 5.6, 0.0}, {0.0, 6.7, -1.0}, 0.015);
    return shape;
}

Shape bollard() {
    return painted(
        lathe({{0.13, 0.0}, {0.09, 0.15}, {0.08, 0.75}, {0.12, 0.8}, {0.09, 0.92}, {0.0, 0.97}},
              10),
        kIron);
}

Shape water_tank() {
    Shape shape = painted(
        lathe(
            {{0.0, 2.0}, {1.5, 2.0}, {1.5, 2.0}, {1.5, 4.6}, {1.65, 4.6}, {1.65, 4.6}, {0.0, 5.5}}),
        kTimber);
    add_legs(shape, {1.0, 2.0, 1.0}, 0.14, kIron);
    return shape;
}

Shape aerial() {
    Shape shape;
    add_bar(shape, {0.0, 0.0, 0.0}, {0.0, 6.0, 0.0}, 0.05);
    for (int arm = 0; arm < 5; ++arm) {
        const double y = 3.8 + 0.45 * arm;
        const double x = 1.3 - 0.2 * arm;
        add_bar(shape, {-x, y, 0.0}, {x, y, 0.0}, 0.02);
    }
    return shape;
}

Shape car(double length, double height, const glm::vec3& color) {
    // Drawn from the side, with the nose at +X, then turned to face -Z.
    const double x = length / 2.0;
    Shape side = painted(prism({{-x, 0.25},
                                {x, 0.25},
                                {x, 0.65},
                                {x - 0.3, 0.82},
                                {0.4 * x, 0.92},
                                {0.1 - x, 0.92},
                                {-x, 0.7}},
                               1.76),
                         color);
    append(side,
           painted(prism({{-0.8 * x, 0.92}, {0.4 * x, 0.92}, {0.1 * x, height}, {-0.6 * x, height}},
                         1.56),
                   kIron));
    add_block(side, {-0.61 * x, height, -0.79}, {0.11 * x, height + 0.04, 0.79}, color);
    const Shape wheel = painted(cylinder(0.33, 0.22), kIron);
    for (const double axle : {-0.6 * x, 0.62 * x}) {
        for (const double z : {-0.8, 0.8}) append(side, wheel, {{axle, 0.33, z}, turn(90.0, kX)});
    }
    Shape shape;
    append(shape, side, {.rotation = turn(90.0)});
    return shape;
}

}  // namespace gnomon::builtin
