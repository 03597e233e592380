#include "builtin/builder.h"

#include <algorithm>
#include <cmath>

namespace gnomon::builtin {
namespace {

template <typename T>
int push(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size() - 1);
}

void rest_at(scene::Node& node, const Placement& placement) {
    node.translation = placement.position;
    node.rotation = placement.rotation;
    node.scale = placement.scale;
}

// Adds a channel, unless the property never changes.
template <typename T>
void add_channel(scene::Animation& animation, int node, scene::Property property,
                 const std::vector<Placement>& keys, T Placement::*member) {
    const auto as_at_first = [&](const Placement& key) { return key.*member == keys[0].*member; };
    if (std::ranges::all_of(keys, as_at_first)) return;
    scene::Channel channel{.node = node, .property = property};
    const auto intervals = static_cast<double>(keys.size() - 1);
    for (size_t i = 0; i < keys.size(); ++i) {
        const T& value = keys[i].*member;
        channel.times.push_back(kClipSeconds * i / intervals);
        channel.values.insert(channel.values.end(),
                              {float(value.x), float(value.y), float(value.z)});
        if constexpr (T::length() == 4) channel.values.push_back(value.w);
    }
    animation.channels.push_back(std::move(channel));
}

}  // namespace

int Builder::image(scene::Image image) {
    return push(scene_.images, std::move(image));
}

int Builder::material(const scene::Material& material) {
    return push(scene_.materials, material);
}

int Builder::material(const glm::vec3& color, float roughness, float metallic) {
    return material({.base_color = {color, 1.0F}, .metallic = metallic, .roughness = roughness});
}

int Builder::mesh(std::vector<Part> parts) {
    scene::Mesh mesh;
    for (Part& part : parts) {
        part.shape.material = part.material;
        mesh.primitives.push_back(push(scene_.primitives, std::move(part.shape)));
    }
    return push(scene_.meshes, std::move(mesh));
}

int Builder::mesh(Shape shape, int material) {
    return mesh({{std::move(shape), material}});
}

int Builder::node(const Placement& placement, int parent) {
    const int index = push(scene_.nodes, {});
    rest_at(scene_.nodes[index], placement);
    (parent == scene::kNone ? scene_.roots : scene_.nodes[parent].children).push_back(index);
    return index;
}

int Builder::place(int mesh, const Placement& placement, int parent) {
    const int index = node(placement, parent);
    scene_.nodes[index].mesh = mesh;
    return index;
}

int Builder::add(Shape shape, int material, const Placement& placement) {
    return place(mesh(std::move(shape), material), placement);
}

int Builder::camera(const scene::Camera& camera, const Placement& placement) {
    const int index = node(placement);
    scene_.nodes[index].camera = push(scene_.cameras, camera);
    return index;
}

int Builder::light(const scene::Light& light, const Placement& placement) {
    const int index = node(placement);
    scene_.nodes[index].light = push(scene_.lights, light);
    return index;
}

void Builder::track(int node, const Motion& motion, double keys_per_second) {
    const int intervals =
        std::max(1, static_cast<int>(std::lround(kClipSeconds * keys_per_second)));
    std::vector<Placement> keys{motion(0.0)};
    for (int i = 1; i <= intervals; ++i) {
        Placement key = motion(kClipSeconds * i / intervals);
        // Keeps neighbours on the short arc, for players that do not look for it.
        if (glm::dot(key.rotation, keys.back().rotation) < 0.0) key.rotation = -key.rotation;
        keys.push_back(key);
    }
    rest_at(scene_.nodes[node], keys[0]);

    if (scene_.animations.empty()) scene_.animations.push_back({.name = "motion"});
    scene::Animation& animation = scene_.animations[0];
    add_channel(animation, node, scene::Property::Translation, keys, &Placement::position);
    add_channel(animation, node, scene::Property::Rotation, keys, &Placement::rotation);
    add_channel(animation, node, scene::Property::Scale, keys, &Placement::scale);
}

scene::Light sun(const glm::vec3& color) {
    return {.type = scene::LightType::Sun, .color = color, .intensity = 3.0F};
}

Placement sun_from(double bearing, double elevation) {
    return {.rotation = turn(bearing) * turn(-elevation, kX)};
}

scene::Light point(float candela, double range, const glm::vec3& color) {
    return {.type = scene::LightType::Point, .color = color, .intensity = candela, .range = range};
}

scene::Light spot(float candela, double inner_cone, double outer_cone, double range,
                  const glm::vec3& color) {
    return {.type = scene::LightType::Spot,
            .color = color,
            .intensity = candela,
            .range = range,
            .inner_cone = glm::radians(inner_cone),
            .outer_cone = glm::radians(outer_cone)};
}

}  // namespace gnomon::builtin
