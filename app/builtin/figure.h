// A skinned, walking figure, 1.8 m tall, in one primitive.
#pragma once

#include "builtin/builder.h"

namespace gnomon::builtin {

constexpr double kWalkSpeed =
    1.0;  // metres a second; along a path at this speed, feet do not slide

// `path` places the ground under the figure, which faces -Z. `phase`, 0 to 1, offsets its stride.
// The stride ends the clip as it began it.
void add_walker(Builder& builder, const glm::vec3& coat, const Motion& path, double phase = 0.0);

// One lap round the origin in the clip, at walking speed, from `start` degrees as `turn` turns +Z.
Motion lap(double start);

}  // namespace gnomon::builtin
