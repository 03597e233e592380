// Reads the rays' buffer as gnomon/rays/layout.glsl describes it, in doubles and with no tolerance.
#pragma once

#include <bit>
#include <cstring>

#include "core/shapes.h"
#include "rays/rows.h"

namespace gnomon::test {

struct Segment {
    dvec3 start;
    dvec3 way;  // to its end
};

inline bool crosses(const Segment& ray, const dvec3& p, const dvec3& q, const dvec3& r) {
    const dvec3 weights(glm::dot(ray.way, glm::cross(q - ray.start, r - q)),
                        glm::dot(ray.way, glm::cross(r - ray.start, p - r)),
                        glm::dot(ray.way, glm::cross(p - ray.start, q - p)));
    const dvec3 normal = glm::cross(q - p, r - p);
    const double along = glm::dot(normal, p - ray.start) / glm::dot(normal, ray.way);
    return weights.x * weights.y > 0.0 && weights.x * weights.z > 0.0 && along > 0.0 && along < 1.0;
}

// What one segment met, on its whole way through the opaque casters.
struct Crossing {
    int triangles = 0;
    int nodes = 0;
    int deepest = 0;  // level, in any one tree
};

class Words {
public:
    explicit Words(std::span<const std::byte> bytes) : bytes_(bytes) {}

    // The segment is relative to Frame::origin.
    Crossing cross(Segment ray) const {
        using namespace detail::rays;
        ray.start += xyz(GNOMON_WORDS_HIGH) + xyz(GNOMON_WORDS_LOW);
        Crossing crossing;
        if (const uint32_t root = row(GNOMON_WORDS_HIGH)[3]; root != 0) {
            visit({root, GNOMON_OPAQUE_ROWS, true}, root, 1, ray, crossing);
        }
        return crossing;
    }

private:
    struct Tree {
        uint32_t root;
        uint32_t leaf_rows;
        bool of_casters;
    };

    std::array<uint32_t, 4> row(size_t index) const {
        std::array<uint32_t, 4> words{};
        if (16 * index + 16 > bytes_.size()) {
            throw std::out_of_range("a row lies outside the buffer");
        }
        std::memcpy(words.data(), &bytes_[16 * index], 16);
        return words;
    }
    static double number(uint32_t word) { return std::bit_cast<float>(word); }
    dvec3 xyz(uint32_t index) const {
        return {number(row(index)[0]), number(row(index)[1]), number(row(index)[2])};
    }
    dvec3 w_column(uint32_t first) const {
        return {number(row(first)[3]), number(row(first + 1)[3]), number(row(first + 2)[3])};
    }

    bool meets(const Segment& ray, uint32_t node, uint32_t child) const {
        const dvec3 centre = w_column(node) + xyz(node + child) - ray.start;
        double enters = 0.0;
        double leaves = 1.0;
        for (int axis = 0; axis < 3; ++axis) {
            const double half = number(row(node + child)[axis] << 16) / std::abs(ray.way[axis]);
            enters = std::max(enters, centre[axis] / ray.way[axis] - half);
            leaves = std::min(leaves, centre[axis] / ray.way[axis] + half);
        }
        return enters <= leaves;
    }

    void visit(const Tree& tree, uint32_t node, int level, const Segment& ray,
               Crossing& crossing) const {
        using namespace detail::rays;
        ++crossing.nodes;
        crossing.deepest = std::max(crossing.deepest, level);
        const uint32_t link = row(node + 3)[3];
        uint32_t at = tree.root + (link >> GNOMON_LINK_ROW);
        for (uint32_t child = 0; child < 4 && (link >> child & 1) != 0; ++child) {
            const bool leaf = child < (link >> GNOMON_LINK_LEAVES & 7);
            if (meets(ray, node, child)) {
                if (!leaf) {
                    visit(tree, at, level + 1, ray, crossing);
                } else if (tree.of_casters) {
                    enter(at, ray, crossing);
                } else {
                    crossing.triangles += crosses(ray, xyz(at), xyz(at + 1), xyz(at + 2)) ? 1 : 0;
                    crossing.triangles += crosses(ray, xyz(at), xyz(at + 2), w_column(at)) ? 1 : 0;
                }
            }
            at += leaf ? tree.leaf_rows : GNOMON_NODE_ROWS;
        }
    }

    void enter(uint32_t instance, const Segment& ray, Crossing& crossing) const {
        using namespace detail::rays;
        const glm::dmat3 rows(xyz(instance), xyz(instance + 1), xyz(instance + 2));
        const dvec3 offset = ray.start - xyz(instance + GNOMON_INSTANCE_ANCHOR);
        const uint32_t root = row(instance + GNOMON_INSTANCE_ANCHOR)[3];
        visit({root, row(instance + GNOMON_INSTANCE_MATERIAL)[1] & GNOMON_LEAF_ROWS, false}, root,
              1, {offset * rows + w_column(instance), ray.way * rows}, crossing);
    }

    std::span<const std::byte> bytes_;
};

}  // namespace gnomon::test
