#include "renderer/placements.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include <glm/gtc/matrix_inverse.hpp>

#include "renderer/view.h"

namespace gnomon::renderer {

Placements::Placements(const scene::Scene& scene, const scene::Pose& pose)
    : scene_(scene),
      draw_order_(pose.instances.size()),
      deformations_(pose.deformations),
      versions_(pose.deformations.size(), 1),
      deformed_(pose.deformations.size()) {
    placements_.reserve(pose.instances.size());
    for (const scene::Instance& instance : pose.instances) placements_.push_back(place(instance));
    measure();

    const auto key = [&](uint32_t index) {
        const scene::Instance& instance = placements_[index].instance;
        return std::tuple(scene.primitives[instance.primitive].material, instance.primitive,
                          instance.deformation, placements_[index].mirrored, index);
    };
    std::iota(draw_order_.begin(), draw_order_.end(), 0U);
    std::sort(draw_order_.begin(), draw_order_.end(),
              [&](uint32_t a, uint32_t b) { return key(a) < key(b); });
}

bool Placements::fits(const scene::Pose& pose) const {
    const auto same_instance = [](const Placement& old, const scene::Instance& now) {
        return old.instance.primitive == now.primitive &&
               old.instance.deformation == now.deformation;
    };
    const auto same_deformation = [](const scene::Deformation& old, const scene::Deformation& now) {
        return old.primitive == now.primitive && old.joints.size() == now.joints.size() &&
               old.morph_weights.size() == now.morph_weights.size();
    };
    return std::ranges::equal(placements_, pose.instances, same_instance) &&
           std::ranges::equal(deformations_, pose.deformations, same_deformation);
}

void Placements::update(const scene::Pose& pose) {
    for (size_t i = 0; i < deformations_.size(); ++i) {
        const scene::Deformation& now = pose.deformations[i];
        deformed_[i] = now.joints != deformations_[i].joints ||
                       now.morph_weights != deformations_[i].morph_weights;
        if (!deformed_[i]) continue;
        deformations_[i] = now;
        ++versions_[i];
    }

    changes_.clear();
    for (uint32_t i = 0; i < placements_.size(); ++i) {
        const scene::Instance& old = placements_[i].instance;
        const scene::Instance& now = pose.instances[i];
        const bool reshaped = (now.deformation != scene::kNone && deformed_[now.deformation]) ||
                              now.bounds.min != old.bounds.min ||
                              now.bounds.max != old.bounds.max ||
                              now.casts_shadow != old.casts_shadow;
        if (!reshaped && now.world == old.world) continue;
        placements_[i] = place(now);
        changes_.push_back({i, reshaped});
    }
    if (!changes_.empty()) measure();
}

Placement Placements::place(const scene::Instance& instance) const {
    const double determinant = glm::determinant(glm::dmat3(instance.world));
    const bool drawn = !scene_.primitives[instance.primitive].indices.empty();
    const bool blended =
        material_of(scene_, instance.primitive).alpha_mode == scene::AlphaMode::Blend;
    return {.instance = instance,
            .world_bounds = drawn ? transformed(instance.bounds, instance.world) : scene::Bounds{},
            .local_from_world =
                std::isnormal(determinant) ? glm::affineInverse(instance.world) : glm::dmat4(0.0),
            .mirrored = determinant < 0.0,
            .casts = drawn && instance.casts_shadow && !blended};
}

void Placements::measure() {
    const auto merge = [](scene::Bounds& into, const scene::Bounds& box) {
        into = {glm::min(into.min, box.min), glm::max(into.max, box.max)};
    };
    bounds_ = non_caster_bounds_ = {};
    for (const Placement& placement : placements_) {
        merge(bounds_, placement.world_bounds);
        if (!placement.casts) merge(non_caster_bounds_, placement.world_bounds);
    }
}

}  // namespace gnomon::renderer
