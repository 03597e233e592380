#include "builtin/builtin.h"

#include <algorithm>
#include <array>

#include "builtin/scenes.h"

namespace gnomon::builtin {
namespace {

struct Recipe {
    std::string_view name;
    scene::Scene (*make)();
};

constexpr std::array kRecipes{
    Recipe{"demo", demo_scene},
    Recipe{"chapel", chapel_scene},
    Recipe{"stage", stage_scene},
    Recipe{"city", [] { return city_scene({}); }},
    Recipe{"city-sunset", [] { return city_scene({.sun_sets = true}); }},
    Recipe{"lamps", lamps_scene},
    Recipe{"metropolis", [] { return city_scene({.columns = 35, .rows = 28}); }},
};

constexpr auto kNames = [] {
    std::array<std::string_view, kRecipes.size()> list;
    std::ranges::transform(kRecipes, list.begin(), &Recipe::name);
    return list;
}();

}  // namespace

std::span<const std::string_view> names() {
    return kNames;
}

std::optional<scene::Scene> make(std::string_view name) {
    const auto found = std::ranges::find(kRecipes, name, &Recipe::name);
    if (found == kRecipes.end()) return std::nullopt;
    return found->make();
}

}  // namespace gnomon::builtin
