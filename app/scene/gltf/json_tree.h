// Parsed JSON, whose strings stay in the text: a .gltf may be one base64 string of 200 MB.
#pragma once

#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

namespace gnomon::scene::gltf {

struct JsonValue {
    using Array = std::vector<JsonValue>;
    struct Object {
        std::vector<JsonValue> members;  // sorted by key
    };

    std::string_view key;  // in its object
    std::variant<std::monostate, bool, double, std::string_view, Array, Object> content;
};

// Overwrites `text`, and points into it.
JsonValue parse_json(std::vector<uint8_t>& text);

}  // namespace gnomon::scene::gltf
