#include "scene/hierarchy.h"

#include <stdexcept>

#include "scene/animation.h"
#include "scene/capacity.h"

namespace gnomon::scene {

Hierarchy::Hierarchy(const Scene& scene, std::span<const Channel> channels)
    : scene_(scene), channels_(channels), links_(scene.nodes.size()), worlds_(scene.nodes.size()) {
    const int count = static_cast<int>(scene.nodes.size());
    for (int node = 0; node < count; ++node) {
        for (const int child : scene.nodes[node].children) links_[child].parent = node;
    }
    for (const Channel& channel : channels) {
        if (channel.property == Property::Visibility) links_[channel.node].ever_visible = true;
        if (links_[channel.node].driven != kNone) continue;
        links_[channel.node].driven = static_cast<int>(driven_.size());
        driven_.push_back(scene.nodes[channel.node]);
    }

    std::vector<bool> is_root(count);
    for (const int root : scene.roots) {
        is_root[root] = true;
        add_tree(root);
    }
    shown_count_ = order_.size();
    // A skeleton may lie outside the scene whose meshes it moves.
    for (int node = 0; node < count; ++node) {
        if (links_[node].parent == kNone && !is_root[node]) add_tree(node);
    }
}

void Hierarchy::set_time(double time) {
    for (const Channel& channel : channels_) {
        apply(channel, time, driven_[links_[channel.node].driven]);
    }
    for (const int node : animated_order_) place(node);
}

const Node& Hierarchy::current(int node) const {
    const int driven = links_[node].driven;
    return driven == kNone ? scene_.nodes[node] : driven_[driven];
}

void Hierarchy::add_tree(int root) {
    std::vector<int> pending{root};
    while (!pending.empty()) {
        const int node = pending.back();
        pending.pop_back();
        Link& link = links_[node];
        link.animated = link.driven != kNone || (link.parent != kNone && animated(link.parent));
        link.ever_visible = (link.ever_visible || scene_.nodes[node].visible) &&
                            (link.parent == kNone || ever_visible(link.parent));
        order_.push_back(node);
        if (link.animated) animated_order_.push_back(node);
        place(node);
        const std::vector<int>& children = scene_.nodes[node].children;
        pending.insert(pending.end(), children.rbegin(), children.rend());
    }
}

void Hierarchy::place(int node) {
    const Node& now = current(node);
    const int parent = links_[node].parent;
    links_[node].visible = now.visible && (parent == kNone || visible(parent));
    glm::dmat4& world = worlds_[node];
    world = now.matrix ? *now.matrix : compose(now.translation, now.rotation, now.scale);
    if (parent != kNone) world = worlds_[parent] * world;

    // Sound transforms can still multiply up to too much.
    for (int column = 0; column < 4; ++column) check_coordinates(world[column], node);
}

void check_coordinates(const glm::dvec3& point, int node) {
    if (glm::all(glm::lessThanEqual(glm::abs(point), glm::dvec3(kLargestCoordinate)))) return;
    throw std::runtime_error("node " + std::to_string(node) +
                             " is too large or too far away: the limit is 1e15");
}

}  // namespace gnomon::scene
