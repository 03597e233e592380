#include "scene/sky.h"

#include <algorithm>
#include <bitset>
#include <map>
#include <numbers>

#include "scene/envelope.h"

namespace gnomon::scene {
namespace {

constexpr double kNearlyAll = 0.9;
constexpr size_t kDirections = 64;
constexpr double kLowestSine = 0.2;  // of the directions in which a sky must be closed

// Instances that may together make a sky.
struct Shell {
    std::vector<Instance*> parts;
    Bounds bounds;

    void add(Instance& instance) {
        parts.push_back(&instance);
        bounds = merged(bounds, transformed(instance.bounds, instance.world));
    }
};

bool holds(const Bounds& box, const glm::dvec3& point) {
    return glm::clamp(point, box.min, box.max) == point;
}

// Foundations and roots may reach below a dome.
bool stands_in(const Bounds& box, const Bounds& thing) {
    return holds(box, {thing.min.x, box.min.y, thing.min.z}) &&
           holds(box, {thing.max.x, std::max(thing.max.y, box.min.y), thing.max.z});
}

bool overlap(const Bounds& a, const Bounds& b) {
    return glm::all(glm::lessThan(a.min, b.max)) && glm::all(glm::lessThan(b.min, a.max));
}

double plan_width(const Bounds& box) {
    return std::min(box.max.x - box.min.x, box.max.z - box.min.z);
}

// Where to look up from, if the box encloses the lit things.
std::optional<glm::dvec3> place_inside(const Bounds& box, std::span<const Bounds> lit,
                                       std::span<const PosedCamera> cameras) {
    const auto camera = std::ranges::find_if(
        cameras, [&](const PosedCamera& posed) { return holds(box, posed.world[3]); });
    const bool seen_from_inside = camera != cameras.end();
    const bool ground_may_run_on = seen_from_inside || cameras.empty();
    Bounds held;
    size_t outside = 0;
    for (const Bounds& thing : lit) {
        if (stands_in(box, thing)) {
            held = merged(held, thing);
        } else if (plan_width(thing) < plan_width(box) / 2.0) {
            if (++outside > (1.0 - kNearlyAll) * lit.size()) return std::nullopt;
        } else if (!ground_may_run_on) {
            return std::nullopt;
        }
    }
    if (seen_from_inside) return camera->world[3];
    const glm::dvec3 middle = (held.min + held.max) / 2.0;
    return !held.empty() && holds(box, middle) ? std::optional(middle) : std::nullopt;
}

bool closes_over(const Scene& scene, const Shell& shell, const glm::dvec3& place) {
    std::array<glm::dvec3, kDirections> directions{};
    for (size_t i = 0; i < kDirections; ++i) {
        const double sine = glm::mix(kLowestSine, 1.0, (i + 0.5) / kDirections);
        const double bearing = glm::two_pi<double>() * std::numbers::phi * i;
        const double cosine = std::sqrt(1.0 - sine * sine);
        directions[i] = {cosine * std::cos(bearing), sine, cosine * std::sin(bearing)};
    }
    std::bitset<kDirections> closed;
    for (const Instance* part : shell.parts) {
        const Primitive& primitive = scene.primitives[part->primitive];
        const auto corner = [&](size_t index) {
            const glm::dvec4 position(primitive.positions[primitive.indices[index]], 1.0);
            return glm::dvec3(part->world * position) - place;
        };
        for (size_t first = 0; first < primitive.indices.size(); first += 3) {
            // A direction meets a triangle if it is a sum of the corners with no negative weight.
            const glm::dmat3 weigh =
                glm::inverse(glm::dmat3(corner(first), corner(first + 1), corner(first + 2)));
            for (size_t i = 0; i < kDirections; ++i) {
                const glm::dvec3 weights = weigh * directions[i];
                if (glm::all(glm::greaterThanEqual(weights, glm::dvec3(0.0)))) closed.set(i);
            }
        }
    }
    return closed.count() >= kNearlyAll * kDirections;
}

}  // namespace

void mark_skies(const Scene& scene, Pose& pose) {
    if (std::ranges::none_of(scene.materials, &Material::unlit)) return;
    const auto is_unlit = [&](const Instance& instance) {
        return scene.materials[scene.primitives[instance.primitive].material].unlit;
    };
    std::vector<Bounds> lit;
    Bounds all_lit;
    for (const Instance& instance : pose.instances) {
        if (is_unlit(instance)) continue;
        all_lit = merged(all_lit, lit.emplace_back(transformed(instance.bounds, instance.world)));
    }
    // A sky is one node's mesh, or else, like a box of six pictures, all that surrounds the scene.
    std::map<int, Shell> shells;
    for (Instance& instance : pose.instances) {
        if (is_unlit(instance)) shells[instance.node].add(instance);
    }
    Shell surroundings;
    const auto mark_if_sky = [&](const Shell& shell) {
        const std::optional<glm::dvec3> place = place_inside(shell.bounds, lit, pose.cameras);
        if (!place || !closes_over(scene, shell, *place)) return false;
        for (Instance* part : shell.parts) {
            part->sky = true;
            part->casts_shadow = false;
        }
        return true;
    };
    for (const auto& [node, shell] : shells) {
        if (mark_if_sky(shell) || lit.empty() || overlap(shell.bounds, all_lit)) continue;
        for (Instance* part : shell.parts) surroundings.add(*part);
    }
    if (!surroundings.parts.empty()) mark_if_sky(surroundings);
}

}  // namespace gnomon::scene
