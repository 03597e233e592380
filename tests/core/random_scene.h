// Lights and casters of every kind, within a few metres of the world's origin.
#pragma once

#include "core/rig.h"

namespace gnomon::test {

inline Matrix random_transform(Dice& dice) {
    const dvec3 place = dice.within(8.0);
    const double angle = dice.between(0.0, 6.0);
    return matrix_of(glm::rotate(mat_of(at(place)), angle, dice.direction()));
}

inline CasterOptions random_caster(Dice& dice) {
    const double reach = dice.one_in(8) ? 6.0 : 1.0;
    return {.bounds = bounds_of(dvec3(0.2), glm::abs(dice.within(reach))),
            .transform = random_transform(dice),
            .layers = 1 + dice.below(3)};
}

inline FitOptions random_fit(Dice& dice, LightType type) {
    if (dice.one_in(2)) {
        return {};
    }
    if (type != LightType::Sun) {
        return {.kind = Fit::Frustum, .near_plane = 0.5F, .far_plane = 12.0F};
    }
    const std::array<FitOptions, 4> fits = {{
        {.kind = Fit::Slices, .cascades = 3, .distance = 25.0F},
        {.kind = Fit::Spheres, .cascades = 2},
        {.kind = Fit::Casters, .near_plane = 1.0F, .far_plane = 20.0F},
        {.kind = Fit::Box, .half_extent = 8.0F, .far_plane = 40.0F},
    }};
    return dice.among(fits);
}

inline LightOptions random_light(Dice& dice) {
    LightOptions light{.type = static_cast<LightType>(dice.below(3)),
                       .position = vector_from(dice.within(8.0)),
                       .direction = vector_from(dice.direction()),
                       .cone_angle = static_cast<float>(dice.between(0.3, 3.1)),
                       .layers = 1 + dice.below(3),
                       .priority = static_cast<float>(dice.between(0.1, 1.0)),
                       .resolution = dice.one_in(4) ? 32U << dice.below(3) : 0};
    const bool sun = light.type == LightType::Sun;
    if (!sun && !dice.one_in(4)) {
        light.range = static_cast<float>(dice.between(3.0, 15.0));
    }
    if (dice.one_in(4)) {
        light.filter.kind = static_cast<Filter>(dice.below(4));
    } else if (dice.one_in(4)) {
        (sun ? light.angular_diameter : light.radius) = 0.1F;
    }
    light.fit = random_fit(dice, light.type);
    return light;
}

inline Shot random_shot(Dice& dice) {
    return {.eye = dice.within(9.0),
            .forward = dice.direction(),
            .near = 0.5,
            .far = 40.0,
            .width = 160,
            .height = 90};
}

}  // namespace gnomon::test
