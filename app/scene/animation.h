// Node transforms, and the keyframes that drive them.
#pragma once

#include "scene/scene.h"

namespace gnomon::scene {

// Scales, then rotates, then translates.
glm::dmat4 compose(const glm::dvec3& translation, const glm::dquat& rotation,
                   const glm::dvec3& scale);

// Sets the channel's property of `node` to its value at `time`, holding the first and last keys.
void apply(const Channel& channel, double time, Node& node);

// The time of the last key, in seconds.
double duration(const Animation& animation);

}  // namespace gnomon::scene
