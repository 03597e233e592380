#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "scene/gltf/accessor.h"
#include "scene/gltf/read.h"

namespace gnomon::scene::gltf {
namespace {

// Takes `prefix` and the whole number after it off the front of `rest`.
std::optional<uint32_t> take_index(std::string_view& rest, std::string_view prefix) {
    if (!rest.starts_with(prefix)) return std::nullopt;
    uint32_t index = 0;
    const auto [end, error] =
        std::from_chars(rest.data() + prefix.size(), rest.data() + rest.size(), index);
    if (error != std::errc()) return std::nullopt;
    rest.remove_prefix(end - rest.data());
    return index;
}

std::optional<Property> property_named(std::string_view name) {
    const auto found = std::ranges::find(kPropertyNames, name);
    if (found == kPropertyNames.end()) return std::nullopt;
    return static_cast<Property>(found - kPropertyNames.begin());
}

std::optional<Channel> follow_pointer(const Document& document, const Json& pointer) {
    std::string_view rest = pointer.text();
    const std::optional<uint32_t> node = take_index(rest, "/nodes/");
    if (!node || !rest.starts_with('/')) return std::nullopt;
    if (*node >= document["nodes"].size()) pointer.fail("names a node that is out of range");
    Channel channel{.node = static_cast<int>(*node), .property = Property::Weights};
    if (const std::optional<Property> property = property_named(rest.substr(1))) {
        channel.property = *property;
        return channel;
    }
    const std::optional<uint32_t> weight = take_index(rest, "/weights/");
    if (!weight || !rest.empty()) return std::nullopt;
    const Json mesh = document["nodes"].at(*node)["mesh"].item_of(document["meshes"]);
    if (*weight >= mesh["primitives"].at(0)["targets"].size()) {
        pointer.fail("names a morph weight that is out of range");
    }
    channel.weight = static_cast<int>(*weight);
    return channel;
}

// A channel with no keys yet; or nothing, with a warning, if it moves, morphs or hides no node.
std::optional<Channel> read_target(Document& document, const Json& target) {
    const Json pointer = target.extension(kAnimationPointer)["pointer"];
    const std::string_view name = pointer ? pointer.text() : target["path"].text();
    std::optional<Channel> channel;
    if (pointer) {
        channel = follow_pointer(document, pointer);
    } else if (const std::optional<Property> property = property_named(name);
               property && target["node"]) {
        channel = {.node = target["node"].index_in(document["nodes"]), .property = *property};
    }
    if (!channel) document.warn(fmt::format("the animation of {} is not played", name));
    return channel;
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

Channel read_keys(Document& document, const Json& sampler, Channel channel) {
    const Json mode = sampler["interpolation"];
    channel.interpolation = static_cast<Interpolation>(mode ? mode.choice(kInterpolationNames) : 0);
    if (channel.property == Property::Visibility &&
        channel.interpolation == Interpolation::Linear) {
        channel.interpolation = Interpolation::Step;  // nothing is half hidden
    }
    channel.times = open_accessor(document, sampler["input"]).finite<float>();
    if (channel.times.empty()) sampler["input"].fail("has no keys");
    if (!std::ranges::is_sorted(channel.times)) sampler["input"].fail("has times out of order");

    const Accessor output = open_accessor(document, sampler["output"]);
    output.expect_width(width_of(channel.property));
    const size_t per_key = channel.interpolation == Interpolation::CubicSpline ? 3 : 1;
    const size_t needed = channel.times.size() * per_key;
    const bool any_width = channel.property == Property::Weights && channel.weight == kNone;
    if (any_width ? output.count % needed != 0 : output.count != needed) {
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
            const std::optional<Channel> target = read_target(document, channel["target"]);
            if (!target) continue;
            const Json sampler = channel["sampler"].item_of(source["samplers"]);
            animation.channels.push_back(read_keys(document, sampler, *target));
            const Channel& added = animation.channels.back();
            const bool moves =
                added.property != Property::Weights && added.property != Property::Visibility;
            if (moves && scene.nodes[added.node].matrix) {
                document.warn("nodes that have a matrix keep it, and are not moved by animation");
            }
        }
        scene.animations.push_back(std::move(animation));
    }
}

}  // namespace gnomon::scene::gltf
