#include "scene/gltf/document.h"

#include <algorithm>
#include <cstring>

#include <fmt/core.h>

#include "scene/gltf/compression.h"
#include "scene/gltf/format.h"
#include "scene/gltf/uri.h"

namespace gnomon::scene::gltf {
namespace {

constexpr size_t kMostWarnings = 32;

uint32_t word_at(const Blob& blob, size_t offset) {
    uint32_t word = 0;
    if (offset + sizeof word > blob.size()) throw std::runtime_error("the file is truncated");
    std::vector<uint8_t> room;
    std::memcpy(&word, blob.part(offset, sizeof word).fetch(room).data(), sizeof word);
    return word;
}

// Takes the next chunk off the front of `rest`. One of another type reads as empty.
Blob take_chunk(Blob& rest, uint32_t type) {
    const size_t end = kChunkHeaderBytes + word_at(rest, 0);
    const bool wanted = word_at(rest, 4) == type;
    if (end > rest.size()) throw std::runtime_error("a chunk runs past the end of the file");
    Blob chunk = rest.part(kChunkHeaderBytes, wanted ? end - kChunkHeaderBytes : 0);
    rest = rest.part(end, rest.size() - end);
    return chunk;
}

bool starts_like_json(const Blob& file) {
    std::vector<uint8_t> room;
    const Bytes start = file.part(0, std::min(file.size(), kGlbHeaderBytes)).fetch(room);
    const std::string_view text(reinterpret_cast<const char*>(start.data()), start.size());
    const size_t first = text.find_first_not_of("\xEF\xBB\xBF \t\r\n");  // a byte-order mark too
    return first == std::string_view::npos || text[first] == '{';
}

}  // namespace

Document::Document(const std::filesystem::path& path) : folder_(path.parent_path()) {
    const Blob file(path, reader_);
    if (file.size() == 0) throw std::runtime_error("the file is empty");
    bytes_used_.add(file.size());
    const Blob text = starts_like_json(file) ? file : open_glb(file);
    kJsonBytes.check(text.size());
    text_.reserve(text.size() + 1);  // the parser adds a terminator
    text.fetch(text_);
    json_ = parse_json(text_);
}

// Returns the JSON chunk.
Blob Document::open_glb(const Blob& file) {
    if (word_at(file, 0) != kGlbMagic) {
        throw std::runtime_error("not a .glb, nor a .gltf in UTF-8");
    }
    if (word_at(file, 4) != kGlbVersion) {
        throw std::runtime_error(
            fmt::format("GLB version {} is not supported, only {}", word_at(file, 4), kGlbVersion));
    }
    const size_t declared = std::max<size_t>(word_at(file, 8), kGlbHeaderBytes);
    if (declared > file.size()) {
        throw std::runtime_error(
            fmt::format("the file is truncated: {} bytes of {}", file.size(), declared));
    }
    Blob rest = file.part(kGlbHeaderBytes, declared - kGlbHeaderBytes);
    Blob text = take_chunk(rest, kJsonChunk);
    if (text.size() == 0) throw std::runtime_error("the file has no JSON chunk");
    binary_chunk_ = rest.size() >= kChunkHeaderBytes ? take_chunk(rest, kBinaryChunk) : Blob();
    return text;
}

Blob Document::buffer_view(const Json& index) {
    const int key = index.index_in((*this)["bufferViews"]);
    const Json view = (*this)["bufferViews"].at(key);
    const Json packed =
        view.extension(kMeshopt) ? view.extension(kMeshopt) : view.extension(kKhronosMeshopt);
    if (!packed) return slice(view);
    if (!unpacked_views_.contains(key)) {
        bytes_used_.add(packed["count"].whole() * packed["byteStride"].whole());
        std::vector<uint8_t> room;
        unpacked_views_[key] = Blob(decode_meshopt(packed, slice(packed).fetch(room)));
    }
    return unpacked_views_[key];
}

Blob Document::image(int index) {
    const Json source = (*this)["images"].at(index);
    if (source["bufferView"]) return buffer_view(source["bufferView"]);
    if (!images_.contains(index)) images_[index] = open_uri(source["uri"]);
    return images_[index];
}

bool Document::has_image(int index) const {
    const Json source = (*this)["images"].at(index);
    if (source["bufferView"] || is_data_uri(source["uri"])) return true;
    const std::optional<std::u8string> path = relative_path_of(source["uri"]);
    std::error_code ignored;
    return path && std::filesystem::is_regular_file(folder_ / *path, ignored);
}

void Document::warn(const std::string& warning) {
    if (warnings_.size() < kMostWarnings && std::ranges::count(warnings_, warning) == 0) {
        warnings_.push_back(warning);
    }
}

Blob Document::open_uri(const Json& uri) {
    if (is_data_uri(uri)) return Blob(decode_data_uri(uri));
    const std::optional<std::u8string> path = relative_path_of(uri);
    if (!path) uri.fail("must be a path relative to the glTF file, not " + std::string(uri.text()));
    Blob file(folder_ / *path, reader_);
    bytes_used_.add(file.size());
    return file;
}

Blob Document::buffer(const Json& index) {
    const int key = index.index_in((*this)["buffers"]);
    if (const auto found = buffers_.find(key); found != buffers_.end()) return found->second;
    const Json source = (*this)["buffers"].at(key);
    const Json uri = source["uri"];
    const size_t length = source["byteLength"].whole();
    const Blob bytes = key == 0 && !uri && binary_chunk_ ? *binary_chunk_ : open_uri(uri);
    if (bytes.size() < length) {
        const std::string_view name = uri && !is_data_uri(uri) ? uri.text() : "its data";
        source.fail(fmt::format("is truncated: {} has {} bytes of {}", name, bytes.size(), length));
    }
    return buffers_[key] = bytes.part(0, length);
}

Blob Document::slice(const Json& view) {
    const Blob whole = buffer(view["buffer"]);
    const size_t offset = view["byteOffset"].whole(0);
    const size_t length = view["byteLength"].whole();
    if (offset + length > whole.size()) view.fail("runs past the end of its buffer");
    return whole.part(offset, length);
}

}  // namespace gnomon::scene::gltf
