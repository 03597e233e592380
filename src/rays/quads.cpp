#include "rays/quads.h"

namespace gnomon::detail::rays {
namespace {

// Neighbours are seldom far apart in a mesh's list, so a table that forgets finds most of them,
// and stays in the cache.
constexpr uint32_t kEdgeTableBits = 13;

class Pairer {
public:
    Pairer(const MeshData& mesh, bool keeps_shape)
        : mesh_(mesh),
          keeps_shape_(keeps_shape),
          bits_(std::min<uint32_t>(kEdgeTableBits, std::bit_width(mesh.triangle_count()) + 3)),
          waiting_(size_t{1} << bits_) {
        quads.reserve(mesh.triangle_count());
    }

    void add(const Quad& triangle) {
        const Aabb box = bounds_of(triangle, mesh_.positions);
        const std::array<uint32_t, 4> keys{key_of(triangle[0]), key_of(triangle[1]),
                                           key_of(triangle[2]), key_of(triangle[0])};
        Quad* best = nullptr;
        Quad joined{};
        float most_saved = 0.0F;
        for (uint32_t edge = 0; edge < 3; ++edge) {
            // A neighbour runs along the same edge the other way.
            const uint32_t entry = waiting_[slot_of(keys[edge + 1], keys[edge])];
            if (entry == 0) {
                continue;
            }
            Quad& other = quads[entry / 4];
            const uint32_t end = entry % 4;
            if (other[3] != other[0] || !same(other[end - 1], triangle[edge + 1]) ||
                !same(other[end], triangle[edge])) {
                continue;
            }
            const Aabb other_box = bounds_of(other, mesh_.positions);
            const float saved = box.area() + other_box.area() - box.joined(other_box).area();
            if (saved >= most_saved) {
                most_saved = saved;
                best = &other;
                joined = {other[end], other[(end + 1) % 3], other[end - 1],
                          triangle[(edge + 2) % 3]};
            }
        }
        if (best != nullptr) {
            *best = joined;
            return;
        }
        for (uint32_t edge = 0; edge < 3; ++edge) {
            waiting_[slot_of(keys[edge], keys[edge + 1])] =
                static_cast<uint32_t>(quads.size()) * 4 + edge + 1;
        }
        quads.push_back(triangle);
    }

    List<Quad> quads;

private:
    uint32_t key_of(size_t vertex) const {
        if (!keeps_shape_) {
            return static_cast<uint32_t>(vertex);
        }
        const float* p = mesh_.positions + 3 * vertex;
        return bits_of(p[0]) + std::rotl(bits_of(p[1]), 11) + std::rotl(bits_of(p[2]), 22);
    }

    size_t slot_of(uint32_t from, uint32_t to) const {
        const uint64_t mixed = (uint64_t{from} << 32 | to) * 0x9E3779B97F4A7C15;
        return static_cast<size_t>(((mixed ^ mixed >> 29) * 0x9E3779B97F4A7C15) >> (64 - bits_));
    }

    bool same(size_t a, size_t b) const {
        const auto alike = [&](const float* values, size_t width) {
            return values == nullptr ||
                   std::equal(values + a * width, values + (a + 1) * width, values + b * width);
        };
        return a == b || (keeps_shape_ && alike(mesh_.positions, 3) && alike(mesh_.uvs, 2) &&
                          alike(mesh_.alphas, 1) && alike(mesh_.colors, 3));
    }

    const MeshData& mesh_;
    bool keeps_shape_;
    uint32_t bits_;
    List<uint32_t> waiting_;  // a lone triangle's quad x 4, plus the corner at which its edge ends
};

}  // namespace

List<Quad> pair_triangles(const MeshData& mesh, bool keeps_shape) {
    Pairer pairer(mesh, keeps_shape);
    for (size_t corner = 0; corner < 3 * mesh.triangle_count(); corner += 3) {
        pairer.add({mesh.indices[corner], mesh.indices[corner + 1], mesh.indices[corner + 2],
                    mesh.indices[corner]});
    }
    return std::move(pairer.quads);
}

}  // namespace gnomon::detail::rays
