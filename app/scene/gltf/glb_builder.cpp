#include "scene/gltf/glb_builder.h"

#include <algorithm>

#include "scene/capacity.h"

namespace gnomon::scene::gltf {
namespace {

size_t word_aligned(size_t length) {
    return (length + 3) / 4 * 4;
}

void put_bytes(std::vector<uint8_t>& out, const void* data, size_t length) {
    const auto* first = static_cast<const uint8_t*>(data);
    out.insert(out.end(), first, first + length);
}

void put_word(std::vector<uint8_t>& out, size_t word) {
    for (int shift = 0; shift < 32; shift += 8) out.push_back(static_cast<uint8_t>(word >> shift));
}

// glTF requires these of positions and key times.
void add_range(nlohmann::json& accessor, std::span<const float> numbers, size_t width) {
    std::vector<float> low(width, std::numeric_limits<float>::max());
    std::vector<float> high(width, std::numeric_limits<float>::lowest());
    for (size_t i = 0; i < numbers.size(); ++i) {
        low[i % width] = std::min(low[i % width], numbers[i]);
        high[i % width] = std::max(high[i % width], numbers[i]);
    }
    accessor["min"] = low;
    accessor["max"] = high;
}

}  // namespace

GlbBuilder::GlbBuilder() {
    root_["asset"]["version"] = "2.0";
    root_["asset"]["generator"] = "gnomon";
}

size_t GlbBuilder::add(const char* list, nlohmann::json item) {
    root_[list].push_back(std::move(item));
    return root_[list].size() - 1;
}

size_t GlbBuilder::add_once(const char* list, nlohmann::json item) {
    const nlohmann::json& items = root_[list];
    for (size_t i = 0; i < items.size(); ++i) {
        if (items[i] == item) return i;
    }
    return add(list, std::move(item));
}

size_t GlbBuilder::add_view(std::span<const std::byte> bytes) {
    const size_t offset = binary_.size();
    binary_.insert(binary_.end(), bytes.begin(), bytes.end());
    binary_.resize(word_aligned(binary_.size()));
    return add("bufferViews",
               {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

nlohmann::json& GlbBuilder::extend(nlohmann::json& owner, const char* extension) {
    extensions_.insert(extension);
    return owner["extensions"].emplace(extension, nlohmann::json::object()).first.value();
}

std::vector<uint8_t> GlbBuilder::finish() {
    if (!binary_.empty()) add("buffers", {{"byteLength", binary_.size()}});
    if (!extensions_.empty()) root_["extensionsUsed"] = extensions_;
    // A reader that ignored this one would lose geometry.
    if (extensions_.contains(kInstancing)) add("extensionsRequired", kInstancing);
    std::string text = root_.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    text.resize(word_aligned(text.size()), ' ');
    const size_t length = kGlbHeaderBytes + kChunkHeaderBytes + text.size() +
                          (binary_.empty() ? 0 : kChunkHeaderBytes + binary_.size());
    kFileBytes.check(length);

    std::vector<uint8_t> glb;
    glb.reserve(length);
    put_word(glb, kGlbMagic);
    put_word(glb, kGlbVersion);
    put_word(glb, length);
    const auto put_chunk = [&](uint32_t type, const auto& content) {
        put_word(glb, content.size());
        put_word(glb, type);
        put_bytes(glb, content.data(), content.size());
    };
    put_chunk(kJsonChunk, text);
    if (!binary_.empty()) put_chunk(kBinaryChunk, binary_);
    return glb;
}

size_t GlbBuilder::describe(std::span<const std::byte> bytes, Component component, size_t width,
                            size_t count) {
    nlohmann::json accessor;
    accessor["bufferView"] = add_view(bytes);
    accessor["componentType"] = component;
    accessor["count"] = count;
    accessor["type"] = kShapeNames[std::ranges::find(kShapeWidths, width) - kShapeWidths.begin()];
    if (component == Component::F32) {
        add_range(accessor, {reinterpret_cast<const float*>(bytes.data()), count * width}, width);
    }
    return add("accessors", std::move(accessor));
}

}  // namespace gnomon::scene::gltf
