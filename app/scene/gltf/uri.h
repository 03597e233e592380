// The two kinds of URI that a glTF file may use.
#pragma once

#include "scene/gltf/json.h"

namespace gnomon::scene::gltf {

bool is_data_uri(const Json& uri);
std::vector<uint8_t> decode_data_uri(const Json& uri);

// A path relative to the glTF file. Nothing for an absolute path or an address with a scheme.
std::optional<std::u8string> relative_path_of(const Json& uri);

}  // namespace gnomon::scene::gltf
