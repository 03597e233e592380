#include "viewer/cpp_text.h"

#include <fmt/core.h>

#include "viewer/fields.h"

namespace gnomon::viewer {
namespace {

std::string literal(float value) {
    if (value == kUnlimited) return "gnomon::kUnlimited";
    const std::string digits = fmt::format("{}", value);
    return digits + (digits.find_first_of(".e") == std::string::npos ? ".0F" : "F");
}

std::string literal(const Vector& value) {
    return fmt::format("{{{:#}, {:#}, {:#}}}", value[0], value[1], value[2]);
}

std::string literal(const Field& field) {
    if (const auto* number = std::get_if<Number>(&field.value)) return literal(*number->value);
    if (const auto* choice = std::get_if<Choice>(&field.value)) {
        return fmt::format("gnomon::{}::{}", choice->type, choice->names[*choice->value]);
    }
    if (std::holds_alternative<bool*>(field.value)) return field.get() != 0.0 ? "true" : "false";
    return fmt::format("{}", field.get());
}

// A variable's declaration, then an assignment to each of its fields that needs one.
class Variable {
public:
    Variable(std::string& text, const char* type, std::string name)
        : text_(text), name_(std::move(name)) {
        text_ += fmt::format("{}gnomon::{} {};\n", text_.empty() ? "" : "\n", type, name_);
    }

    template <class Value>
    void set(bool needed, const char* path, const Value& value) const {
        if (needed) text_ += fmt::format("{}.{} = {};\n", name_, path, value);
    }

private:
    std::string& text_;
    std::string name_;
};

void write_backend(std::string& text, const renderer::Settings& settings,
                   const renderer::Methods& methods, size_t lights) {
    const Variable options(text, "vulkan::BackendOptions", "options");
    const PlannerOptions& planner = settings.planner;
    const PlannerOptions plain;
    options.set(planner.memory_budget != plain.memory_budget, "planner.memory_budget",
                fmt::format("uint64_t{{{}}} << 20", planner.memory_budget >> 20));
    options.set(planner.max_texture_size != plain.max_texture_size, "planner.max_texture_size",
                planner.max_texture_size);
    options.set(!planner.static_cache, "planner.static_cache", false);
    options.set(planner.min_tile != plain.min_tile, "planner.min_tile", planner.min_tile);
    options.set(planner.eviction_frames != plain.eviction_frames, "planner.eviction_frames",
                planner.eviction_frames);
    options.set(lights > plain.max_lights, "planner.max_lights", lights);

    std::string held;
    for (const auto& [method, name] :
         {std::pair{Method::Rays, "Rays"}, {Method::Atlas, "Atlas"}, {Method::Pages, "Pages"}}) {
        if (!methods.holds(method)) continue;
        held += fmt::format("{}gnomon::method_bit(gnomon::Method::{})", held.empty() ? "" : " | ",
                            name);
    }
    options.set(!held.empty(), "planner.methods", held);
    const bool paged = methods.pages.has_value();
    options.set(paged, "pages", "gnomon::vulkan::PageOptions{}");
    options.set(paged && methods.holds(Method::Atlas), "pages->memory_share",
                literal(methods.pages.value_or(vulkan::PageOptions{}).memory_share));
    options.set(paged && settings.page_density != 0.0F, "pages->density",
                literal(settings.page_density));
    options.set(paged && settings.rasteriser != vulkan::Rasteriser::Automatic, "pages->rasteriser",
                settings.rasteriser == vulkan::Rasteriser::Compute
                    ? "gnomon::vulkan::Rasteriser::Compute"
                    : "gnomon::vulkan::Rasteriser::Hardware");
    if (settings.update_budget != 0 || settings.time_budget_ms != 0.0F) {
        const Variable frame(text, "Frame", "frame");
        frame.set(settings.update_budget != 0, "update_budget", settings.update_budget);
        frame.set(settings.time_budget_ms != 0.0F, "time_budget_ms",
                  literal(settings.time_budget_ms));
    }
    if (settings.last_cascade != CasterOptions{}.last_cascade) {
        Variable(text, "CasterOptions", "caster").set(true, "last_cascade", settings.last_cascade);
    }
}

void write_light(std::string& text, LightOptions light, size_t index) {
    const Variable variable(text, "LightOptions", fmt::format("light{}", index));
    const bool sun = light.type == LightType::Sun;
    const bool spot = light.type == LightType::Spot;
    variable.set(!sun, "type", spot ? "gnomon::LightType::Spot" : "gnomon::LightType::Point");
    variable.set(!sun || light.fit.kind == Fit::Casters, "position", literal(light.position));
    const bool shaped = light.shape != LightShape::Sphere;
    variable.set(sun || spot || shaped, "direction", literal(light.direction));
    variable.set(shaped, "width_axis", literal(light.width_axis));
    variable.set(light.range != kUnlimited, "range", literal(light.range));
    variable.set(spot, "cone_angle", literal(light.cone_angle));
    if (const auto& bounds = light.fit.bounds) {
        variable.set(
            true, "fit.bounds",
            fmt::format("gnomon::Bounds{{{}, {}}}", literal(bounds->min), literal(bounds->max)));
    }
    variable.set(light.bias.has_value(), "bias", "gnomon::BiasOptions{}");

    LightOptions plain{.bias = BiasOptions{}};
    const std::vector<Field> defaults = fields_of(plain);
    const std::vector<Field> fields = fields_of(light);
    for (size_t i = 0; i < fields.size(); ++i) {
        variable.set(fields[i].get() != defaults[i].get(), fields[i].path, literal(fields[i]));
    }
}

}  // namespace

std::string cpp_text(const renderer::Settings& settings, const renderer::Methods& methods,
                     std::span<const LightOptions> lights) {
    std::string text;
    write_backend(text, settings, methods, lights.size());
    for (size_t i = 0; i < lights.size(); ++i) {
        LightOptions light = lights[i];
        // Left automatic, it would take rays.
        if (light.method == Method::Automatic && methods.holds(Method::Rays))
            light.method = methods.usual;
        write_light(text, light, i);
    }
    return text;
}

}  // namespace gnomon::viewer
