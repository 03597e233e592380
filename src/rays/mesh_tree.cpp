#include "rays/mesh_tree.h"

namespace gnomon::detail::rays {
namespace {

uint32_t pack_unorms(float low, float high) {
    const auto unorm = [](float value) {
        return static_cast<uint32_t>(std::lround(std::clamp(value, 0.0F, 1.0F) * 65535.0F));
    };
    return unorm(low) | unorm(high) << 16;
}

// The row whose words are `word` of each corner.
template <class Function>
Row row_over(const Quad& quad, const Function& word) {
    return {word(quad[0]), word(quad[1]), word(quad[2]), word(quad[3])};
}

}  // namespace

uint32_t leaf_rows_of(const MeshSummary& mesh) {
    return GNOMON_QUAD_ROWS + (mesh.has_uvs != 0 ? GNOMON_UV_ROWS : 0) +
           (mesh.has_alphas != 0 || mesh.has_colors != 0 ? GNOMON_COLOR_ROWS : 0);
}

vec3 pivot_of(const Extent& extent) {
    // Sterbenz's lemma: floats within a factor of two of each other subtract exactly.
    return vec3::each([&](int axis) {
        const float low = extent.min[axis];
        const float high = extent.max[axis];
        const bool far_off =
            (low > 0.0F && high <= 2.0F * low) || (high < 0.0F && low >= 2.0F * high);
        return far_off ? 0.5F * (low + high) : 0.0F;
    });
}

MeshTree::MeshTree(const MeshData& mesh, uint32_t leaf_rows, bool keeps_shape)
    : quads_(pair_triangles(mesh, keeps_shape)), leaf_rows_(leaf_rows) {}

uint64_t MeshTree::most_rows() const {
    const auto count = static_cast<uint32_t>(quads_.size());
    return uint64_t{count} * leaf_rows_ + uint64_t{most_branches(count)} * GNOMON_NODE_ROWS;
}

void MeshTree::build(const MeshData& mesh, const vec3& pivot, List<Row>& rows) {
    List<Item> items;
    items.reserve(quads_.size());
    for (const Quad& quad : quads_) {
        items.emplace_back(bounds_of(quad, mesh.positions), static_cast<uint32_t>(items.size()));
    }
    build_tree(items, GNOMON_TREE_LEVELS, branches_);
    items = List<Item>();

    places_.assign(branches_.size(), {});
    bounds_.resize(branches_.size());
    rows.resize(quads_.size() * leaf_rows_ + branches_.size() * GNOMON_NODE_ROWS);
    uint32_t next = GNOMON_NODE_ROWS;
    for (size_t index = 0; index < branches_.size(); ++index) {
        const Branch& branch = branches_[index];
        places_[index].children = next;
        for (uint32_t child = 0; child < branch.leaves; ++child, next += leaf_rows_) {
            write_attributes(mesh, quads_[branch.children[child]], &rows[next] + GNOMON_QUAD_ROWS);
        }
        for (uint32_t child = branch.leaves; child < branch.count; ++child) {
            places_[branch.children[child]].row = next;
            next += GNOMON_NODE_ROWS;
        }
    }
    pivot_ = to_float4(pivot);
    built_cost_ = 1.0F;
    built_cost_ = refit(mesh.positions, rows);
}

void MeshTree::write_attributes(const MeshData& mesh, const Quad& quad, Row* rows) const {
    if (mesh.uvs != nullptr) {
        *rows++ = row_over(quad, [&](size_t vertex) { return bits_of(mesh.uvs[2 * vertex]); });
        *rows++ = row_over(quad, [&](size_t vertex) { return bits_of(mesh.uvs[2 * vertex + 1]); });
    }
    if (mesh.alphas != nullptr || mesh.colors != nullptr) {
        const auto color = [&](size_t vertex, size_t channel) {
            return mesh.colors != nullptr ? mesh.colors[3 * vertex + channel] : 1.0F;
        };
        *rows++ = row_over(quad, [&](size_t vertex) {
            return pack_unorms(mesh.alphas != nullptr ? mesh.alphas[vertex] : 1.0F,
                               color(vertex, 0));
        });
        *rows = row_over(
            quad, [&](size_t vertex) { return pack_unorms(color(vertex, 1), color(vertex, 2)); });
    }
}

float MeshTree::refit(const float* positions, std::span<Row> rows) {
    float area = 0.0F;
    for (size_t index = branches_.size(); index-- > 0;) {
        const Branch& branch = branches_[index];
        std::array<Aabb, kBranching> boxes;
        Row* leaf = &rows[places_[index].children];
        for (uint32_t child = 0; child < branch.leaves; ++child, leaf += leaf_rows_) {
            const Quad& quad = quads_[branch.children[child]];
            const Float4 last = position_of(positions, quad[3]) - pivot_;
            boxes[child] = {last, last};
            for (int corner = 0; corner < 3; ++corner) {
                Float4 point = position_of(positions, quad[corner]) - pivot_;
                boxes[child].add(point);
                point[3] = last[corner];
                leaf[corner] = std::bit_cast<Row>(point);
            }
        }
        for (uint32_t child = branch.leaves; child < branch.count; ++child) {
            boxes[child] = bounds_[branch.children[child]];
        }
        bounds_[index] = write_node(std::span(boxes).first(branch.count), branch.leaves,
                                    places_[index].children, &rows[places_[index].row]);
        area += bounds_[index].area();
    }
    // The root is met by every ray that counts, so the cost is at least 1, even for a point.
    const float root = bounds_[0].area();
    return (root > 0.0F ? area / root : 1.0F) / built_cost_;
}

Status add_tree(MeshWords& mesh) {
    const MeshSummary summary = mesh.summary();
    if (summary.has_positions == 0) {
        return {};
    }
    const uint32_t leaf_rows = leaf_rows_of(summary);
    if (uint64_t{summary.triangle_count} / 2 * leaf_rows > kMaxTreeRows) {
        return kMeshTooLarge;
    }
    List<Row> rows;
    {
        MeshTree tree(mesh.data(), leaf_rows, true);
        if (tree.most_rows() > kMaxTreeRows) {
            return kMeshTooLarge;
        }
        tree.build(mesh.data(), pivot_of(summary.extent), rows);
    }
    mesh.set_tree(std::as_bytes(std::span(rows)));
    return {};
}

}  // namespace gnomon::detail::rays
