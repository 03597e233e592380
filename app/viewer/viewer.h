// `gnomon view`: a window on a scene, with every shadow setting live.
#pragma once

#include <string>

#include "renderer/settings.h"
#include "scene/scene.h"

namespace gnomon::viewer {

struct Options {
    // Gives a scene with a camera and a light, or throws. Later scenes are opened on another
    // thread.
    std::function<scene::Scene(const std::string& name)> open;
    // To start from. The size is the picture's, and `mask_light` is the selected light.
    renderer::Settings settings;

    // The rest is for the first scene alone.
    std::string scene;
    size_t camera = 0;

    std::optional<double> time;  // paused there
};

// Returns when the window is closed. Throws if the window or the first scene cannot be opened.
void run(const Options& options);

}  // namespace gnomon::viewer
