#include "scene/gltf/repair.h"

#include <algorithm>
#include <array>

namespace gnomon::scene::gltf {
namespace {

constexpr float kRoundingSlack = 4e-7F;

bool has_direction(const glm::vec3& vector) {
    return std::isnormal(glm::dot(vector, vector));
}

template <typename T>
void keep_only(std::vector<T>& values, const std::vector<uint32_t>& kept) {
    if (values.empty()) return;
    std::vector<T> result;
    result.reserve(kept.size());
    for (const uint32_t vertex : kept) result.push_back(values[vertex]);
    values = std::move(result);
}

void borrow_face_normals(Primitive& primitive) {
    for (size_t first = 0; first < primitive.indices.size(); first += 3) {
        const uint32_t* face = &primitive.indices[first];
        const glm::vec3& origin = primitive.positions[face[0]];
        const glm::vec3 across = glm::cross(primitive.positions[face[1]] - origin,
                                            primitive.positions[face[2]] - origin);
        for (int corner = 0; corner < 3; ++corner) {
            glm::vec3& normal = primitive.normals[face[corner]];
            if (!has_direction(normal)) normal = across;
        }
    }
}

}  // namespace

void drop_unused_vertices(Primitive& primitive) {
    std::vector<uint32_t> renumbered(primitive.positions.size());
    for (const uint32_t index : primitive.indices) renumbered[index] = 1;
    std::vector<uint32_t> kept;
    for (uint32_t vertex = 0; vertex < renumbered.size(); ++vertex) {
        if (renumbered[vertex] == 0) continue;
        renumbered[vertex] = static_cast<uint32_t>(kept.size());
        kept.push_back(vertex);
    }
    if (kept.size() == renumbered.size()) return;
    for (uint32_t& index : primitive.indices) index = renumbered[index];
    const auto trim = [&](auto&... lists) { (keep_only(lists, kept), ...); };
    trim(primitive.positions, primitive.normals, primitive.tangents, primitive.uvs[0],
         primitive.uvs[1], primitive.colors, primitive.joints, primitive.weights);
    for (MorphTarget& target : primitive.targets) trim(target.positions, target.normals);
}

void repair_normals(Primitive& primitive) {
    if (!std::ranges::all_of(primitive.normals, has_direction)) borrow_face_normals(primitive);
    for (glm::vec3& normal : primitive.normals) {
        if (!has_direction(normal)) normal = {0.0F, 1.0F, 0.0F};  // only on faces with no area
        const float length = glm::length(normal);
        if (std::abs(length - 1.0F) > kRoundingSlack) normal /= length;
    }
    const auto is_sound = [](const glm::vec4& t) { return has_direction(t) && std::isfinite(t.w); };
    if (primitive.normals.empty() || !std::ranges::all_of(primitive.tangents, is_sound)) {
        primitive.tangents.clear();
    }
}

void merge_influences(Primitive& primitive, const std::vector<glm::u16vec4>& joints,
                      const std::vector<glm::vec4>& weights) {
    if (primitive.joints.empty()) {
        primitive.joints = joints;
        primitive.weights = weights;
        return;
    }
    for (size_t vertex = 0; vertex < joints.size(); ++vertex) {
        std::array<std::pair<float, uint16_t>, 8> pulls;
        for (int i = 0; i < 4; ++i) {
            pulls[i] = {primitive.weights[vertex][i], primitive.joints[vertex][i]};
            pulls[i + 4] = {weights[vertex][i], joints[vertex][i]};
        }
        std::ranges::partial_sort(pulls, pulls.begin() + 4, std::greater());
        for (int i = 0; i < 4; ++i) {
            primitive.weights[vertex][i] = pulls[i].first;
            primitive.joints[vertex][i] = pulls[i].second;
        }
    }
}

void repair_weights(Primitive& primitive) {
    for (size_t vertex = 0; vertex < primitive.weights.size(); ++vertex) {
        glm::vec4& weights = primitive.weights[vertex];
        weights = glm::max(weights, 0.0F);
        const float sum = weights.x + weights.y + weights.z + weights.w;
        if (!std::isnormal(sum)) {
            weights = {1.0F, 0.0F, 0.0F, 0.0F};
        } else if (std::abs(sum - 1.0F) > kRoundingSlack) {
            weights /= sum;
        }
        for (int slot = 0; slot < 4; ++slot) {
            if (weights[slot] == 0.0F) primitive.joints[vertex][slot] = 0;
        }
    }
}

}  // namespace gnomon::scene::gltf
