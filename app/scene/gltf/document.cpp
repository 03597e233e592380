#include "scene/gltf/document.h"

#include <algorithm>
#include <cstring>

#include <fmt/core.h>

#include "scene/files.h"
#include "scene/gltf/compression.h"
#include "scene/gltf/format.h"
#include "scene/gltf/uri.h"

namespace gnomon::scene::gltf {
namespace {

constexpr size_t kMostWarnings = 32;

uint32_t word_at(Bytes bytes, size_t offset) {
    uint32_t word = 0;
    if (offset + sizeof word > bytes.size()) throw std::runtime_error("the file is truncated");
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}

// Takes the next chunk off the front of `rest`. One of another type reads as empty.
Bytes take_chunk(Bytes& rest, uint32_t type) {
    const size_t length = word_at(rest, 0);
    const bool wanted = word_at(rest, 4) == type;
    if (kChunkHeaderBytes + length > rest.size()) {
        throw std::runtime_error("a chunk runs past the end of the file");
    }
    const Bytes chunk = rest.subspan(kChunkHeaderBytes, length);
    rest = rest.subspan(kChunkHeaderBytes + length);
    return wanted ? chunk : Bytes();
}

bool starts_like_json(Bytes header) {
    const std::string_view text(reinterpret_cast<const char*>(header.data()), header.size());
    const size_t first = text.find_first_not_of("\xEF\xBB\xBF \t\r\n");  // a byte-order mark too
    return first == std::string_view::npos || text[first] == '{';
}

}  // namespace

Document::Document(const std::filesystem::path& path) : folder_(path.parent_path()) {
    // The header and the length settle most refusals before a large file is read.
    const size_t length = file_length(path);
    if (length == 0) throw std::runtime_error("the file is empty");
    bytes_held_.add(length);
    const std::vector<uint8_t> header = read_file(path, kGlbHeaderBytes);
    if (starts_like_json(header)) {
        kJsonBytes.check(length);
        json_ = parse_json(read_file(path));
    } else {
        open_glb(path, header, length);
    }
}

void Document::open_glb(const std::filesystem::path& path, Bytes header, size_t length) {
    if (word_at(header, 0) != kGlbMagic) throw std::runtime_error("not a .gltf or .glb file");
    if (word_at(header, 4) != kGlbVersion) {
        throw std::runtime_error(fmt::format("GLB version {} is not supported, only {}",
                                             word_at(header, 4), kGlbVersion));
    }
    const size_t declared = word_at(header, 8);
    if (declared > length) {
        throw std::runtime_error(
            fmt::format("the file is truncated: {} bytes of {}", length, declared));
    }
    glb_ = read_file(path, declared);
    Bytes rest = Bytes(glb_).subspan(std::min(kGlbHeaderBytes, glb_.size()));
    const Bytes text = take_chunk(rest, kJsonChunk);
    if (text.empty()) throw std::runtime_error("the file has no JSON chunk");
    if (rest.size() >= kChunkHeaderBytes) binary_chunk_ = take_chunk(rest, kBinaryChunk);
    json_ = parse_json(text);
}

Bytes Document::buffer_view(const Json& index) {
    const int key = index.index_in((*this)["bufferViews"]);
    const Json view = (*this)["bufferViews"].at(key);
    const Json packed = view.extension(kMeshopt);
    if (!packed) return slice(view);
    if (!unpacked_views_.contains(key)) {
        bytes_held_.add(packed["count"].whole() * packed["byteStride"].whole());
        unpacked_views_[key] = decode_meshopt(packed, slice(packed));
    }
    return unpacked_views_[key];
}

Bytes Document::image(int index) {
    const Json source = (*this)["images"].at(index);
    if (source["bufferView"]) return buffer_view(source["bufferView"]);
    if (!images_.contains(index)) images_[index] = fetch(source["uri"], 0);
    return images_[index];
}

void Document::warn(const std::string& warning) {
    if (warnings_.size() < kMostWarnings && std::ranges::count(warnings_, warning) == 0) {
        warnings_.push_back(warning);
    }
}

std::vector<uint8_t> Document::fetch(const Json& uri, size_t least) {
    if (is_data_uri(uri)) return decode_data_uri(uri);
    const std::filesystem::path path = folder_ / decode_file_uri(uri);
    const size_t length = file_length(path);
    if (length < least) {
        throw std::runtime_error(
            fmt::format("{} is truncated: {} bytes of {}", path.string(), length, least));
    }
    bytes_held_.add(length);
    return read_file(path);
}

Bytes Document::buffer(const Json& index) {
    const int key = index.index_in((*this)["buffers"]);
    const Json source = (*this)["buffers"].at(key);
    const size_t length = source["byteLength"].whole();
    const bool in_glb = key == 0 && !source["uri"] && !glb_.empty();
    if (!in_glb && !buffers_.contains(key)) buffers_[key] = fetch(source["uri"], length);
    const Bytes bytes = in_glb ? binary_chunk_ : buffers_[key];
    if (bytes.size() < length) {
        source.fail(fmt::format("is truncated: {} bytes of {}", bytes.size(), length));
    }
    return bytes.first(length);
}

Bytes Document::slice(const Json& view) {
    const Bytes whole = buffer(view["buffer"]);
    const size_t offset = view["byteOffset"].whole(0);
    const size_t length = view["byteLength"].whole();
    if (offset + length > whole.size()) view.fail("runs past the end of its buffer");
    return whole.subspan(offset, length);
}

}  // namespace gnomon::scene::gltf
