// Completes a bare model so that it makes a good picture.
#pragma once

#include "scene/scene.h"

namespace gnomon::scene {

// Adds a framed camera if the scene has none, and a sun if it has no light. A scene that had
// neither also gets a ground. `aspect` is the picture's width over its height.
void stage(Scene& scene, double aspect);

}  // namespace gnomon::scene
