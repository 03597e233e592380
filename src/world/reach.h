// How far a light's shadows can reach, and whether any camera could see them.
#pragma once

#include "world/eye.h"

namespace gnomon::detail {

// Where shadows may fall.
struct Receivers {
    Box known;  // the casters, and the host's hint
    // With no hint, there may be receivers anywhere, though most are likely near the casters.
    bool open = false;

    // For a method that knows nothing of where the casters are.
    static Receivers anywhere();

    // Holds every shadow of a sun that is as large as a pixel.
    Box under_sun(const dvec3& direction, std::span<const Eye> eyes) const;
    // The view depth past which receivers are unlikely, or impossible.
    double likely_depth(const Eye& eye) const;
    // How far from a spot or point its shadows may fall; perhaps without end.
    double reach_of(const LightOptions& lamp) const;
};

// The one test of this, for every method. With no cameras, a receiver may be seen from anywhere.
bool can_be_seen(const LightOptions& light, const Receivers& receivers, std::span<const Eye> eyes);

// Of a spot or point: its own, or that of the sphere that looks as large as its shape from in
// front.
float sphere_radius(const LightOptions& light);

inline bool is_soft(const LightOptions& light) {
    return light.angular_diameter > 0.0F || sphere_radius(light) > 0.0F;
}

}  // namespace gnomon::detail
