// A sun straight overhead whose one map has texels of exactly a metre, with corners at whole
// coordinates, so that a filter's response can be compared with its closed form.
#pragma once

#include "gpu/host.h"

namespace gnomon::test {

inline constexpr double kChartTop = 100.0;  // depth runs from this height down to 0

inline LightOptions chart_sun(const FilterOptions& filter, uint32_t texels = 128) {
    const double half = 0.5 * texels;
    return {.position = {0.0, kChartTop, 0.0},
            .resolution = texels,
            .filter = filter,
            .fit = {.kind = Fit::Casters,
                    .bounds = Bounds{{-half, 0.0, -half}, {half, 0.0, half}},
                    .far_plane = kChartTop},
            .bias = BiasOptions{}};
}

inline vulkan::BackendOptions backend_with(FilterSet filters) {
    vulkan::BackendOptions options = small_backend();
    options.planner.filters = filters;
    return options;
}

inline vulkan::BackendOptions backend_with(Filter filter) {
    return backend_with(filter_bit(filter));
}

// A level sheet from `low` to `high` in x and z, which the cameras look through.
inline Body& add_sheet(Host& host, const glm::dvec2& low, const glm::dvec2& high, double height) {
    const glm::dvec2 centre = 0.5 * (low + high);
    return host.add(quad(high.x - low.x, high.y - low.y), at(centre.x, height, centre.y),
                    Role::Unseen);
}

// The area between an edge's profile and the sharp step at its middle, in the units of `length`.
// It is the mean distance of the kernel's weight from that edge.
inline double blur_of(const std::vector<float>& profile, double length) {
    double sum = 0.0;
    for (const float value : profile) sum += std::min(value, 1.0F - value);
    return sum * length / static_cast<double>(profile.size() - 1);
}

// One bilinear comparison ramps over a texel, so its blur is a quarter of one.
inline double ramp_of(const std::vector<float>& profile, double length) {
    return 4.0 * blur_of(profile, length);
}

// How much of a line is lit, in the units of `length`.
inline double lit_length(const std::vector<float>& profile, double length) {
    double sum = -0.5 * (profile.front() + profile.back());
    for (const float value : profile) sum += value;
    return sum * length / static_cast<double>(profile.size() - 1);
}

}  // namespace gnomon::test
