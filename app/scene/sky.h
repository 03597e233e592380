// Sky domes: unlit meshes that stand for the sky, and so must not keep its light out.
#pragma once

#include "scene/pose.h"

namespace gnomon::scene {

// Sets Instance::sky and clears Instance::casts_shadow on each unlit mesh that encloses the scene:
// it holds nine in ten of the lit things, and closes overhead. A ground may run on beyond it,
// unless the scene has cameras and none is inside. Other unlit meshes are left to cast.
void mark_skies(const Scene& scene, Pose& pose);

}  // namespace gnomon::scene
