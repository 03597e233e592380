#include "renderer/deformer.h"

#include <algorithm>
#include <map>

#include <glm/packing.hpp>

#include "gpu/commands.h"
#include "renderer/spirv.h"

namespace gnomon::renderer {
namespace {

struct Influence {
    glm::uvec4 joints;
    glm::vec4 weights;
};

struct DeformConstants {
    VkDeviceAddress rest;
    VkDeviceAddress tangents;
    VkDeviceAddress posed;
    VkDeviceAddress morph_weights;
    VkDeviceAddress influences;
    VkDeviceAddress joints;
    uint32_t vertex_count;
    uint32_t target_count;
    uint32_t joint_count;
};

// What deformations start from, once for each primitive.
struct RestData {
    void add(const scene::Primitive& primitive) {
        const auto append = [&](const std::vector<glm::vec3>& list) {
            const size_t end = vectors.size() + primitive.positions.size();
            vectors.insert(vectors.end(), list.begin(), list.end());
            vectors.resize(end, glm::vec3(0.0F));
        };
        append(primitive.positions);
        append(primitive.normals);
        for (const scene::MorphTarget& target : primitive.targets) {
            append(target.positions);
            append(primitive.normals.empty() ? primitive.normals : target.normals);
        }
        for (size_t i = 0; i < primitive.positions.size(); ++i) {
            tangents.push_back(packed_tangent(primitive, i));
        }
        for (size_t i = 0; i < primitive.joints.size(); ++i) {
            influences.push_back({primitive.joints[i], primitive.weights[i]});
        }
    }

    std::vector<glm::vec3> vectors;
    std::vector<uint32_t> tangents;
    std::vector<Influence> influences;
};

gpu::Use posed_readers() {
    const vulkan::PhaseUse library = vulkan::phase_use(vulkan::Phase::Draw);
    return {VK_PIPELINE_STAGE_2_VERTEX_ATTRIBUTE_INPUT_BIT | library.stages,
            VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT | library.access};
}

}  // namespace

uint32_t packed_tangent(const scene::Primitive& primitive, size_t vertex) {
    if (primitive.tangents.empty()) return 0;
    const glm::vec4& tangent = primitive.tangents[vertex];
    const glm::vec3 direction = glm::normalize(glm::vec3(tangent));
    if (glm::any(glm::isnan(direction))) return 0;
    return glm::packSnorm4x8({direction, tangent.w < 0.0F ? -1.0F : 1.0F});
}

Deformer::Deformer(const gpu::Device& device, const scene::Scene& scene,
                   const Placements& placements)
    : placements_(placements) {
    if (placements.deformations().empty()) return;
    RestData rest;
    std::map<int, Job> by_primitive;
    VkDeviceSize parameter_bytes = 0;
    VkDeviceSize posed_bytes = 0;
    for (const scene::Deformation& deformation : placements.deformations()) {
        const scene::Primitive& primitive = scene.primitives[deformation.primitive];
        const auto [shared, added] = by_primitive.try_emplace(
            deformation.primitive,
            Job{.rest = rest.vectors.size() * sizeof(glm::vec3),
                .tangents = rest.tangents.size() * sizeof(uint32_t),
                .influences = rest.influences.size() * sizeof(Influence),
                .vertex_count = static_cast<uint32_t>(primitive.positions.size())});
        if (added) rest.add(primitive);
        Job& job = jobs_.emplace_back(shared->second);
        job.parameters = parameter_bytes;
        job.posed = posed_bytes;
        parameter_bytes += deformation.joints.size() * sizeof(glm::mat4) +
                           (deformation.morph_weights.size() + 3) / 4 * sizeof(glm::vec4);
        posed_bytes += (2 * sizeof(glm::vec3) + sizeof(uint32_t)) * job.vertex_count;
    }

    constexpr VkBufferUsageFlags kStorage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    rest_ = gpu::upload(device, rest.vectors, kStorage);
    tangents_ = gpu::upload(device, rest.tangents, kStorage);
    influences_ = gpu::upload(device, rest.influences, kStorage);
    posed_ = {device, posed_bytes, kStorage | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
              gpu::Memory::Device};
    for (gpu::Buffer& buffer : parameters_) {
        buffer = {device, parameter_bytes, kStorage, gpu::Memory::Stream};
    }
    layout_ = gpu::make_pipeline_layout(device, {}, sizeof(DeformConstants));
    pipeline_ = gpu::make_compute_pipeline(device, layout_, spirv::kDeform);
}

void Deformer::record(VkCommandBuffer commands, uint32_t slot) {
    bool begun = false;
    for (size_t i = 0; i < jobs_.size(); ++i) {
        const uint64_t version = placements_.deformation_version(i);
        if (std::exchange(jobs_[i].version, version) == version) continue;
        if (!std::exchange(begun, true)) {
            gpu::barrier(commands, posed_readers(), gpu::kComputeWrite);
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_);
        }
        dispatch(commands, jobs_[i], placements_.deformations()[i], parameters_[slot]);
    }
    if (begun) gpu::barrier(commands, gpu::kComputeWrite, posed_readers());
}

void Deformer::dispatch(VkCommandBuffer commands, const Job& job,
                        const scene::Deformation& deformation,
                        const gpu::Buffer& parameters) const {
    const std::span joints = std::as_bytes(std::span(deformation.joints));
    const std::span weights = std::as_bytes(std::span(deformation.morph_weights));
    std::byte* out = parameters.mapped<std::byte>().data() + job.parameters;
    std::ranges::copy(weights, std::ranges::copy(joints, out).out);

    gpu::push_constants(
        commands, layout_,
        DeformConstants{.rest = rest_.address() + job.rest,
                        .tangents = tangents_.address() + job.tangents,
                        .posed = posed_.address() + job.posed,
                        .morph_weights = parameters.address() + job.parameters + joints.size(),
                        .influences = influences_.address() + job.influences,
                        .joints = parameters.address() + job.parameters,
                        .vertex_count = job.vertex_count,
                        .target_count = static_cast<uint32_t>(deformation.morph_weights.size()),
                        .joint_count = static_cast<uint32_t>(deformation.joints.size())});
    constexpr uint32_t kMostGroups = 65535;
    const uint32_t groups = gpu::group_count(job.vertex_count, 64);
    vkCmdDispatch(commands, std::min(groups, kMostGroups), gpu::group_count(groups, kMostGroups),
                  1);
}

}  // namespace gnomon::renderer
