#include "vulkan/casters/packing.h"

#include <meshoptimizer.h>

#include <bit>
#include <cstring>

#include "vulkan/casters/clusters.h"
#include "world/validate.h"

namespace gnomon::vulkan {
namespace {

constexpr uint32_t kMaxVertices = 1 << 26;
constexpr uint32_t kMaxAlphaSize = 16384;

// Appends one vertex's `count` floats, or `fallback`s if the host has no such attribute.
void append(std::vector<uint32_t>& words, const float* first, uint32_t stride, uint32_t vertex,
            size_t count, float fallback) {
    words.resize(words.size() + count, std::bit_cast<uint32_t>(fallback));
    if (first != nullptr) {
        const size_t bytes = count * sizeof(float);
        std::memcpy(
            &words[words.size() - count],
            reinterpret_cast<const std::byte*>(first) + vertex * (stride != 0 ? stride : bytes),
            bytes);
    }
}

}  // namespace

// Vertices keep their order and number, since a caster may bring its own posed positions.
Result<PackedMesh> pack_mesh(const MeshData& data, bool clustered) {
    std::vector<uint32_t> indices(data.indices.width() != 0 ? data.indices.size()
                                                            : data.vertex_count);
    for (size_t i = 0; i < indices.size(); ++i) {
        indices[i] = data.indices[i];
    }
    const auto in_range = [&](uint32_t index) { return index < data.vertex_count; };
    const auto spans = [](uint32_t stride, uint32_t floats) {
        return stride == 0 || stride >= floats * sizeof(float);
    };
    const Status status = detail::require({
        {!indices.empty() && indices.size() % 3 == 0,
         "a mesh needs three indices for each triangle, and at least one triangle"},
        {data.vertex_count <= kMaxVertices, "a mesh may have at most 67,108,864 vertices"},
        {std::all_of(indices.begin(), indices.end(), in_range),
         "a mesh has an index at or past its vertex_count"},
        {spans(data.position_stride, 3) && spans(data.uv_stride, 2) && spans(data.alpha_stride, 1),
         "a mesh's stride is smaller than its attribute; strides are in bytes"},
    });
    if (!status) {
        return {.status = status};
    }

    PackedMesh mesh{
        {.index_count = static_cast<uint32_t>(indices.size()), .has_uvs = data.uvs != nullptr}};
    std::vector<uint32_t>& words = mesh.words;
    words = indices;
    if (data.positions != nullptr) {
        mesh.layout.positions = static_cast<uint32_t>(words.size());
        for (uint32_t vertex = 0; vertex < data.vertex_count; ++vertex) {
            append(words, data.positions, data.position_stride, vertex, 3, 0.0F);
        }
    }
    if (data.uvs != nullptr || data.alphas != nullptr) {
        mesh.layout.cutouts = static_cast<uint32_t>(words.size());
        for (uint32_t vertex = 0; vertex < data.vertex_count; ++vertex) {
            append(words, data.uvs, data.uv_stride, vertex, 2, 0.0F);
            append(words, data.alphas, data.alpha_stride, vertex, 1, 1.0F);
        }
    }
    const auto finite = [](uint32_t word) { return std::isfinite(std::bit_cast<float>(word)); };
    if (!std::all_of(words.begin() + mesh.layout.index_count, words.end(), finite)) {
        return {.status =
                    detail::invalid("a mesh's positions, uvs or alphas hold a NaN or an infinity")};
    }
    if (clustered && data.positions != nullptr) {
        const std::vector<float> boxes =
            make_clusters(data, std::span(words).first(indices.size()));
        mesh.layout.clusters = static_cast<uint32_t>(words.size());
        append(words, boxes.data(), 0, 0, boxes.size(), 0.0F);
    } else {
        meshopt_optimizeVertexCacheFifo(words.data(), indices.data(), indices.size(),
                                        data.vertex_count, 16);
    }
    return {std::move(mesh)};
}

Result<std::vector<uint32_t>> pack_alpha_map(const AlphaMapData& data) {
    const Status status = detail::require({
        {data.alpha != nullptr && data.stride > 0,
         "an alpha map needs its texels and a stride of at least 1"},
        {data.width >= 1 && data.width <= kMaxAlphaSize && data.height >= 1 &&
             data.height <= kMaxAlphaSize,
         "an alpha map's width and height must be from 1 to 16,384"},
        {data.wrap_u <= Wrap::Clamp && data.wrap_v <= Wrap::Clamp,
         "an alpha map's wrap is not one of its enum's values"},
    });
    if (!status) {
        return {.status = status};
    }
    const size_t texels = size_t{data.width} * data.height;
    std::vector<uint32_t> words(2 + (texels + 3) / 4);
    words[0] = data.width | data.height << 16;
    words[1] = static_cast<uint32_t>(data.wrap_u) | static_cast<uint32_t>(data.wrap_v) << 2 |
               (data.nearest ? 16 : 0);
    for (size_t i = 0; i < texels; ++i) {
        words[2 + i / 4] |= uint32_t{data.alpha[i * data.stride]} << (i % 4 * 8);
    }
    return {std::move(words)};
}

}  // namespace gnomon::vulkan
