// Scenes made by code: the demo and the benchmark workloads. The same on every machine.
#pragma once

#include <span>
#include <string_view>

#include "scene/scene.h"

namespace gnomon::builtin {

std::span<const std::string_view> names();

// Nothing if no scene has that name.
std::optional<scene::Scene> make(std::string_view name);

}  // namespace gnomon::builtin
