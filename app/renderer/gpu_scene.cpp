#include "renderer/gpu_scene.h"

namespace gnomon::renderer {
namespace {

struct UvColor {
    glm::vec2 uv0;
    glm::vec2 uv1;
    glm::u16vec4 color;
};

template <class T>
T value_or(const std::vector<T>& attribute, size_t vertex, const T& absent) {
    return attribute.empty() ? absent : attribute[vertex];
}

// One stream of every primitive's vertices.
template <class Make>
gpu::Buffer upload_stream(const gpu::Device& device, const scene::Scene& scene, Make make) {
    std::vector<std::invoke_result_t<Make, const scene::Primitive&, size_t>> stream;
    for (const scene::Primitive& primitive : scene.primitives) {
        for (size_t i = 0; i < primitive.positions.size(); ++i)
            stream.push_back(make(primitive, i));
    }
    return gpu::upload(device, stream, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
}

}  // namespace

GpuScene::GpuScene(const gpu::Device& device, const scene::Scene& scene, const scene::Pose& pose)
    : source(scene),
      placements(scene, pose),
      materials(device, scene),
      deformer(device, scene, placements) {
    std::vector<uint32_t> indices;
    VkDeviceSize vertex_count = 0;
    for (const scene::Primitive& primitive : scene.primitives) {
        ranges_.push_back({static_cast<uint32_t>(indices.size()), vertex_count});
        indices.insert(indices.end(), primitive.indices.begin(), primitive.indices.end());
        vertex_count += primitive.positions.size();
    }
    indices_ = gpu::upload(device, indices, VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
    positions_ = upload_stream(device, scene, [](const scene::Primitive& primitive, size_t i) {
        return primitive.positions[i];
    });
    normals_ = upload_stream(device, scene, [](const scene::Primitive& primitive, size_t i) {
        return value_or(primitive.normals, i, glm::vec3(0.0F));
    });
    tangents_ = upload_stream(device, scene, packed_tangent);
    uv_colors_ = upload_stream(device, scene, [](const scene::Primitive& primitive, size_t i) {
        const glm::vec4 color = value_or(primitive.colors, i, glm::vec4(1.0F));
        return UvColor{value_or(primitive.uvs[0], i, glm::vec2(0.0F)),
                       value_or(primitive.uvs[1], i, glm::vec2(0.0F)),
                       glm::round(glm::clamp(color, 0.0F, 1.0F) * 65535.0F)};
    });
}

void GpuScene::bind_indices(VkCommandBuffer commands) const {
    vkCmdBindIndexBuffer(commands, indices_, 0, VK_INDEX_TYPE_UINT32);
}

void GpuScene::bind_vertices(VkCommandBuffer commands, uint32_t first_binding,
                             const scene::Instance& instance) const {
    const VkDeviceSize first = ranges_[instance.primitive].first_vertex;
    std::array<VkBuffer, 4> buffers{positions_, uv_colors_, normals_, tangents_};
    std::array<VkDeviceSize, 4> offsets{first * sizeof(glm::vec3), first * sizeof(UvColor),
                                        first * sizeof(glm::vec3), first * sizeof(uint32_t)};
    if (instance.deformation != scene::kNone) {
        const size_t vertex_count = source.primitives[instance.primitive].positions.size();
        buffers[0] = buffers[2] = buffers[3] = deformer.posed();
        offsets[0] = deformer.offset(instance.deformation);
        offsets[2] = offsets[0] + vertex_count * sizeof(glm::vec3);
        offsets[3] = offsets[2] + vertex_count * sizeof(glm::vec3);
    }
    vkCmdBindVertexBuffers(commands, first_binding, buffers.size(), buffers.data(), offsets.data());
}

void GpuScene::draw(VkCommandBuffer commands, int primitive, uint32_t first_instance,
                    uint32_t instance_count) const {
    vkCmdDrawIndexed(commands, static_cast<uint32_t>(source.primitives[primitive].indices.size()),
                     instance_count, ranges_[primitive].first_index, 0, first_instance);
}

}  // namespace gnomon::renderer
