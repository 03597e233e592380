// The yard that every example draws: a sun, a spot and a point light over still, turning, skinned
// and displaced objects. Vertex, Light, Object and World are laid out as the shaders read them.
#pragma once

#include <array>
#include <cstddef>

#include <glm/mat4x4.hpp>

#include "common/settings.h"

namespace example {

struct Vertex {
    glm::vec3 position;
    float weight;  // skinned: the second joint's share. Displaced: the wave's height in metres
    glm::vec3 normal;
    float unused;
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices;
    glm::vec3 min{};  // these hold every pose
    glm::vec3 max{};

    uint32_t count() const { return uint32_t(vertices.size()); }
    const float* positions() const { return &vertices[0].position.x; }
};

enum class LightType : uint32_t { Sun, Spot, Point };

struct Light {
    glm::vec3 position;
    float range;
    glm::vec3 direction;
    float cone_angle;  // radians, in full
    glm::vec3 colour;
    LightType type;
};

enum class Motion : uint32_t { Still, Turning, Skinned, Displaced };

struct alignas(16) Object {
    glm::mat4 model;
    glm::vec3 colour;
    Motion motion;
    uint32_t mesh;
    uint32_t image_lit;  // where the host has such a material

    bool deforms() const { return motion == Motion::Skinned || motion == Motion::Displaced; }
};

struct World {
    std::array<glm::mat4, 2> joints;
    std::array<glm::vec4, 2> eyes;
    std::array<Light, 3> lights;
    float time;
    uint32_t show_visibility;
    std::array<Object, 13> objects;

    static size_t offset_of(uint32_t object) {
        return offsetof(World, objects) + object * sizeof(Object);
    }
    // All but the objects.
    std::span<const std::byte> globals() const {
        return std::as_bytes(std::span(this, 1)).first(offset_of(0));
    }
};

struct Camera {
    glm::mat4 view;
    glm::mat4 projection;
    int32_t left;  // its first column in the picture
};

inline constexpr float kFieldOfView = 0.75F;
inline constexpr float kNearPlane = 0.5F;
inline constexpr float kFarPlane = 60.0F;

struct Scene : World {
    explicit Scene(const Settings& settings);
    void pose(uint32_t frame);
    // What the vertex shaders make of an object's mesh, before its model matrix.
    std::vector<glm::vec3> deformed(const Object& object) const;
    std::vector<float> posed(uint32_t object) const;  // the same, as x, y, z

    std::vector<Mesh> meshes;
    std::vector<Camera> cameras;
};

}  // namespace example
