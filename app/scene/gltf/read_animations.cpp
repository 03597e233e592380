#include <algorithm>

#include "scene/gltf/accessor.h"
#include "scene/gltf/read.h"

namespace gnomon::scene::gltf {
namespace {

bool drives_a_node(const Json& channel) {
    const Json target = channel["target"];
    return target["node"] && std::ranges::count(kPropertyNames, target["path"].text()) > 0;
}

void check_declared_keys(const Document& document) {
    Tally keys(kKeyframes);
    for (const Json& animation : document["animations"].items()) {
        for (const Json& channel : animation["channels"].items()) {
            const Json sampler = channel["sampler"].item_of(animation["samplers"]);
            keys.add(std::max(declared_count(document, sampler["input"]),
                              declared_count(document, sampler["output"])));
        }
    }
}

Channel read_channel(Document& document, const Json& target, const Json& sampler) {
    const Json mode = sampler["interpolation"];
    Channel channel{
        .node = target["node"].index_in(document["nodes"]),
        .property = static_cast<Property>(target["path"].choice(kPropertyNames)),
        .interpolation = static_cast<Interpolation>(mode ? mode.choice(kInterpolationNames) : 0),
        .times = open_accessor(document, sampler["input"]).finite<float>()};
    if (channel.times.empty()) sampler["input"].fail("has no keys");
    if (!std::ranges::is_sorted(channel.times)) sampler["input"].fail("has times out of order");

    const Accessor output = open_accessor(document, sampler["output"]);
    output.expect_width(width_of(channel.property));
    const size_t per_key = channel.interpolation == Interpolation::CubicSpline ? 3 : 1;
    const size_t needed = channel.times.size() * per_key;
    if (channel.property == Property::Weights ? output.count % needed != 0
                                              : output.count != needed) {
        sampler["output"].fail("does not have one value for each key");
    }
    channel.values.resize(output.count * output.width);
    output.copy_to(channel.values);
    output.expect_finite(channel.values);
    return channel;
}

}  // namespace

void read_animations(Document& document, Scene& scene) {
    check_declared_keys(document);
    for (const Json& source : document["animations"].items()) {
        Animation animation{.name = std::string(source["name"].text(""))};
        for (const Json& channel : source["channels"].items()) {
            if (!drives_a_node(channel)) {
                document.warn("only node transforms and morph weights are animated");
                continue;
            }
            const Json sampler = channel["sampler"].item_of(source["samplers"]);
            animation.channels.push_back(read_channel(document, channel["target"], sampler));
            const Channel& added = animation.channels.back();
            if (added.property != Property::Weights && scene.nodes[added.node].matrix) {
                document.warn("nodes that have a matrix keep it, and are not moved by animation");
            }
        }
        scene.animations.push_back(std::move(animation));
    }
}

}  // namespace gnomon::scene::gltf
