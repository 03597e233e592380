#include "vulkan/casters/packing.h"

#include <meshoptimizer.h>

#include <bit>
#include <cstring>

#include "vulkan/casters/clusters.h"

namespace gnomon::vulkan {
namespace {

// Returns where they start.
uint32_t append(detail::List<uint32_t>& words, const float* first, size_t count) {
    const size_t start = words.size();
    words.resize(start + count);
    std::memcpy(&words[start], first, count * sizeof(float));
    return static_cast<uint32_t>(start);
}

float smallest_triangle(const MeshData& data) {
    const auto corner = [&](size_t i) {
        const float* xyz = data.positions + 3 * size_t{data.indices[i]};
        return vec3(xyz[0], xyz[1], xyz[2]);
    };
    float smallest = kUnlimited;
    for (size_t i = 0; i < data.indices.size(); i += 3) {
        const float size =
            max_component(max(abs(corner(i + 1) - corner(i)), abs(corner(i + 2) - corner(i))));
        smallest = size > 0.0F ? std::min(smallest, size) : smallest;
    }
    return smallest;
}

uint32_t linear_from_srgb(uint32_t code) {
    const double value = code / 255.0;
    const double linear = value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    return static_cast<uint32_t>(std::lround(255.0 * linear));
}

}  // namespace

// Vertices keep their order and number, since a caster may bring its own posed positions.
detail::List<uint32_t> pack_mesh(const detail::MeshWords& mesh, const Packing& packing,
                                 MeshLayout& layout) {
    const MeshData data = mesh.data();
    const std::span<const uint32_t> indices = mesh.indices();
    const size_t vertices = data.vertex_count;
    const bool colored = packing.colors && data.colors != nullptr;
    layout = {static_cast<uint32_t>(indices.size())};
    detail::List<uint32_t> words(indices.begin(), indices.end());
    if (data.positions != nullptr) {
        layout.positions = append(words, data.positions, 3 * vertices);
        layout.finest = smallest_triangle(data);
    }
    if (data.uvs != nullptr || data.alphas != nullptr || colored) {
        layout.cutouts = static_cast<uint32_t>(words.size());
        for (size_t i = 0; i < vertices; ++i) {
            const std::array cutout{data.uvs != nullptr ? data.uvs[2 * i] : 0.0F,
                                    data.uvs != nullptr ? data.uvs[2 * i + 1] : 0.0F,
                                    data.alphas != nullptr ? data.alphas[i] : 1.0F};
            append(words, cutout.data(), cutout.size());
        }
    }
    if (colored) {
        layout.colors = append(words, data.colors, 3 * vertices);
    }
    if (packing.clusters && data.positions != nullptr) {
        const detail::List<float> boxes =
            make_clusters(data, std::span(words).first(indices.size()));
        layout.clusters = append(words, boxes.data(), boxes.size());
    } else {
        meshopt_optimizeVertexCacheFifo(words.data(), indices.data(), indices.size(), vertices, 16);
    }
    return words;
}

// From the centre, vertices far from their own zero lose no more precision, and the box that culls
// them is tight. But a vast mesh may have fine detail near its zero, which a far centre would round
// away. Then the pivot is the point of its box that is nearest to zero.
vec3 pivot_of(const detail::Box& bounds, const MeshLayout& mesh) {
    const dvec3 centre = bounds.centre();
    const bool rounds_away = max_component(abs(centre)) > 0x1p18 * mesh.finest;
    return vec3(rounds_away ? clamp(dvec3(0.0), bounds.min, bounds.max) : centre);
}

detail::List<uint32_t> pack_alpha_map(const AlphaMapData& data, const Packing& packing) {
    const bool colored = packing.colors && data.rgb != nullptr;
    const size_t texels = size_t{data.width} * data.height;
    const size_t plane = (texels + 3) / 4;
    detail::List<uint32_t> words(2 + plane * (colored ? 4 : 1));
    words[0] = data.width | data.height << 16;
    words[1] = static_cast<uint32_t>(data.wrap_u) | static_cast<uint32_t>(data.wrap_v) << 2 |
               (data.nearest ? kMapNearest : 0) | (colored ? kMapColored : 0);
    std::array<uint32_t, 256> linear{};
    for (uint32_t code = 0; colored && code < linear.size(); ++code) {
        linear[code] = linear_from_srgb(code);
    }
    for (size_t i = 0; i < texels; ++i) {
        words[2 + i / 4] |= uint32_t{data.alpha[i * data.stride]} << (i % 4 * 8);
        for (size_t channel = 0; colored && channel < 3; ++channel) {
            words[2 + (channel + 1) * plane + i / 4] |= linear[data.rgb[i * data.stride + channel]]
                                                        << (i % 4 * 8);
        }
    }
    return words;
}

Coverage coverage_of(const Geometry& geometry, const detail::MeshSummary& mesh) {
    using Kind = Coverage::Kind;
    // Just over a half, so that a surface that passes exactly half casts nowhere.
    constexpr float kMostlyStopped = 0.5001F;
    const bool alpha_varies = geometry.alpha_map || mesh.has_alphas != 0;
    if (geometry.opacity < geometry.alpha_cutoff && (!alpha_varies || geometry.opacity == 0.0F)) {
        return {Kind::Nowhere};
    }
    if (!geometry.translucent()) {
        return geometry.alpha_cutoff > 0.0F && alpha_varies
                   ? Coverage{Kind::Cut, geometry.alpha_cutoff / geometry.opacity}
                   : Coverage{};
    }
    const float passed =
        0.2126F * geometry.tint[0] + 0.7152F * geometry.tint[1] + 0.0722F * geometry.tint[2];
    if (alpha_varies || (mesh.has_colors != 0 && passed > 0.0F)) {
        return {Kind::Tinted, kMostlyStopped};
    }
    const float stopped = (geometry.blended ? geometry.opacity : 1.0F) * (1.0F - passed);
    return {stopped >= kMostlyStopped ? Kind::Everywhere : Kind::Nowhere};
}

}  // namespace gnomon::vulkan
