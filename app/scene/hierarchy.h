// The world matrix and morph weights of every node, as an animation plays.
#pragma once

#include <span>

#include "scene/scene.h"

namespace gnomon::scene {

class Hierarchy {
public:
    // Starts in the default pose. The scene and the channels must outlive it.
    Hierarchy(const Scene& scene, std::span<const Channel> channels);

    // Visits only the nodes that are animated.
    void set_time(double time);

    // The nodes under the scene's roots, depth first.
    std::span<const int> shown() const { return {order_.data(), shown_count_}; }

    // Whether a channel drives the node or one of its ancestors.
    bool animated(int node) const { return links_[node].animated; }

    // Whether the node and all its ancestors are visible: at present, and at any time.
    bool visible(int node) const { return links_[node].visible; }
    bool ever_visible(int node) const { return links_[node].ever_visible; }

    const glm::dmat4& world(int node) const { return worlds_[node]; }
    const std::vector<float>& morph_weights(int node) const { return current(node).morph_weights; }

private:
    struct Link {
        int parent = kNone;
        int driven = kNone;  // into driven_
        bool animated = false;
        bool visible = true;
        bool ever_visible = false;
    };

    const Node& current(int node) const;
    void add_tree(int root);
    void place(int node);

    const Scene& scene_;
    std::span<const Channel> channels_;
    std::vector<Link> links_;
    std::vector<glm::dmat4> worlds_;
    std::vector<Node> driven_;  // copies of the nodes that channels write to
    std::vector<int> order_;    // parents first
    std::vector<int> animated_order_;
    size_t shown_count_ = 0;
};

// Throws, naming the node, if the point is beyond kLargestCoordinate.
void check_coordinates(const glm::dvec3& point, int node);

}  // namespace gnomon::scene
