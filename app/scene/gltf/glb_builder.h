// Gathers JSON and binary data into a .glb.
#pragma once

#include <set>
#include <span>

#include <nlohmann/json.hpp>

#include "scene/gltf/format.h"

namespace gnomon::scene::gltf {

class GlbBuilder {
public:
    GlbBuilder();

    nlohmann::json& operator[](const char* key) { return root_[key]; }

    // Each appends to a top-level list and returns the index.
    size_t add(const char* list, nlohmann::json item);
    size_t add_once(const char* list, nlohmann::json item);  // reuses an equal item
    size_t add_view(std::span<const std::byte> bytes);

    // Elements are as wide as T, unless T is a scalar and `width` groups several.
    template <typename T>
    size_t add_accessor(const std::vector<T>& values, Component component = Component::F32,
                        size_t width = 0) {
        const size_t scalar = component == Component::U8 ? 1 : component == Component::U16 ? 2 : 4;
        if (width == 0) width = sizeof(T) / scalar;
        const auto bytes = std::as_bytes(std::span(values));
        return describe(bytes, component, width, bytes.size() / scalar / width);
    }

    // The extension's object in `owner`, which this declares as used.
    nlohmann::json& extend(nlohmann::json& owner, const char* extension);
    nlohmann::json& extend_root(const char* extension) { return extend(root_, extension); }

    std::vector<uint8_t> finish();

private:
    size_t describe(std::span<const std::byte> bytes, Component component, size_t width,
                    size_t count);

    nlohmann::json root_;
    std::vector<std::byte> binary_;
    std::set<std::string> extensions_;
};

}  // namespace gnomon::scene::gltf
