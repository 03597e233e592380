#include "reference/geometry.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <tuple>

#include <glm/gtc/matrix_transform.hpp>

namespace gnomon::reference {
namespace {

using EmbreeGeometry = std::unique_ptr<RTCGeometryTy, EmbreeRelease>;

void check_embree(RTCDevice device) {
    const RTCError error = rtcGetDeviceError(device);
    if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::runtime_error("ray tracing ran out of memory");
    if (error != RTC_ERROR_NONE) {
        throw std::runtime_error("ray tracing failed with Embree error " + std::to_string(error));
    }
}

EmbreeScene new_hierarchy(RTCDevice device) {
    EmbreeScene hierarchy(rtcNewScene(device));
    rtcSetSceneFlags(hierarchy.get(), RTC_SCENE_FLAG_ROBUST | FilteredQuery::kSceneFlag);
    return hierarchy;
}

template <typename T>
T* new_buffer(RTCDevice device, RTCGeometry geometry, RTCBufferType type, RTCFormat format,
              size_t count) {
    void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(T), count);
    check_embree(device);
    return static_cast<T*>(buffer);
}

// The point of the bounds nearest to zero: it removes an offset baked into the vertices.
glm::dvec3 choose_pivot(const std::vector<glm::vec3>& positions) {
    scene::Bounds bounds;
    for (const glm::vec3& position : positions) bounds.add(position);
    return glm::clamp(glm::dvec3(0.0), bounds.min, bounds.max);
}

// Embree inverts an instance's matrix in floats, which fails for one that squashes its mesh flat
// or is of an extreme scale. One that shrinks it greatly takes rays past Embree's limit of 1e18.
bool defeats_instancing(const glm::dmat3& linear) {
    const double size =
        std::max({glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2])});
    const double volume = std::abs(glm::determinant(linear));
    return size < 1e-6 || size > 1e9 || volume <= 1e-9 * size * size * size;
}

// Union-find over the vertices. Those at one position are joined, since UV seams split them.
std::vector<uint32_t> find_pieces(const scene::Primitive& primitive) {
    std::vector<uint32_t> parents(primitive.positions.size());
    std::iota(parents.begin(), parents.end(), 0U);
    const auto root = [&](uint32_t vertex) {
        while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
        return vertex;
    };
    const auto join = [&](uint32_t a, uint32_t b) { parents[root(a)] = root(b); };
    const auto place = [&](uint32_t vertex) {
        const glm::vec3& position = primitive.positions[vertex];
        return std::tuple(position.x, position.y, position.z);
    };
    std::vector<uint32_t> sorted = parents;
    std::ranges::sort(sorted, {}, place);
    for (size_t i = 1; i < sorted.size(); ++i) {
        if (place(sorted[i - 1]) == place(sorted[i])) join(sorted[i - 1], sorted[i]);
    }
    for (size_t i = 0; i < primitive.indices.size(); ++i) {
        join(primitive.indices[i], primitive.indices[i - i % 3]);
    }
    for (uint32_t vertex = 0; vertex < parents.size(); ++vertex) parents[vertex] = root(vertex);
    return parents;
}

}  // namespace

uint32_t Model::piece_of(uint32_t triangle) const {
    std::call_once(pieces_found_, [&] { pieces_ = find_pieces(*primitive); });
    return pieces_[primitive->indices[size_t{triangle} * 3]];
}

Geometry::Geometry(const scene::Scene& scene, const scene::Pose& pose)
    : scene_(scene), device_(rtcNewDevice(nullptr)) {
    check_embree(device_.get());
    std::vector<const Model*> rigid(scene.primitives.size());
    for (const scene::Instance& instance : pose.instances) {
        const scene::Primitive& primitive = scene.primitives[instance.primitive];
        if (primitive.indices.empty()) continue;

        const bool deforms = instance.deformation != scene::kNone;
        const auto posed = [&] {
            return deforms ? scene::deform(primitive, pose.deformations[instance.deformation])
                           : scene::DeformedVertices{primitive.positions, primitive.normals};
        };
        Object object{
            .world = instance.world, .casts_shadow = instance.casts_shadow, .node = instance.node};
        if (const glm::dmat3 linear(instance.world); defeats_instancing(linear)) {
            std::vector<glm::vec3> positions = posed().positions;
            for (glm::vec3& position : positions) position = linear * glm::dvec3(position);
            object.model = &add_model(primitive, {.positions = std::move(positions)});
            object.world = glm::translate(glm::dmat4(1.0), glm::dvec3(instance.world[3]));
        } else if (deforms) {
            object.model = &add_model(primitive, posed());
        } else {
            const Model*& shared = rigid[instance.primitive];
            if (shared == nullptr) shared = &add_model(primitive, posed());
            object.model = shared;
        }
        object.inverse = glm::inverse(glm::dmat3(object.world));
        objects_.push_back(object);
    }
}

const Model& Geometry::add_model(const scene::Primitive& primitive,
                                 scene::DeformedVertices vertices) {
    RTCDevice device = device_.get();
    const glm::dvec3 pivot = choose_pivot(vertices.positions);
    const EmbreeGeometry mesh(rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE));
    std::ranges::transform(vertices.positions,
                           new_buffer<glm::vec3>(device, mesh.get(), RTC_BUFFER_TYPE_VERTEX,
                                                 RTC_FORMAT_FLOAT3, vertices.positions.size()),
                           [&](const glm::vec3& p) { return glm::vec3(glm::dvec3(p) - pivot); });
    rtcSetSharedGeometryBuffer(mesh.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                               primitive.indices.data(), 0, 3 * sizeof(uint32_t),
                               primitive.indices.size() / 3);
    rtcCommitGeometry(mesh.get());

    EmbreeScene hierarchy = new_hierarchy(device);
    rtcAttachGeometry(hierarchy.get(), mesh.get());
    rtcCommitScene(hierarchy.get());
    check_embree(device);
    Model& model = models_.emplace_back();
    model.primitive = &primitive;
    model.vertices = std::move(vertices);
    model.pivot = pivot;
    model.hierarchy = std::move(hierarchy);
    return model;
}

EmbreeScene Geometry::hierarchy_around(const glm::dvec3& origin) const {
    EmbreeScene hierarchy = new_hierarchy(device_.get());
    for (unsigned id = 0; id < objects_.size(); ++id) {
        const Object& object = objects_[id];
        glm::dmat4 relative = glm::translate(object.world, object.model->pivot);
        relative[3] -= glm::dvec4(origin, 0.0);
        const glm::mat4 matrix(relative);

        const EmbreeGeometry instance(rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE));
        rtcSetGeometryInstancedScene(instance.get(), object.model->hierarchy.get());
        rtcSetGeometryTransform(instance.get(), 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, &matrix);
        rtcCommitGeometry(instance.get());
        rtcAttachGeometryByID(hierarchy.get(), instance.get(), id);
    }
    rtcCommitScene(hierarchy.get());
    check_embree(device_.get());
    return hierarchy;
}

}  // namespace gnomon::reference
