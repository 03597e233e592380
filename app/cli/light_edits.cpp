#include "cli/light_edits.h"

#include <set>

#include <fmt/core.h>

#include "renderer/renderer.h"

namespace gnomon::cli {
namespace {

// Empty if the library accepts the light.
std::string_view objection(Planner& planner, const LightOptions& light) {
    const Result<LightId> added = planner.add_light(light);
    return (added ? planner.remove_light(added.value) : added.status).message;
}

}  // namespace

LightEdits::LightEdits(const Flags& flags) {
    for (const LightFlag& flag : light_flags()) {
        const std::optional<Value> value = find(flags, flag.name);
        if (!value) continue;
        const LightEdit edit = flag.parse(*value, flag.hint);
        // Spelling out a default of 0 asks for nothing, so it suits every scene.
        LightOptions light;
        edit(light, 0);
        steps_.push_back(
            {&flag, value->as_typed(), edit, value->text == "0" && light == LightOptions{}});
    }
}

void LightEdits::apply(size_t index, LightOptions& light) const {
    for (const Step& step : steps_) step.apply(index, light);
}

void LightEdits::check(const scene::Pose& pose, const PlannerOptions& planner) const {
    PlannerOptions options = planner;
    options.filters = kAllFilters;
    options.conventions = kVulkanConventions;
    options.methods = kAllMethods;
    const auto judge =
        Planner::create(options).or_else([](const char* message) { throw UsageError(message); });
    std::set<const Step*> applied;
    for (size_t i = 0; i < pose.lights.size(); ++i) {
        std::optional<LightOptions> light = renderer::light_options(pose, i, {});
        if (!light) continue;
        check_light(*judge, i, *light);
        for (const Step& step : steps_) {
            if (step.apply(i, *light)) applied.insert(&step);
        }
    }
    for (const Step& step : steps_) {
        if (step.asks_nothing || applied.contains(&step)) continue;
        const Scope& scope = step.flag->scope;
        if (!scope.of_scene) refuse_idle(step.flag->name, scope.needs);
        warn_idle(step.flag->name, scope.needs);
    }
}

bool LightEdits::Step::apply(size_t index, LightOptions& light) const {
    if (!flag->scope.holds(light)) return false;
    edit(light, index);
    return true;
}

// The library names its own fields. The flags to blame are those whose absence changes its answer.
void LightEdits::check_light(Planner& planner, size_t index, const LightOptions& plain) const {
    const auto answer_without = [&](const Step* left_out) {
        LightOptions light = plain;
        for (const Step& step : steps_) {
            if (&step != left_out) step.apply(index, light);
        }
        return objection(planner, light);
    };
    const std::string_view answer = answer_without(nullptr);
    if (answer.empty()) return;
    const std::string message = fmt::format("light {}: {}", index, answer);
    if (objection(planner, plain) == answer) throw std::runtime_error(message);
    std::string blamed;
    for (const Step& step : steps_) {
        if (answer_without(&step) != answer) (blamed += step.given) += ' ';
    }
    throw UsageError(blamed.empty() ? message : blamed + "cannot be used on " + message);
}

}  // namespace gnomon::cli
