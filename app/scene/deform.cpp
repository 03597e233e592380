#include "scene/pose.h"

namespace gnomon::scene {
namespace {

void add_offsets(std::vector<glm::vec3>& values, const std::vector<glm::vec3>& offsets,
                 float weight) {
    if (offsets.size() != values.size() || weight == 0.0F) return;
    for (size_t i = 0; i < values.size(); ++i) values[i] += offsets[i] * weight;
}

void skin_vertices(DeformedVertices& vertices, const Primitive& primitive,
                   const std::vector<glm::mat4>& joints) {
    for (size_t i = 0; i < vertices.positions.size(); ++i) {
        glm::mat4 blend(0.0F);
        for (int slot = 0; slot < 4; ++slot) {
            blend += joints[primitive.joints[i][slot]] * primitive.weights[i][slot];
        }
        vertices.positions[i] = blend * glm::vec4(vertices.positions[i], 1.0F);
        if (!vertices.normals.empty()) vertices.normals[i] = glm::mat3(blend) * vertices.normals[i];
    }
}

}  // namespace

DeformedVertices deform(const Primitive& primitive, const Deformation& deformation) {
    DeformedVertices vertices{primitive.positions, primitive.normals};
    for (size_t i = 0; i < deformation.morph_weights.size(); ++i) {
        const float weight = deformation.morph_weights[i];
        add_offsets(vertices.positions, primitive.targets[i].positions, weight);
        add_offsets(vertices.normals, primitive.targets[i].normals, weight);
    }
    if (!deformation.joints.empty()) skin_vertices(vertices, primitive, deformation.joints);
    for (glm::vec3& normal : vertices.normals) {
        if (const float length = glm::length(normal); length > 0.0F) normal /= length;
    }
    return vertices;
}

}  // namespace gnomon::scene
