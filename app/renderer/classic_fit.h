// The baseline's views: stable cascades as far as there are casters, one map for a spot, six for a
// point.
#pragma once

#include "renderer/view.h"

namespace gnomon::renderer {

inline constexpr uint32_t kClassicSunSize = 2048;
inline constexpr uint32_t kClassicLampSize = 1024;
inline constexpr uint32_t kClassicViewsPerLight = 6;  // at most

struct ClassicView {
    glm::dmat4 clip_from_world{1.0};
    double texel = 0.0;      // metres; for a lamp, at a distance of 1
    double far_depth = 0.0;  // suns: the view depth at which the cascade ends
    bool needed = false;     // it reaches something that the camera may see
};

using ClassicViews = std::array<ClassicView, kClassicViewsPerLight>;

// Wide spots use a cube's faces too: +X, -X, +Y, -Y, +Z, -Z.
bool uses_cube(const scene::Light& light);

// `contents` holds all that is drawn.
ClassicViews fit_classic(const scene::PosedLight& light, const View& view,
                         const scene::Bounds& contents, const scene::Bounds& casters);

}  // namespace gnomon::renderer
