// The scene that most tests of the back end start from, seen by the host's default camera.
#pragma once

#include "gpu/host.h"
#include "support/hard_scenes.h"

namespace gnomon::test {

// Returns the props, which stand on a floor.
inline Body& add_set(Host& host, Role role = Role::Caster) {
    host.add(quad(16.0, 16.0));
    return host.add(hard::props(), {}, role);
}

inline std::array<LightOptions, 3> key_lights() {
    return {sun_along({4.0, -3.0, -1.0}), spot_at({-4.0, 5.0, 2.0}, {}, 80.0),
            point_at({-0.5, 3.5, 2.5})};
}

inline const char* name_of_type(LightType type) {
    return std::array{"sun", "spot", "point"}[static_cast<size_t>(type)];
}

inline LightId add_masked(Host& host, const LightOptions& light) {
    return host.masked.emplace_back(host.add(light));
}

// A masked sun, spot and point.
inline void add_key_lights(Host& host) {
    for (const LightOptions& light : key_lights()) add_masked(host, light);
}

// Every masked light, as every camera sees it, against ray tracing.
inline testing::AssertionResult is_accurate(Host& host, const Limits& limits = {}) {
    for (uint32_t camera = 0; camera < host.eyes.size(); ++camera) {
        for (const LightId light : host.masked) {
            testing::AssertionResult result =
                scores_within(host.truth(light, camera), host.mask(light, camera), limits);
            if (!result) return result << "; light " << light.index << ", camera " << camera;
        }
    }
    return testing::AssertionSuccess();
}

// Room for three lights to have what one gets from small_backend.
inline vulkan::BackendOptions roomy_backend(Maps maps = Maps::Atlas) {
    vulkan::BackendOptions options = small_backend(maps);
    options.planner.memory_budget *= 3;
    return options;
}

}  // namespace gnomon::test
