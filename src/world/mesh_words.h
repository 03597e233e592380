// A checked mesh in one block of bytes: what a PreparedMesh holds.
#pragma once

#include "base/geometry.h"
#include "base/strided.h"

namespace gnomon::detail {

// Bounds of float positions.
struct Extent {
    vec3 min{kUnlimited};
    vec3 max{-kUnlimited};

    bool empty() const { return min.x > max.x; }
};

// Empty if a coordinate is not finite, or is beyond 1e15.
Extent extent_of(const Strided<float>& positions);

struct MeshSummary {
    uint32_t vertex_count = 0;
    uint32_t triangle_count = 0;
    Extent extent;          // of the vertices that triangles use; empty with no positions
    MethodSet methods = 0;  // that it was prepared for
    uint8_t has_positions = 0;
    uint8_t has_uvs = 0;
    uint8_t has_alphas = 0;
    uint8_t has_colors = 0;
};

// In order: a header, 32-bit indices, each attribute tightly packed, and the tree that rays built.
// Vertices keep their order and number, since a caster may bring its own posed positions.
struct MeshWords : HostAllocated {
    // Checks and copies. Once the methods have done their work on it, seal it.
    static Result<MeshWords> pack(const MeshData& data, MethodSet methods);
    void set_tree(std::span<const std::byte> tree);
    void seal();
    // Checks and copies what a sealed one's `bytes` held.
    static Result<MeshWords> unpack(std::span<const std::byte> sealed);

    // Null if it holds no mesh.
    static const MeshWords* of(const PreparedMesh& mesh) { return mesh.words_.get(); }
    PreparedMesh to_prepared() &&;

    const MeshSummary& summary() const;
    MeshData data() const;  // with 32-bit indices, and tightly packed
    std::span<const uint32_t> indices() const;
    std::span<uint32_t> indices();            // a method may reorder the triangles before sealing
    std::span<const std::byte> tree() const;  // aligned to 16 bytes
    MeshWords without_tree() const;

    List<std::byte> bytes;
};

}  // namespace gnomon::detail
