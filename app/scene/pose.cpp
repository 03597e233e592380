#include "scene/pose.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <glm/gtc/matrix_transform.hpp>

#include "scene/envelope.h"
#include "scene/hierarchy.h"
#include "scene/sky.h"

namespace gnomon::scene {
namespace {

std::span<const Channel> channels_of(const Scene& scene, int animation) {
    if (animation == 0 && scene.animations.empty()) return {};
    if (animation < 0 || animation >= std::ssize(scene.animations)) {
        throw std::runtime_error("there is no animation " + std::to_string(animation) +
                                 ": the scene has " + std::to_string(scene.animations.size()));
    }
    return scene.animations[animation].channels;
}

// Keeps the position and the Z axis. A matrix scaled to nothing keeps only its position.
glm::dmat4 without_scale(const glm::dmat4& matrix) {
    const glm::dvec3 back = matrix[2];
    const glm::dvec3 right = glm::cross(glm::dvec3(matrix[1]), back);
    glm::dmat4 rigid(1.0);
    if (glm::length(right) > 0.0) {
        const glm::dvec3 x = glm::normalize(right);
        const glm::dvec3 z = glm::normalize(back);
        rigid = glm::dmat4(glm::dmat3(x, glm::cross(z, x), z));
    }
    rigid[3] = matrix[3];
    return rigid;
}

// Returns whether the value was new.
template <typename T>
bool replace_value(T& held, const T& value) {
    return std::exchange(held, value) != value;
}

size_t copies_of(const Node& node) {
    return std::max<size_t>(node.instances.size(), 1);
}

}  // namespace

struct Poser::State {
    // Where one node's parts are in the pose. Instances run by primitive, then by copy.
    struct Slots {
        int node = 0;
        int first_instance = 0;
        int light = kNone;
        int camera = kNone;
    };

    State(const Scene& source, int animation)
        : scene(source),
          tree(source, channels_of(source, animation)),
          envelopes(source.primitives.begin(), source.primitives.end()) {
        for (const int node : tree.shown()) {
            const Slots slots = allocate(node);
            update(slots);
            if (!can_change(node)) continue;
            live.push_back(slots);
            const auto end = static_cast<int>(pose.instances.size());
            for (int i = slots.first_instance; i < end; ++i) movable.push_back(i);
        }
        pose.changed.clear();
        mark_skies(scene, pose);
    }

    std::span<const int> primitives_of(int index) const {
        const Node& node = scene.nodes[index];
        if (node.mesh == kNone || !tree.ever_visible(index)) return {};
        return scene.meshes[node.mesh].primitives;
    }

    bool is_skinned(const Node& node, int primitive) const {
        return node.skin != kNone && !scene.primitives[primitive].joints.empty();
    }

    bool can_change(int index) const {
        const int skin = scene.nodes[index].skin;
        const auto animated = [&](int node) { return tree.animated(node); };
        return animated(index) ||
               (skin != kNone && std::ranges::any_of(scene.skins[skin].joints, animated));
    }

    Slots allocate(int index) {
        const Node& node = scene.nodes[index];
        Slots slots{.node = index, .first_instance = static_cast<int>(pose.instances.size())};
        for (const int primitive : primitives_of(index)) {
            const Instance instance{.primitive = primitive,
                                    .deformation = allocate_deformation(node, primitive),
                                    .bounds = envelopes[primitive].rest(),
                                    .casts_shadow = node.casts_shadow,
                                    .node = index};
            pose.instances.insert(pose.instances.end(), copies_of(node), instance);
        }
        if (node.light != kNone && tree.ever_visible(index)) {
            slots.light = static_cast<int>(pose.lights.size());
            const Light& light = scene.lights[node.light];
            const double radius = light.shape == LightShape::Sphere ? light.width / 2.0 : 0.0;
            pose.lights.push_back({.light = light, .radius = radius});
        }
        if (node.camera != kNone) {
            slots.camera = static_cast<int>(pose.cameras.size());
            pose.cameras.push_back({.camera = scene.cameras[node.camera]});
        }
        return slots;
    }

    int allocate_deformation(const Node& node, int primitive) {
        const size_t targets = scene.primitives[primitive].targets.size();
        const size_t bones = is_skinned(node, primitive) ? scene.skins[node.skin].joints.size() : 0;
        if (targets == 0 && bones == 0) return kNone;
        pose.deformations.push_back({primitive, std::vector<float>(targets),
                                     std::vector<glm::mat4>(bones, glm::mat4(1.0F))});
        return static_cast<int>(pose.deformations.size()) - 1;
    }

    void update(const Slots& slots) {
        const Node& node = scene.nodes[slots.node];
        const glm::dmat4& world = tree.world(slots.node);
        const bool visible = tree.visible(slots.node);
        if (slots.light != kNone) {
            pose.lights[slots.light].light.intensity =
                visible ? scene.lights[node.light].intensity : 0.0F;
            const glm::dmat4 rigid = without_scale(world);
            pose.lights[slots.light].position = rigid[3];
            pose.lights[slots.light].direction = -rigid[2];
            pose.lights[slots.light].width_axis = rigid[0];
        }
        if (slots.camera != kNone) pose.cameras[slots.camera].world = without_scale(world);

        const glm::dmat4 skin_frame = node.skin == kNone ? world : pose_joints(slots.node);
        int next = slots.first_instance;
        for (const int primitive : primitives_of(slots.node)) {
            const bool skinned = is_skinned(node, primitive);
            const bool deformed = update_deformation(pose.instances[next], slots.node);
            const Bounds bounds = pose.instances[next].bounds;
            for (size_t copy = 0; copy < copies_of(node); ++copy, ++next) {
                glm::dmat4 placed = skinned ? skin_frame : world;
                if (!node.instances.empty()) {
                    placed =
                        skinned ? node.instances[copy] * placed : placed * node.instances[copy];
                }
                if (!visible) placed = glm::scale(placed, glm::dvec3(0.0));
                const Bounds box = merged(bounds, transformed(bounds, placed));
                for (const glm::dvec3& corner : {box.min, box.max}) {
                    check_coordinates(corner, slots.node);
                }
                pose.instances[next].bounds = bounds;
                const bool moved = replace_value(pose.instances[next].world, placed);
                if (moved || deformed) pose.changed.push_back(next);
            }
        }
    }

    // Fills `joints` relative to a frame in the middle of the skinned mesh, and returns the frame.
    // It is mirrored with the skeleton, so that its determinant gives the winding as any other's.
    glm::dmat4 pose_joints(int index) {
        const Node& node = scene.nodes[index];
        const Skin& skin = scene.skins[node.skin];
        joints.resize(skin.joints.size());
        for (size_t i = 0; i < joints.size(); ++i) {
            joints[i] = tree.world(skin.joints[i]) * skin.inverse_bind[i];
        }
        Bounds bounds;
        for (const int primitive : primitives_of(index)) {
            if (!is_skinned(node, primitive)) continue;
            bounds = merged(bounds, envelopes[primitive].deformed({}, joints));
        }
        glm::dmat4 frame(1.0);
        if (bounds.empty()) return frame;
        frame[0].x = glm::determinant(glm::dmat3(joints[0])) < 0.0 ? -1.0 : 1.0;
        frame[3] = glm::dvec4((bounds.min + bounds.max) / 2.0, 1.0);
        const glm::dmat4 to_frame = glm::inverse(frame);
        for (glm::dmat4& joint : joints) joint = to_frame * joint;
        return frame;
    }

    // Returns whether the shape changed.
    bool update_deformation(Instance& instance, int node) {
        if (instance.deformation == kNone) return false;
        Deformation& shape = pose.deformations[instance.deformation];
        const std::vector<float>& weights = tree.morph_weights(node);
        bool changed = false;
        for (size_t i = 0; i < std::min(weights.size(), shape.morph_weights.size()); ++i) {
            changed |= replace_value(shape.morph_weights[i], weights[i]);
        }
        for (size_t i = 0; i < shape.joints.size(); ++i) {
            changed |= replace_value(shape.joints[i], glm::mat4(joints[i]));
        }
        instance.bounds = envelopes[instance.primitive].deformed(
            shape.morph_weights, std::span(joints).first(shape.joints.size()));
        return changed;
    }

    const Scene& scene;
    Hierarchy tree;
    std::vector<Envelope> envelopes;  // one for each primitive
    std::vector<Slots> live;          // the nodes that the animation can change
    std::vector<int> movable;         // their instances
    std::vector<glm::dmat4> joints;   // of the node being updated
    Pose pose;
};

Poser::Poser(const Scene& scene, int animation)
    : state_(std::make_unique<State>(scene, animation)) {}

Poser::~Poser() = default;

void Poser::set_time(double time) {
    state_->pose.changed.clear();
    state_->tree.set_time(time);
    for (const State::Slots& slots : state_->live) state_->update(slots);
}

const Pose& Poser::pose() const {
    return state_->pose;
}

std::span<const int> Poser::movable() const {
    return state_->movable;
}

Bounds world_bounds(const Pose& pose) {
    Bounds bounds;
    for (const Instance& instance : pose.instances) {
        bounds = merged(bounds, transformed(instance.bounds, instance.world));
    }
    return bounds;
}

}  // namespace gnomon::scene
