// Small sets in which the truth is known.
#pragma once

#include <gmock/gmock.h>

#include "reference/reference.h"
#include "support/hard_scenes.h"

namespace gnomon::reference {

using namespace builtin;
using test::hard::empty_set;
using test::hard::kGrey;
using testing::Each;
using testing::ElementsAre;

inline Truth trace_scene(const scene::Scene& scene, int width, int height, double light_size = 0.0,
                         double time = 0.0) {
    scene::Poser poser(scene);
    poser.set_time(time);
    scene::PosedLight light = poser.pose().lights.at(0);
    light.angular_diameter = light.radius = light_size;
    return Tracer(scene, poser.pose()).trace(poser.pose().cameras.at(0), light, width, height);
}

// A floor, seen from 0.5 m up so that anything higher is out of sight. The picture is `depth`
// metres from top to bottom, and +X is to the right.
inline Builder plan_view(double depth) {
    Builder builder = empty_set();
    builder.add(quad(100.0, 100.0), kGrey);
    builder.camera({.orthographic = true, .ymag = depth / 2.0, .far = 10.0}, aim(0.5 * kY, {}));
    return builder;
}

// The floor's visibility at x = -1.5, -0.5, 0.5 and 1.5, under a sun straight overhead.
inline std::vector<float> noon_strip(const std::function<void(Builder&)>& add_casters) {
    Builder builder = plan_view(1.0);
    builder.light(sun(), sun_from(0.0, 90.0));
    add_casters(builder);
    return trace_scene(builder.finish(), 4, 1).visibility;
}

}  // namespace gnomon::reference
