#include "world/mesh_words.h"

#include <new>

#include "world/validate.h"

namespace gnomon::detail {
namespace {

constexpr uint32_t kMeshSignature = 0x676E0000 + GNOMON_VERSION;

struct MeshHeader {
    uint64_t checksum = 0;  // of all that follows it
    uint32_t signature = kMeshSignature;
    uint32_t unused = 0;
    MeshSummary summary;
};

// Where each part starts, in bytes.
struct MeshParts {
    explicit MeshParts(const MeshSummary& mesh) {
        const uint64_t floats = uint64_t{mesh.vertex_count} * sizeof(float);
        positions = sizeof(MeshHeader) + uint64_t{mesh.triangle_count} * 3 * sizeof(uint32_t);
        uvs = positions + (mesh.has_positions != 0 ? 3 * floats : 0);
        alphas = uvs + (mesh.has_uvs != 0 ? 2 * floats : 0);
        colors = alphas + (mesh.has_alphas != 0 ? floats : 0);
        end = colors + (mesh.has_colors != 0 ? 3 * floats : 0);
        tree = (end + kBlockAlignment - 1) / kBlockAlignment * kBlockAlignment;
    }

    uint64_t positions, uvs, alphas, colors, end, tree;
};

MeshHeader& header_of(List<std::byte>& bytes) {
    return *std::launder(reinterpret_cast<MeshHeader*>(bytes.data()));
}

// Each step is one to one in the sum so far, so any change to a single word shows.
uint64_t checksum_of(std::span<const std::byte> bytes) {
    uint64_t sum = bytes.size();
    for (size_t at = sizeof(uint64_t); at + sizeof(uint64_t) <= bytes.size(); at += sizeof(sum)) {
        uint64_t word = 0;
        std::memcpy(&word, &bytes[at], sizeof(word));
        sum = ((sum ^ sum >> 32) + word) * 0x9E3779B97F4A7C15;
    }
    return sum;
}

bool is_coordinate(float value) {
    return std::abs(value) <= static_cast<float>(kLargest);
}

Status check_contents(const MeshWords& mesh) {
    const MeshParts parts(mesh.summary());
    const std::span<const uint32_t> indices = mesh.indices();
    const auto* values = reinterpret_cast<const float*>(mesh.bytes.data() + parts.positions);
    return require({
        {*std::max_element(indices.begin(), indices.end()) < mesh.summary().vertex_count,
         "a mesh has an index at or past its vertex_count"},
        {std::all_of(values, values + (parts.end - parts.positions) / sizeof(float), is_coordinate),
         "a mesh's positions, uvs, alphas or colors hold a NaN, an infinity or a number beyond "
         "1e15"},
    });
}

}  // namespace

Extent extent_of(const Strided<float>& positions) {
    Extent extent;
    vec3 poison;  // NaN once any coordinate is not finite, which min and max would pass over
    for (size_t vertex = 0; vertex < positions.count; ++vertex) {
        const vec3 point(positions.at(vertex, 0), positions.at(vertex, 1), positions.at(vertex, 2));
        extent = {min(extent.min, point), max(extent.max, point)};
        poison += point * 0.0F;
    }
    const float farthest = max_component(max(-extent.min, extent.max));
    return poison == vec3(0.0F) && is_coordinate(farthest) ? extent : Extent{};
}

Result<MeshWords> MeshWords::pack(const MeshData& data, MethodSet methods) {
    if (const Status status = validate(data); !status) {
        return {.status = status};
    }
    const MeshSummary summary{.vertex_count = data.vertex_count,
                              .triangle_count = static_cast<uint32_t>(data.triangle_count()),
                              .methods = methods,
                              .has_positions = data.positions != nullptr,
                              .has_uvs = data.uvs != nullptr,
                              .has_alphas = data.alphas != nullptr,
                              .has_colors = data.colors != nullptr};
    const MeshParts parts(summary);
    if (parts.tree > List<std::byte>().max_size()) {
        return {.status = {Error::LimitExceeded, "this mesh is too large to address; split it"}};
    }
    MeshWords mesh;
    mesh.bytes.resize(static_cast<size_t>(parts.tree));
    new (mesh.bytes.data()) MeshHeader{.summary = summary};
    const std::span<uint32_t> indices = mesh.indices();
    for (size_t corner = 0; corner < indices.size(); ++corner) {
        indices[corner] = data.indices[corner];
    }
    const auto copy = [&](const float* first, uint32_t stride, size_t values, uint64_t offset) {
        Strided(first, stride, values, data.vertex_count).copy_to(mesh.bytes.data() + offset);
    };
    copy(data.positions, data.position_stride, 3, parts.positions);
    copy(data.uvs, data.uv_stride, 2, parts.uvs);
    copy(data.alphas, data.alpha_stride, 1, parts.alphas);
    copy(data.colors, data.color_stride, 3, parts.colors);
    if (const Status status = check_contents(mesh); !status) {
        return {.status = status};
    }
    if (const float* positions = mesh.data().positions) {
        Extent extent;
        for (const size_t vertex : indices) {
            const vec3 point = vec3::each([&](int axis) { return positions[3 * vertex + axis]; });
            extent = {min(extent.min, point), max(extent.max, point)};
        }
        header_of(mesh.bytes).summary.extent = extent;
    }
    return {std::move(mesh)};
}

void MeshWords::set_tree(std::span<const std::byte> tree) {
    const auto start = static_cast<size_t>(MeshParts(summary()).tree);
    bytes.resize(start + tree.size());
    std::memcpy(bytes.data() + start, tree.data(), tree.size());
}

void MeshWords::seal() {
    header_of(bytes).checksum = checksum_of(bytes);
}

Result<MeshWords> MeshWords::unpack(std::span<const std::byte> sealed) {
    MeshHeader header{.signature = 0};
    if (sealed.size() >= sizeof(header)) {
        std::memcpy(&header, sealed.data(), sizeof(header));
    }
    const Status status = require({
        {header.signature == kMeshSignature,
         "these bytes are not a PreparedMesh of this release; prepare the mesh again"},
        {header.summary.triangle_count > 0 && MeshParts(header.summary).tree <= sealed.size() &&
             sealed.size() % sizeof(uint64_t) == 0 && header.checksum == checksum_of(sealed),
         "a PreparedMesh's bytes were cut short or changed; pass all that bytes() gave"},
    });
    if (!status) {
        return {.status = status};
    }
    MeshWords mesh;
    mesh.bytes.assign(sealed.begin(), sealed.end());
    const Status contents = check_contents(mesh);
    return {contents ? std::move(mesh) : MeshWords{}, contents};
}

PreparedMesh MeshWords::to_prepared() && {
    PreparedMesh mesh;
    mesh.words_ = std::make_unique<MeshWords>(std::move(*this));
    return mesh;
}

const MeshSummary& MeshWords::summary() const {
    return std::launder(reinterpret_cast<const MeshHeader*>(bytes.data()))->summary;
}

MeshData MeshWords::data() const {
    const MeshSummary& mesh = summary();
    const MeshParts parts(mesh);
    const auto floats = [&](uint8_t present, uint64_t offset) {
        return present != 0 ? reinterpret_cast<const float*>(bytes.data() + offset) : nullptr;
    };
    return {.indices = indices(),
            .vertex_count = mesh.vertex_count,
            .positions = floats(mesh.has_positions, parts.positions),
            .uvs = floats(mesh.has_uvs, parts.uvs),
            .alphas = floats(mesh.has_alphas, parts.alphas),
            .colors = floats(mesh.has_colors, parts.colors)};
}

std::span<const uint32_t> MeshWords::indices() const {
    return {reinterpret_cast<const uint32_t*>(bytes.data() + sizeof(MeshHeader)),
            size_t{summary().triangle_count} * 3};
}

std::span<uint32_t> MeshWords::indices() {
    return {reinterpret_cast<uint32_t*>(bytes.data() + sizeof(MeshHeader)),
            size_t{summary().triangle_count} * 3};
}

std::span<const std::byte> MeshWords::tree() const {
    return std::span(bytes).subspan(static_cast<size_t>(MeshParts(summary()).tree));
}

MeshWords MeshWords::without_tree() const {
    MeshWords plain;
    plain.bytes.assign(bytes.data(), tree().data());
    return plain;
}

}  // namespace gnomon::detail
