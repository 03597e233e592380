// The two kinds of URI that a glTF file may use.
#pragma once

#include "scene/gltf/json.h"

namespace gnomon::scene::gltf {

bool is_data_uri(const Json& uri);
std::vector<uint8_t> decode_data_uri(const Json& uri);

// A path relative to the glTF file. Addresses with a scheme and absolute paths are refused.
std::u8string decode_file_uri(const Json& uri);

}  // namespace gnomon::scene::gltf
