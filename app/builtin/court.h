// The architecture of the demo's court. Each piece stands on y = 0, and those with a length run
// along X from zero and face +Z.
#pragma once

#include "builtin/shapes.h"

namespace gnomon::builtin {

struct Sundial {
    Shape stone;  // painted
    Shape brass;
};
// A horizontal dial on round steps, 2.6 m in radius, whose gnomon points north along -Z.
Sundial sundial();

constexpr double kArcadeBay = 2.6;
constexpr double kArcadeDepth = 3.2;
constexpr double kArcadeFloor = 0.45;
// A painted, roofed walk up three steps, with its columns on z = 0.
Shape arcade(int bays);

constexpr double kPergolaBay = 2.8;
constexpr double kPergolaHeight = 3.0;
// Painted; its two rows of columns stand either side of z = 0.
Shape pergola(int bays);

Shape balustrade(double length);
Shape bell_tower();  // painted

// An open iron cage round a flame at the origin, with a chain above it.
Shape lantern(double chain);

}  // namespace gnomon::builtin
