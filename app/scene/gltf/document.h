// An open glTF file: its JSON, and the bytes that the JSON points to.
#pragma once

#include <filesystem>
#include <map>

#include "scene/capacity.h"
#include "scene/gltf/blob.h"
#include "scene/gltf/json.h"

namespace gnomon::scene::gltf {

class Document {
public:
    explicit Document(const std::filesystem::path& path);

    Json operator[](std::string_view key) const { return Json(json_)[key]; }

    // Each is found, and unpacked if need be, on first use.
    Blob buffer_view(const Json& index);
    Blob image(int index);
    // False if it names a file that is not there, or that is not relative to this one.
    bool has_image(int index) const;

    // Notes something that was passed over. Repeats are dropped.
    void warn(const std::string& warning);
    const std::vector<std::string>& warnings() const { return warnings_; }

private:
    Blob open_glb(const Blob& file);
    Blob open_uri(const Json& uri);
    Blob buffer(const Json& index);
    Blob slice(const Json& view);

    std::filesystem::path folder_;
    std::shared_ptr<FileReader> reader_ = make_file_reader();
    std::vector<uint8_t> text_;
    JsonValue json_;
    Tally bytes_used_{kFileBytes};
    std::optional<Blob> binary_chunk_;
    std::map<int, Blob> buffers_;
    std::map<int, Blob> unpacked_views_;
    std::map<int, Blob> images_;
    std::vector<std::string> warnings_;
};

}  // namespace gnomon::scene::gltf
