// A light as one point sees it.
#pragma once

#include <span>

#include "reference/reference.h"

namespace gnomon::reference {

// A way to the light.
struct LightSample {
    glm::dvec3 direction{0.0};  // unit
    double distance = scene::kUnlimited;
    double weight = 1.0;  // in proportion to the solid angle that it stands for
};

// Whether it is a rectangle, a disc or a tube, and no sun, sphere or point.
bool has_shape(const scene::PosedLight& light);

// The way to the light's centre. Its weight is 0 from behind a one-sided emitter.
LightSample centre_of(const scene::PosedLight& light, const glm::dvec3& point);

// Fills `samples` with ways spread evenly over a light that has a size. Each `seed` shifts the
// pattern, so neighbouring pixels try different ones.
void spread_over(const scene::PosedLight& light, const glm::dvec3& point, const glm::ivec2& seed,
                 std::span<LightSample> samples);

}  // namespace gnomon::reference
