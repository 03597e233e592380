// Completes a bare model so that it makes a good picture.
#pragma once

#include "scene/scene.h"

namespace gnomon::scene {

struct StageOptions {
    bool camera = false;  // frame the model even if the scene has cameras; this one comes first
    bool ground = false;  // lay a ground even if the scene has a camera or a light
    // Towards the sun. The scene's first sun, or a new one, is held there and becomes light 0.
    std::optional<glm::dvec3> to_sun;
};

// Adds a framed camera if the scene has none, and a sun if it has no light. A scene that had
// neither also gets a ground, whose material is the last, unless it has a huge one. That, and a
// sky, are not framed. `aspect` is width over height.
void stage(Scene& scene, double aspect, const StageOptions& options = {});

}  // namespace gnomon::scene
