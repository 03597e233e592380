#include "world/reach.h"

#include "world/validate.h"

namespace gnomon::detail {

Receivers Receivers::anywhere() {
    return {{dvec3(-kLargest), dvec3(kLargest)}, true};
}

// A sun's shadow is as wide as its caster at any distance, so from a camera it shrinks to a pixel
// at a view depth of width / pixel_per_depth. The sweep need not pass that, or the far plane.
Box Receivers::under_sun(const dvec3& direction, std::span<const Eye> eyes) const {
    if (!open || known.empty()) {
        return known;
    }
    double sweep = 0.0;
    for (const Eye& eye : eyes) {
        const double vanishing =
            eye.pixel_per_depth > 0.0 ? length(known.size()) / eye.pixel_per_depth : kInfinity;
        for (const dvec3& corner : eye.slice(eye.near, std::min(eye.far, vanishing))) {
            sweep = std::max(sweep, known.farthest_from(corner));
        }
    }
    const dvec3 step = direction * round_up_log(sweep, 1.0);
    return known.joined({known.min + step, known.max + step});
}

double Receivers::likely_depth(const Eye& eye) const {
    return (open ? 3.0 : 1.0) * known.farthest_from(eye.position);
}

double Receivers::reach_of(const LightOptions& lamp) const {
    return std::min<double>(lamp.range,
                            open ? kInfinity : known.farthest_from(to_vec(lamp.position)));
}

bool can_be_seen(const LightOptions& light, const Receivers& receivers, std::span<const Eye> eyes) {
    if (!light.enabled || receivers.known.empty()) {
        return false;
    }
    if (light.type == LightType::Sun) {
        return true;
    }
    const dvec3 position = to_vec(light.position);
    const double reach = receivers.reach_of(light);
    const auto in_reach = [&](const Eye& eye) {
        return std::all_of(eye.planes.begin(), eye.planes.end(), [&](const dvec4& plane) {
            return dot(plane, dvec4(position, 1.0)) >= -reach;
        });
    };
    return receivers.known.farthest_from(position) > 0.0 &&
           receivers.known.distance_to(position) <= reach &&
           (eyes.empty() || std::any_of(eyes.begin(), eyes.end(), in_reach));
}

// pi r^2 is the area of the outline: w h for a rectangle or a tube, and pi w h / 4 for a disc.
float sphere_radius(const LightOptions& light) {
    if (light.shape == LightShape::Sphere) {
        return light.radius;
    }
    const double per_area = light.shape == LightShape::Disc ? 0.25 : 1.0 / kPi;
    return static_cast<float>(std::sqrt(per_area * light.width * light.height));
}

}  // namespace gnomon::detail
