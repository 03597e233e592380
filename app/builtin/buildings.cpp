#include "builtin/buildings.h"

#include <array>

#include "builtin/props.h"

namespace gnomon::builtin {
namespace {

constexpr double kStorey = 3.2;
constexpr double kBalconyDepth = 1.1;
constexpr double kReveal = 0.35;  // how far the glass is set back

struct Facade {
    double half_width = 0.0;
    int bays = 0;
    double pier = 0.0;  // half its width
    glm::vec3 color{1.0F};
};

// The piers and balconies of the side that faces +Z.
Shape facade_shape(Random& random, const Facade& facade, int floors) {
    const double z = facade.half_width;
    const double bay = 2.0 * z / facade.bays;
    Shape shape;
    add_block(shape, {z - 0.9, 0.0, z - 0.9}, {z + 0.05, floors * kStorey + 0.9, z + 0.05},
              facade.color);
    add_block(shape, {0.9 - z, floors * kStorey, z - 0.3}, {z - 0.9, floors * kStorey + 0.8, z},
              facade.color);
    for (int i = 1; i < facade.bays; ++i) {
        const double x = i * bay - z;
        add_block(shape, {x - facade.pier, 0.0, z - kReveal},
                  {x + facade.pier, floors * kStorey - 0.1, z + 0.05}, facade.color);
    }
    const double left = (1 + random.below(facade.bays - 2)) * bay - z;
    for (int floor = 1; floor < floors; ++floor) {
        const double y = floor * kStorey;
        add_block(shape, {left, y - 0.15, z}, {left + bay, y, z + kBalconyDepth}, facade.color);
        append(shape, railing(bay, 1.0, bay / 7.0), at(left, y, z + kBalconyDepth - 0.05));
    }
    return shape;
}

}  // namespace

Building building(Random& random, double plot, int floors) {
    constexpr std::array<glm::vec3, 6> kRenders{{{0.66F, 0.58F, 0.46F},
                                                 {0.48F, 0.22F, 0.14F},
                                                 {0.7F, 0.68F, 0.64F},
                                                 {0.62F, 0.44F, 0.22F},
                                                 {0.38F, 0.42F, 0.45F},
                                                 {0.6F, 0.4F, 0.32F}}};
    const Facade facade{.half_width = plot / 2.0 - kBalconyDepth - random.between(0.0, 1.0),
                        .bays = 5 + random.below(3),
                        .pier = random.between(0.2, 0.6),
                        .color = random.pick(kRenders)};
    const double half = facade.half_width;

    Building result{.height = floors * kStorey};
    const double core = 2.0 * (half - kReveal);
    append(result.glass, box({core, result.height - 0.2, core}),
           at(0.0, result.height / 2.0 - 0.1, 0.0));
    for (int floor = 1; floor <= floors; ++floor) {
        const double y = floor * kStorey;
        add_block(result.frame, {-half, y - 0.9, -half}, {half, y, half}, 0.85F * facade.color);
    }
    for (int side = 0; side < 4; ++side) {
        append(result.frame, facade_shape(random, facade, floors), {.rotation = turn(90.0 * side)});
    }
    return result;
}

}  // namespace gnomon::builtin
