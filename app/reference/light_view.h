// A light as one point sees it: a disc in the sky.
#pragma once

#include "reference/rays.h"

namespace gnomon::reference {

class LightView {
public:
    // `point` and the light's position are in the ray caster's space.
    LightView(const scene::PosedLight& light, const glm::dvec3& point);

    Ray centre_ray() const { return {point_, axis_, 0.0, distance_}; }
    bool has_size() const { return cap_height_ > 0.0; }

    // The share of the light's solid angle that no caster hides, from `packets` packets of evenly
    // spread rays. Each `seed` shifts the pattern, so neighbouring pixels try different directions.
    float unblocked_share(const RayCaster& caster, int packets, const glm::ivec2& seed) const;

private:
    glm::dvec3 point_;
    glm::dvec3 axis_;
    double distance_ = scene::kUnlimited;
    double radius_ = 0.0;
    double cap_height_ = 0.0;  // one less the cosine of the disc's angular radius
};

}  // namespace gnomon::reference
