// Where each instance was last put, so that a frame pays only for those that changed.
#pragma once

#include <span>

#include "renderer/settings.h"
#include "scene/pose.h"

namespace gnomon::renderer {

struct Placement {
    scene::Instance instance;
    scene::Bounds world_bounds;
    glm::dmat4 local_from_world{1.0};
    bool mirrored = false;
    bool casts = false;
};

struct Change {
    uint32_t instance = 0;
    bool reshaped = false;  // more than its transform changed
};

// Compares poses itself rather than trust Pose::changed: frames may skip poses, or repeat them.
class Placements {
public:
    Placements(const scene::Scene& scene, const scene::Pose& pose);

    // Whether the pose has the same instances and deformations, of the same primitives.
    bool fits(const scene::Pose& pose) const;
    void update(const scene::Pose& pose, Movable movable);

    const std::vector<Placement>& all() const { return placements_; }
    // Indices into all(), with like materials and meshes together.
    std::span<const uint32_t> draw_order() const { return draw_order_; }
    const std::vector<scene::Deformation>& deformations() const { return deformations_; }
    // Counts the changes to one deformation, from 1.
    uint64_t deformation_version(size_t deformation) const { return versions_[deformation]; }
    std::span<const Change> changes() const { return changes_; }  // by the last update
    const scene::Bounds& bounds() const { return extents_.all; }
    const scene::Bounds& caster_bounds() const { return extents_.casters; }
    const scene::Bounds& non_caster_bounds() const { return extents_.non_casters; }

private:
    struct Extents {
        scene::Bounds all;
        scene::Bounds casters;
        scene::Bounds non_casters;

        void add(const Placement& placement);
    };

    Placement place(const scene::Instance& instance) const;
    void follow(uint32_t index, const scene::Instance& now);
    void measure(bool new_movers);

    const scene::Scene& scene_;
    std::vector<Placement> placements_;
    std::vector<uint32_t> draw_order_;
    std::vector<scene::Deformation> deformations_;
    std::vector<uint64_t> versions_;
    std::vector<bool> deformed_;
    std::vector<Change> changes_;
    // Only what has ever moved is measured each frame.
    std::vector<bool> has_moved_;
    std::vector<uint32_t> movers_;
    Extents still_;
    Extents extents_;
};

inline const scene::Material& material_of(const scene::Scene& scene, int primitive) {
    return scene.materials[scene.primitives[primitive].material];
}

}  // namespace gnomon::renderer
