#include "builtin/court.h"

#include <cmath>

#include "builtin/props.h"

namespace gnomon::builtin {
namespace {

constexpr glm::vec3 kLimestone{0.74F, 0.68F, 0.57F};
constexpr glm::vec3 kOchre{0.72F, 0.47F, 0.25F};
constexpr glm::vec3 kRoofTile{0.48F, 0.17F, 0.08F};
constexpr glm::vec3 kOak{0.27F, 0.15F, 0.07F};

Shape column(double height, double radius) {
    const double r = radius;
    Shape shape = painted(lathe({{1.3 * r, 0.12},
                                 {1.38 * r, 0.17},
                                 {1.3 * r, 0.22},
                                 {1.05 * r, 0.25},
                                 {r, 0.32},
                                 {r, 0.35 * height},
                                 {0.82 * r, height - 0.36},
                                 {0.98 * r, height - 0.33},
                                 {0.84 * r, height - 0.29},
                                 {0.9 * r, height - 0.22},
                                 {1.35 * r, height - 0.1}},
                                24),
                          kLimestone);
    const double half = 1.45 * r;
    add_block(shape, {-half, 0.0, -half}, {half, 0.12, half}, kLimestone);
    add_block(shape, {-half, height - 0.1, -half}, {half, height, half}, kLimestone);
    return shape;
}

// A wall, centred on x = 0 and z = 0, over a half-round opening that springs from y = 0.
Shape arch(double width, double radius, double height, double thickness) {
    constexpr int kStones = 15;
    const auto rim = [](int joint, double distance) {
        const double angle = kPi * joint / kStones;
        return distance * glm::dvec2(-std::cos(angle), std::sin(angle));
    };
    const double outer = radius + 0.18;
    Shape shape;
    for (int i = 0; i < kStones; ++i) {
        const glm::dvec2 a = rim(i, outer);
        const glm::dvec2 b = rim(i + 1, outer);
        const float weathering = i % 2 == 0 ? 1.0F : 0.9F;
        append(shape, painted(prism({rim(i, radius), rim(i + 1, radius), b, a}, thickness + 0.06),
                              weathering * kLimestone));
        append(shape, painted(prism({a, b, {b.x, height}, {a.x, height}}, thickness), kOchre));
    }
    const double z = thickness / 2.0;
    add_block(shape, {-width / 2.0, 0.0, -z}, {-outer, height, z}, kOchre);
    add_block(shape, {outer, 0.0, -z}, {width / 2.0, height, z}, kOchre);
    return shape;
}

// Rows of round tiles on boards, rising from the eave at z = 0 to `ridge`, as (0, y, z).
Shape tiled_roof(double length, const glm::dvec3& ridge) {
    Shape shape;
    append(shape, painted(box({length, 0.08, glm::length(ridge)}), 0.7F * kRoofTile),
           {ridge / 2.0 + kX * length / 2.0, aim({}, ridge).rotation});
    const int rows = static_cast<int>(length / 0.26);
    for (int row = 0; row <= rows; ++row) {
        const glm::dvec3 eave{length * row / rows, 0.05, 0.06};
        const float firing = 0.85F + 0.06F * static_cast<float>(row * row % 7);
        append(shape, painted(rod(eave, eave + ridge, 0.08, 8), firing * kRoofTile));
    }
    return shape;
}

// The triangular blade, pierced by rings, that stands on the dial's noon line.
Shape gnomon_blade(const glm::dvec3& foot, double latitude) {
    constexpr double kBase = 1.7;
    const double rise = kBase * std::tan(latitude);
    const glm::dvec3 heel = foot - kBase * kZ;
    const glm::dvec3 tip = heel + rise * kY;
    const glm::dvec3 finial = glm::mix(foot, tip, 1.2);
    Shape shape = rod(foot, finial, 0.05, 16);
    append(shape, sphere(0.1), {finial});
    append(shape, rod(heel, tip, 0.04, 16));
    append(shape, rod(foot, heel, 0.04, 16));

    // The triangle's inscribed circle, then ever smaller ones towards its foot.
    const double sine = std::sin(latitude / 2.0);
    double radius = (kBase + rise - glm::distance(foot, tip)) / 2.0;
    for (int ring = 0; ring < 3; ++ring) {
        append(shape, torus(radius - 0.05, 0.04, 48),
               {foot + radius * (kY - kZ / std::tan(latitude / 2.0)), turn(90.0, kZ)});
        radius *= (1.0 - sine) / (1.0 + sine);
    }
    return shape;
}

}  // namespace

Sundial sundial() {
    constexpr double kFace = 0.48;
    constexpr double kRadius = 1.95;
    constexpr double kLatitude = glm::radians(42.0);
    const glm::dvec3 foot{0.0, kFace, 1.05};

    Sundial dial;
    for (int step = 0; step < 3; ++step) {
        append(dial.stone,
               painted(cylinder(2.6 - 0.3 * step, kFace / 3.0, 96),
                       (0.85F + 0.12F * step) * kLimestone),
               at(0.0, kFace * (step + 0.5) / 3.0, 0.0));
    }
    dial.brass = gnomon_blade(foot, kLatitude);
    const double inner = kRadius - 0.4;
    for (const double radius : {inner, kRadius - 0.06}) {
        append(dial.brass, torus(radius, 0.018, 96), at(0.0, kFace, 0.0));
    }
    for (int quarter = -28; quarter <= 28; ++quarter) {
        const double hour_angle = kTau * quarter / 96.0;
        const glm::dvec3 line = glm::normalize(
            glm::dvec3(std::sin(kLatitude) * std::sin(hour_angle), 0.0, -std::cos(hour_angle)));
        const auto at_radius = [&](double radius) {
            const double along = foot.z * line.z;
            return foot +
                   line * (std::sqrt(along * along + radius * radius - foot.z * foot.z) - along);
        };
        const bool hour = quarter % 4 == 0;
        append(dial.brass,
               rod(hour ? foot + 0.3 * line : at_radius(inner), at_radius(inner + 0.12), 0.009));
        if (hour) append(dial.brass, sphere(0.045, 12), {at_radius(inner + 0.22) + 0.03 * kY});
    }
    return dial;
}

Shape arcade(int bays) {
    constexpr double kSpring = 2.9;
    constexpr double kEave = 4.6;
    const double length = bays * kArcadeBay;
    Shape shape;
    for (int step = 0; step < 3; ++step) {
        const double margin = 1.2 - 0.36 * step;
        add_block(shape, {-margin, kArcadeFloor * step / 3.0, -kArcadeDepth},
                  {length + margin, kArcadeFloor * (step + 1) / 3.0, margin}, 0.9F * kLimestone);
    }
    const Shape pier = column(kSpring - kArcadeFloor, 0.19);
    const Shape span = arch(kArcadeBay, 1.08, kEave - kSpring, 0.44);
    for (int bay = 0; bay <= bays; ++bay)
        append(shape, pier, at(bay * kArcadeBay, kArcadeFloor, 0.0));
    for (int bay = 0; bay < bays; ++bay)
        append(shape, span, at((bay + 0.5) * kArcadeBay, kSpring, 0.0));
    for (const double x : {0.0, length}) {
        append(shape, arch(kArcadeDepth + 0.3, 1.35, kEave - kSpring, 0.44),
               {{x, kSpring, 0.1 - kArcadeDepth / 2.0}, turn(90.0)});
    }
    add_block(shape, {-0.25, 0.0, -kArcadeDepth - 0.3}, {length + 0.25, kEave + 1.2, -kArcadeDepth},
              kOchre);
    add_block(shape, {-0.32, kEave, -kArcadeDepth}, {length + 0.32, kEave + 0.12, 0.32},
              kLimestone);
    for (int rafter = 0; rafter <= 5 * bays; ++rafter) {
        const double x = rafter * kArcadeBay / 5.0;
        add_block(shape, {x - 0.05, kEave - 0.14, 0.2}, {x + 0.05, kEave, 0.62}, kOak);
    }
    append(shape, tiled_roof(length + 1.0, {0.0, 1.25, -kArcadeDepth - 1.1}),
           at(-0.5, kEave + 0.05, 0.7));
    return shape;
}

Shape pergola(int bays) {
    constexpr double kHalfWidth = 1.5;
    constexpr double kPost = kPergolaHeight - 0.3;
    const double length = bays * kPergolaBay;
    const Shape post = column(kPost, 0.14);
    Shape shape;
    for (const double z : {-kHalfWidth, kHalfWidth}) {
        for (int bay = 0; bay <= bays; ++bay) append(shape, post, at(bay * kPergolaBay, 0.0, z));
        add_block(shape, {-0.6, kPost, z - 0.06}, {length + 0.6, kPost + 0.18, z + 0.06}, kOak);
    }
    for (int slat = -1; slat <= 8 * bays + 1; ++slat) {
        const double x = slat * kPergolaBay / 8.0;
        add_block(shape, {x - 0.03, kPost + 0.18, -kHalfWidth - 0.55},
                  {x + 0.03, kPergolaHeight, kHalfWidth + 0.55}, kOak);
    }
    return shape;
}

Shape balustrade(double length) {
    constexpr int kPanel = 9;  // balusters and the pier after them
    const Shape baluster = painted(lathe({{0.07, 0.12},
                                          {0.04, 0.18},
                                          {0.075, 0.28},
                                          {0.08, 0.37},
                                          {0.04, 0.6},
                                          {0.035, 0.74},
                                          {0.07, 0.84}},
                                         10),
                                   kLimestone);
    Shape shape;
    add_block(shape, {0.0, 0.0, -0.13}, {length, 0.12, 0.13}, kLimestone);
    add_block(shape, {0.0, 0.84, -0.14}, {length, 0.95, 0.14}, kLimestone);
    const int places = kPanel * static_cast<int>(std::lround(length / 2.6));
    for (int i = 0; i <= places; ++i) {
        const double x = length * i / places;
        if (i % kPanel != 0) {
            append(shape, baluster, at(x, 0.0, 0.0));
            continue;
        }
        add_block(shape, {x - 0.17, 0.0, -0.17}, {x + 0.17, 1.05, 0.17}, kLimestone);
        append(shape, painted(sphere(0.13, 16), kLimestone), at(x, 1.17, 0.0));
    }
    return shape;
}

Shape bell_tower() {
    constexpr double kHalf = 1.5;
    constexpr double kBelfry = 8.0;
    constexpr double kTop = kBelfry + 2.9;
    Shape shape;
    add_block(shape, {-kHalf, -6.0, -kHalf}, {kHalf, kBelfry, kHalf}, kOchre);
    for (const double y : {kBelfry, kTop}) {
        add_block(shape, {-kHalf - 0.15, y, -kHalf - 0.15}, {kHalf + 0.15, y + 0.16, kHalf + 0.15},
                  kLimestone);
    }
    Shape side;
    append(side, arch(2.0 * kHalf - 0.8, 0.8, 1.4, 0.36), at(0.0, kTop - 1.4, kHalf - 0.22));
    add_block(side, {kHalf - 0.68, kBelfry, kHalf - 0.68}, {kHalf, kTop, kHalf}, kOchre);
    append(
        side,
        painted(
            prism({{-kHalf - 0.4, 0.0}, {kHalf + 0.4, 0.0}, {0.0, (kHalf + 0.4) / std::cos(0.6)}},
                  0.06),
            kRoofTile),
        {{0.0, kTop + 0.16, kHalf + 0.4}, glm::angleAxis(0.6 - kPi / 2.0, kX)});
    for (int i = 0; i < 4; ++i) append(shape, side, {.rotation = turn(90.0 * i)});
    append(shape,
           painted(lathe({{0.0, 0.1},
                          {0.45, 0.0},
                          {0.45, 0.0},
                          {0.3, 0.25},
                          {0.22, 0.7},
                          {0.04, 0.82},
                          {0.04, 2.0}}),
                   kOak),
           at(0.0, kTop - 2.0, 0.0));
    return shape;
}

Shape lantern(double chain) {
    constexpr int kBars = 8;
    Shape shape = lathe({{0.0, 0.24}, {0.2, 0.22}, {0.2, 0.22}, {0.0, 0.4}});
    append(shape, torus(0.11, 0.01, 16), at(0.0, -0.2, 0.0));
    append(shape, rod(0.38 * kY, (0.38 + chain) * kY, 0.01));
    for (int bar = 0; bar < kBars; ++bar) {
        const double angle = kTau * bar / kBars;
        append(shape, rod(on_circle(angle, 0.11, -0.2), on_circle(angle, 0.17, 0.23), 0.008));
    }
    return shape;
}

}  // namespace gnomon::builtin
