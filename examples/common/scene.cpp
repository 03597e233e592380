#include "common/scene.h"

#include <utility>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/constants.hpp>

namespace example {
namespace {

using glm::vec3;

constexpr float kPi = glm::pi<float>();
constexpr float kSecondsPerFrame = 0.1F;
constexpr glm::mat4 kUnmoved(1.0F);
constexpr vec3 kUp(0, 1, 0);

enum MeshName : uint32_t { kBox, kBall, kStalk, kFlag };

// Adds the grid of surface(u, v), for u and v from 0 to 1. From the front, v is anticlockwise of u.
template <class Surface>
void add_grid(Mesh& mesh, uint32_t columns, uint32_t rows, const Surface& surface) {
    for (uint32_t row = 0; row <= rows; ++row) {
        for (uint32_t column = 0; column <= columns; ++column) {
            const auto at = static_cast<uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back(
                surface(float(column) / float(columns), float(row) / float(rows)));
            if (row < rows && column < columns) {
                const uint32_t above = at + columns + 1;
                mesh.indices.insert(mesh.indices.end(),
                                    {at, at + 1, above + 1, at, above + 1, above});
            }
        }
    }
}

std::vector<Mesh> make_meshes() {
    Mesh box{.min = vec3(-0.5F), .max = vec3(0.5F)};
    for (int face = 0; face < 6; ++face) {
        const vec3 normal = vec3(kUnmoved[face % 3]) * (face < 3 ? 1.0F : -1.0F);
        const vec3 across = kUnmoved[(face + 1) % 3];
        add_grid(box, 1, 1, [&](float u, float v) {
            return Vertex{0.5F * normal + (u - 0.5F) * across + (v - 0.5F) * cross(normal, across),
                          0, normal};
        });
    }
    const auto around = [](float u) {
        return vec3(std::sin(2 * kPi * u), 0, std::cos(2 * kPi * u));
    };
    Mesh ball{.min = vec3(-0.5F), .max = vec3(0.5F)};
    add_grid(ball, 32, 16, [&](float u, float v) {
        const vec3 normal = around(u) * std::sin(kPi * v) - kUp * std::cos(kPi * v);
        return Vertex{0.5F * normal, 0, normal};
    });
    Mesh stalk{.min = vec3(-1.8F, 0, -0.4F), .max = vec3(1.8F, 3, 0.4F)};
    add_grid(stalk, 16, 24, [&](float u, float v) {
        const vec3 position = around(u) * 0.35F * std::sqrt(1 - v) + kUp * 3.0F * v;
        return Vertex{position, glm::smoothstep(0.15F, 0.85F, v), around(u)};
    });
    Mesh flag{.min = vec3(0, 0, -0.12F), .max = vec3(2.4F, 1.4F, 0.12F)};
    add_grid(flag, 32, 2, [](float u, float v) {
        return Vertex{vec3(2.4F * u, 1.4F * v, 0), 0.12F * u, vec3(0, 0, 1)};
    });
    return {box, ball, stalk, flag};
}

glm::mat4 place(const vec3& position, const vec3& size = vec3(1)) {
    return glm::scale(glm::translate(kUnmoved, position), size);
}

glm::mat4 projection_for(const Settings& settings) {
    const Axes& axes = settings.axes;
    const auto perspective =
        axes.minus_one_to_one ? glm::perspectiveRH_NO<float> : glm::perspectiveRH_ZO<float>;
    const glm::mat4 projection = perspective(
        kFieldOfView, float(settings.width) / float(settings.height),
        axes.reversed_z ? kFarPlane : kNearPlane, axes.reversed_z ? kNearPlane : kFarPlane);
    return glm::scale(projection,
                      vec3(1, axes.y == YAxis::Down ? -1 : 1, axes.left_handed ? -1 : 1));
}

}  // namespace

Scene::Scene(const Settings& settings) : World{}, meshes(make_meshes()) {
    const vec3 stone(0.7F, 0.66F, 0.6F);
    objects = {{
        {place({0.2F, 1.1F, 2.2F}, {2.4F, 0.1F, 0.5F}), {0.8F, 0.5F, 0.15F}, Motion::Turning, kBox},
        {place({-0.8F, 0, -1}), {0.2F, 0.55F, 0.25F}, Motion::Skinned, kStalk},
        {place({1.6F, 1.5F, -2.6F}), {0.75F, 0.12F, 0.1F}, Motion::Displaced, kFlag},
        {place({2.8F, 0.7F, 0.6F}, vec3(1.4F)), vec3(0.8F), Motion::Still, kBall, 1},
        {place({0, -0.1F, 0}, {18, 0.2F, 14}), vec3(0.5F), Motion::Still, kBox},
        {place({1.55F, 1.5F, -2.6F}, {0.1F, 3, 0.1F}), stone, Motion::Still, kBox},
        {place({0.2F, 0.525F, 2.2F}, {0.2F, 1.05F, 0.2F}), stone, Motion::Still, kBox},
    }};
    for (size_t i = 7; i < objects.size(); ++i) {
        const float angle = 0.4F * float(i - 7) - 0.6F;
        const vec3 centre(-4.8F * std::cos(angle), 1.2F, -4.2F * std::sin(angle));
        objects[i] = {place(centre, {0.45F, 2.4F, 0.45F}), stone, Motion::Still, kBox};
    }
    lights = {{
        {{}, INFINITY, normalize(vec3(0.6F, -0.6F, -0.5F)), 0, {0.9F, 0.85F, 0.7F}, LightType::Sun},
        {{4.5F, 4.5F, 4}, 20, normalize(vec3(-4, -4.5F, -4)), 1.2F, {6, 14, 34}, LightType::Spot},
        {{-2.2F, 2, 1}, 12, -kUp, 0, {6, 2.6F, 0.8F}, LightType::Point},
    }};
    eyes = {{{0, 5, 9.5F, 1}, {-7, 6.5F, 6, 1}}};
    show_visibility = settings.show_visibility;

    // A left-handed engine holds the same yard with every z negated.
    const vec3 hand(1, 1, settings.axes.left_handed ? -1 : 1);
    const glm::mat4 mirror = glm::scale(kUnmoved, hand);
    for (Object& object : objects) {
        object.model = mirror * object.model;
    }
    for (Light& light : lights) {
        light.position *= hand;
        light.direction *= hand;
    }
    for (uint32_t i = 0; i < settings.cameras; ++i) {
        const glm::mat4 view = glm::lookAtRH(vec3(eyes[i]), 0.5F * kUp, kUp);
        cameras.push_back(
            {mirror * view * mirror, projection_for(settings), int32_t(i * settings.width)});
        eyes[i] = mirror * eyes[i];
    }
    pose(0);
}

void Scene::pose(uint32_t frame) {
    const float before = std::exchange(time, kSecondsPerFrame * float(frame));
    const glm::mat4 bend = glm::rotate(kUnmoved, 0.9F * std::sin(2 * time), vec3(0, 0, 1));
    joints = {kUnmoved, place(1.2F * kUp) * bend * place(-1.2F * kUp)};
    for (Object& object : objects) {
        if (object.motion == Motion::Turning) {
            const float turn = glm::sign(glm::determinant(object.model)) * (time - before);
            const vec3 centre = object.model[3];
            object.model = glm::rotate(place(centre), turn, kUp) * place(-centre) * object.model;
        }
    }
}

std::vector<vec3> Scene::deformed(const Object& object) const {
    std::vector<vec3> positions;
    for (const Vertex& vertex : meshes[object.mesh].vertices) {
        glm::vec4 position(vertex.position, 1.0F);
        if (object.motion == Motion::Skinned) {
            position = glm::mix(joints[0] * position, joints[1] * position, vertex.weight);
        } else if (object.motion == Motion::Displaced) {
            position.z += vertex.weight * std::sin(4.0F * position.x - 5.0F * time);
        }
        positions.emplace_back(position);
    }
    return positions;
}

std::vector<float> Scene::posed(uint32_t object) const {
    std::vector<float> floats;
    for (const vec3& position : deformed(objects[object])) {
        floats.insert(floats.end(), {position.x, position.y, position.z});
    }
    return floats;
}

}  // namespace example
