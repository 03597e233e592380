// Seeded random numbers. The standard distributions differ between libraries; its engines do not.
#pragma once

#include <random>

#include "builtin/shapes.h"

namespace gnomon::builtin {

// Draw at most once in an expression, or within braces: arguments are evaluated in no fixed order.
class Random {
public:
    explicit Random(uint32_t seed) : engine_(seed) {}

    double between(double low, double high) { return low + (high - low) * (engine_() / 0x1p32); }
    int below(size_t count) { return static_cast<int>(engine_() % count); }

    template <typename List>
    auto pick(const List& list) {
        return list[below(std::size(list))];
    }

    glm::dvec3 direction() {
        const double y = between(-1.0, 1.0);
        return on_circle(between(0.0, kTau), std::sqrt(1.0 - y * y), y);
    }

    glm::dquat heading() { return turn(between(0.0, 360.0)); }

private:
    std::mt19937 engine_;
};

}  // namespace gnomon::builtin
