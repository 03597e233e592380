// Which of the library's methods the settings call for.
#pragma once

#include "renderer/settings.h"
#include "scene/pose.h"

namespace gnomon::renderer {

// What a back end is made with.
struct Methods {
    MethodSet held = 0;
    std::optional<vulkan::PageOptions> pages;
    Method usual = Method::Automatic;  // of the lights that name none

    bool holds(Method method) const { return (held & method_bit(method)) != 0; }
    bool operator==(const Methods&) const = default;
};

Method method_of(Maps maps);

// As --maps spells them: "rays", or "rays,atlas".
std::string method_names(MethodSet methods);
const char* effort_name(Effort effort);

// For the lights alone; translucent casters want rays besides. Throws SettingsError if the
// settings name a method and do not suit it.
Methods methods_for(const scene::Pose& pose, const Settings& settings, bool rays_fit = true);

}  // namespace gnomon::renderer
