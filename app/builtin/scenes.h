// The scenes behind the names in builtin.h.
#pragma once

#include "scene/scene.h"

namespace gnomon::builtin {

scene::Scene demo_scene();
scene::Scene chapel_scene();
scene::Scene stage_scene();
scene::Scene lamps_scene();

// A grid of blocks, each of 100 casters, one of which moves.
struct CityPlan {
    int columns = 7;
    int rows = 7;
    bool sun_sets = false;
};
scene::Scene city_scene(const CityPlan& plan);

}  // namespace gnomon::builtin
