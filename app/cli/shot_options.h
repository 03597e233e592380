// The flags' values, read before any scene is, so that bad usage is reported first.
#pragma once

#include "cli/light_edits.h"
#include "cli/request.h"
#include "scene/staging.h"

namespace gnomon::cli {

inline constexpr uint32_t kLongestRun = 1'000'000;  // frames

struct LampShape {
    scene::LightShape kind;
    double width;
    double height;
};

struct ShotOptions {
    explicit ShotOptions(const Request& request);

    renderer::Settings settings;
    LightEdits edits;
    std::vector<Method> methods;  // given to the lights in turn, if --maps lists several
    std::optional<LampShape> shape;
    scene::StageOptions staging;
    std::optional<Value> animation;
    std::optional<double> time;  // of the first frame; none is the default pose
    double step = 1.0 / 60.0;
    std::optional<uint32_t> frames;
    double drift = 0.0;     // metres a second, of the camera to its right
    double sun_turn = 0.0;  // radians a second, about +Y
    uint32_t light = 0;
    uint32_t camera = 0;
    const Flags& flags;
};

}  // namespace gnomon::cli
