// The tree over one mesh's quads, in the mesh's own space.
#pragma once

#include "rays/builder.h"
#include "rays/quads.h"
#include "world/mesh_words.h"

namespace gnomon::detail::rays {

uint32_t leaf_rows_of(const MeshSummary& mesh);

// The point that a still mesh's tree counts from: near the mesh if that is far from its own zero,
// so that rays reach it with all their bits. Subtracting it from a vertex is exact.
vec3 pivot_of(const Extent& extent);

class MeshTree {
public:
    // Where a branch lies, and its first child, from the root.
    struct Place {
        uint32_t row = 0;
        uint32_t children = 0;
    };

    // `mesh` is tightly packed, here and below.
    MeshTree(const MeshData& mesh, uint32_t leaf_rows, bool keeps_shape);

    // What any tree over these quads fits in.
    uint64_t most_rows() const;

    // Sorts the quads by where they now lie, and replaces `rows`.
    void build(const MeshData& mesh, const vec3& pivot, List<Row>& rows);
    // Rewrites corners and boxes. Returns what a ray now costs, over what it did when built.
    float refit(const float* positions, std::span<Row> rows);

    std::span<const Quad> quads() const { return quads_; }
    std::span<const Branch> branches() const { return branches_; }
    std::span<const Place> places() const { return places_; }
    uint32_t leaf_rows() const { return leaf_rows_; }

private:
    void write_attributes(const MeshData& mesh, const Quad& quad, Row* rows) const;

    List<Quad> quads_;
    List<Branch> branches_;
    List<Place> places_;
    List<Aabb> bounds_;  // of each branch
    Float4 pivot_{};
    uint32_t leaf_rows_;
    float built_cost_ = 1.0F;
};

constexpr Status kMeshTooLarge{Error::LimitExceeded,
                               "this mesh's tree would take over 512 MiB; split the mesh"};

// Builds the tree that a mesh's still casters share, and stores it in the mesh.
Status add_tree(MeshWords& mesh);

}  // namespace gnomon::detail::rays
