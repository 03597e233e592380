#include "viewer/lights.h"

#include <algorithm>

#include "renderer/renderer.h"
#include "viewer/fields.h"

namespace gnomon::viewer {
namespace {

// What the renderer tells the library of a light, were it to cast.
LightOptions plain_options(scene::PosedLight posed) {
    posed.light.casts_shadow = true;
    return renderer::light_options({.lights = {posed}}, 0, {}).value_or(LightOptions{});
}

void place(LightOptions& options, const scene::PosedLight& posed) {
    const LightOptions plain = plain_options(posed);
    options.position = plain.position;
    options.direction = plain.direction;
    options.range = plain.range;
    options.cone_angle = plain.cone_angle;
    const bool shaped = options.shape != LightShape::Sphere;
    options.width_axis = shaped ? vector_from(posed.width_axis) : LightOptions{}.width_axis;
}

// The unit vector nearest to `axis` that is square to a light's direction, which the user may turn.
glm::dvec3 square_to(const glm::dvec3& direction, const glm::dvec3& axis) {
    const double along = glm::dot(direction, axis);
    if (std::abs(along) < 1e-9) return axis;
    const glm::dvec3 start = std::abs(along) < 0.999 ? axis : glm::dvec3(axis.y, -axis.z, axis.x);
    return glm::normalize(start - direction * glm::dot(direction, start));
}

// The library is the judge of its own options, so none of its rules is repeated here.
const char* refusal_of(const LightOptions& light, const PlannerOptions& planner) {
    const auto judge = Planner::create({.conventions = kVulkanConventions,
                                        .max_lights = 1,
                                        .memory_budget = 1 << 20,
                                        .max_texture_size = planner.max_texture_size,
                                        .static_cache = planner.static_cache,
                                        .min_tile = planner.min_tile,
                                        .methods = kAllMethods});
    const Status status = judge ? judge.value->add_light(light).status : judge.status;
    return status ? nullptr : status.message;
}

double lux_at(const scene::PosedLight& posed, const glm::dvec3& point) {
    const glm::dvec3 offset = point - posed.position;
    const bool sun = posed.light.type == scene::LightType::Sun;
    return posed.light.intensity / (sun ? 1.0 : std::max(glm::dot(offset, offset), 1e-12));
}

}  // namespace

Lights::Lights(const scene::Pose& pose, const renderer::Settings& settings, float size)
    : size_(size) {
    for (size_t i = 0; i < pose.lights.size(); ++i) {
        const std::optional<LightOptions> asked = renderer::light_options(pose, i, settings);
        LightOptions options = asked.value_or(plain_options(pose.lights[i]));
        options.enabled = options.enabled && asked;
        all.push_back({pose.lights[i], i, options, options});
    }
}

void Lights::add(scene::LightType type, const glm::dvec3& from, const glm::dvec3& target) {
    scene::PosedLight posed{.light = {.type = type, .inner_cone = 0.35, .outer_cone = 0.5},
                            .position = from,
                            .direction = glm::normalize(target - from)};
    double lux = 0.0;
    for (const EditedLight& light : all) lux = std::max(lux, lux_at(light.posed, target));
    posed.light.intensity = static_cast<float>((lux > 0.0 ? lux : 1.0) / lux_at(posed, target));
    selected = all.size();
    all.push_back({posed, std::nullopt, plain_options(posed), plain_options(posed)});
}

void Lights::remove_selected() {
    if (all.size() == 1) return;
    all.erase(all.begin() + static_cast<ptrdiff_t>(selected));
    selected = std::min(selected, all.size() - 1);
}

void Lights::edit(bool every, const std::function<void(LightOptions&)>& change) {
    for (size_t i = 0; i < all.size(); ++i) {
        if (!every && i != selected) continue;
        change(all[i].draft);
        tidy(all[i].draft, size_);
    }
}

void Lights::update(const scene::Pose& pose, const PlannerOptions& planner) {
    for (EditedLight& light : all) {
        if (light.follows) {
            light.posed.position = pose.lights[*light.follows].position;
            light.posed.direction = pose.lights[*light.follows].direction;
            light.posed.width_axis = pose.lights[*light.follows].width_axis;
        }
        light.posed.width_axis = square_to(light.posed.direction, light.posed.width_axis);
        place(light.draft, light.posed);
        LightOptions moved = light.accepted;
        moved.position = light.draft.position;
        moved.direction = light.draft.direction;
        moved.width_axis = light.draft.width_axis;
        light.refusal = moved == light.draft ? nullptr : refusal_of(light.draft, planner);
        light.accepted = light.refusal != nullptr ? moved : light.draft;
    }
}

std::vector<scene::PosedLight> Lights::posed() const {
    std::vector<scene::PosedLight> lights;
    lights.reserve(all.size());
    for (const EditedLight& light : all) {
        scene::PosedLight& posed = lights.emplace_back(light.posed);
        posed.light.casts_shadow = light.accepted.enabled;
        posed.angular_diameter = light.accepted.angular_diameter;
        posed.radius = light.accepted.radius;
        posed.light.shape = static_cast<scene::LightShape>(light.accepted.shape);
        posed.light.width = light.accepted.width;
        posed.light.height = light.accepted.height;
        posed.light.two_sided = light.accepted.two_sided;
    }
    return lights;
}

std::string light_name(const Lights& lights, size_t index) {
    constexpr std::array kTypes{"Sun ", "Spot ", "Point "};
    return kTypes[static_cast<size_t>(lights.all[index].posed.light.type)] + std::to_string(index);
}

}  // namespace gnomon::viewer
