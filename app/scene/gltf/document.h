// An open glTF file: its JSON, and the bytes that the JSON points to.
#pragma once

#include <filesystem>
#include <map>

#include "scene/capacity.h"
#include "scene/gltf/json.h"

namespace gnomon::scene::gltf {

using Bytes = std::span<const uint8_t>;

class Document {
public:
    explicit Document(const std::filesystem::path& path);

    Json operator[](std::string_view key) const { return Json(*json_)[key]; }

    // Each is read on first use and lasts as long as the document.
    Bytes buffer_view(const Json& index);
    Bytes image(int index);

    // Notes something that was passed over. Repeats are dropped.
    void warn(const std::string& warning);
    const std::vector<std::string>& warnings() const { return warnings_; }

private:
    void open_glb(const std::filesystem::path& path, Bytes header, size_t length);
    std::vector<uint8_t> fetch(const Json& uri, size_t least);
    Bytes buffer(const Json& index);
    Bytes slice(const Json& view);

    std::filesystem::path folder_;
    std::shared_ptr<const nlohmann::json> json_;
    Tally bytes_held_{kFileBytes};
    std::vector<uint8_t> glb_;
    Bytes binary_chunk_;
    std::map<int, std::vector<uint8_t>> buffers_;
    std::map<int, std::vector<uint8_t>> unpacked_views_;
    std::map<int, std::vector<uint8_t>> images_;
    std::vector<std::string> warnings_;
};

}  // namespace gnomon::scene::gltf
