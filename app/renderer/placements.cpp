#include "renderer/placements.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include <glm/gtc/matrix_inverse.hpp>

#include "scene/envelope.h"

namespace gnomon::renderer {

Placements::Placements(const scene::Scene& scene, const scene::Pose& pose)
    : scene_(scene),
      draw_order_(pose.instances.size()),
      deformations_(pose.deformations),
      versions_(pose.deformations.size(), 1),
      deformed_(pose.deformations.size()),
      has_moved_(pose.instances.size()) {
    placements_.reserve(pose.instances.size());
    for (const scene::Instance& instance : pose.instances) placements_.push_back(place(instance));
    measure(true);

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

void Placements::update(const scene::Pose& pose, Movable movable) {
    for (size_t i = 0; i < deformations_.size(); ++i) {
        const scene::Deformation& now = pose.deformations[i];
        deformed_[i] = now.joints != deformations_[i].joints ||
                       now.morph_weights != deformations_[i].morph_weights;
        if (!deformed_[i]) continue;
        deformations_[i] = now;
        ++versions_[i];
    }

    changes_.clear();
    const size_t movers = movers_.size();
    if (movable) {
        for (const int i : *movable) follow(i, pose.instances[i]);
    } else {
        for (uint32_t i = 0; i < placements_.size(); ++i) follow(i, pose.instances[i]);
    }
    if (!changes_.empty()) measure(movers_.size() > movers);
}

void Placements::follow(uint32_t index, const scene::Instance& now) {
    const scene::Instance& old = placements_[index].instance;
    const bool reshaped = (now.deformation != scene::kNone && deformed_[now.deformation]) ||
                          now.bounds.min != old.bounds.min || now.bounds.max != old.bounds.max ||
                          now.casts_shadow != old.casts_shadow;
    if (!reshaped && now.world == old.world) return;
    placements_[index] = place(now);
    changes_.push_back({index, reshaped});
    if (!has_moved_[index]) movers_.push_back(index);
    has_moved_[index] = true;
}

Placement Placements::place(const scene::Instance& instance) const {
    const double determinant = glm::determinant(glm::dmat3(instance.world));
    const bool drawn = !scene_.primitives[instance.primitive].indices.empty();
    return {.instance = instance,
            .world_bounds =
                drawn ? scene::transformed(instance.bounds, instance.world) : scene::Bounds{},
            .local_from_world =
                std::isnormal(determinant) ? glm::affineInverse(instance.world) : glm::dmat4(0.0),
            .mirrored = determinant < 0.0,
            .casts = drawn && instance.casts_shadow};
}

void Placements::Extents::add(const Placement& placement) {
    all = scene::merged(all, placement.world_bounds);
    scene::Bounds& kind = placement.casts ? casters : non_casters;
    kind = scene::merged(kind, placement.world_bounds);
}

void Placements::measure(bool new_movers) {
    if (new_movers) {
        still_ = {};
        for (size_t i = 0; i < placements_.size(); ++i) {
            if (!has_moved_[i]) still_.add(placements_[i]);
        }
    }
    extents_ = still_;
    for (const uint32_t index : movers_) extents_.add(placements_[index]);
}

}  // namespace gnomon::renderer
