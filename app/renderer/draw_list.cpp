#include "renderer/draw_list.h"

#include <algorithm>

namespace gnomon::renderer {
namespace {

// See mesh.vert.
struct InstanceRecord {
    glm::mat3x4 rows;
    glm::vec3 pivot;
};

InstanceRecord record_of(const Placement& placement, const glm::dvec3& origin) {
    const scene::Instance& instance = placement.instance;
    const glm::dvec3 camera(placement.local_from_world * glm::dvec4(origin, 1.0));
    const glm::vec3 pivot = glm::clamp(camera, instance.bounds.min, instance.bounds.max);
    glm::dmat4x3 transform(instance.world);
    transform[3] = transform * glm::dvec4(pivot, 1.0) - origin;
    return {glm::transpose(transform), pivot};
}

bool draws_alike(const Placement& a, const Placement& b) {
    return a.instance.primitive == b.instance.primitive &&
           a.instance.deformation == b.instance.deformation && a.mirrored == b.mirrored;
}

}  // namespace

DrawList::DrawList(const gpu::Device& device, const GpuScene& scene) : scene_(scene) {
    for (gpu::Buffer& buffer : instances_) {
        buffer = {device, scene.placements.all().size() * sizeof(InstanceRecord),
                  VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, gpu::Memory::Stream};
    }
}

void DrawList::build(const View& view, uint32_t slot) {
    slot_ = slot;
    written_ = 0;
    opaque_.clear();
    blended_.clear();
    by_depth_.clear();
    const std::vector<Placement>& placements = scene_.placements.all();
    for (const uint32_t index : scene_.placements.draw_order()) {
        const Placement& placement = placements[index];
        const scene::Bounds& box = placement.world_bounds;
        if (!view.frustum.touches(box)) continue;
        const scene::Material& material = material_of(scene_.source, placement.instance.primitive);
        if (material.alpha_mode == scene::AlphaMode::Blend) {
            by_depth_.emplace_back(-glm::dot(box.min + box.max, view.forward), index);
        } else {
            append(opaque_, placement, view);
        }
    }
    std::sort(by_depth_.begin(), by_depth_.end());
    for (const auto& entry : by_depth_) append(blended_, placements[entry.second], view);
}

void DrawList::append(std::vector<Batch>& batches, const Placement& placement, const View& view) {
    if (batches.empty() || !draws_alike(*batches.back().placement, placement)) {
        batches.push_back({&placement, written_, 0});
    }
    ++batches.back().count;
    instances_[slot_].mapped<InstanceRecord>()[written_++] = record_of(placement, view.origin);
}

void DrawList::draw(VkCommandBuffer commands, Layer layer, VkPipelineLayout layout,
                    const PipelineFor& pipeline_for) const {
    VkBuffer instances = instances_[slot_];
    const VkDeviceSize start = 0;
    vkCmdBindVertexBuffers(commands, 0, 1, &instances, &start);
    scene_.bind_indices(commands);
    int bound = scene::kNone;
    for (const Batch& batch : layer == Layer::Opaque ? opaque_ : blended_) {
        const scene::Instance& instance = batch.placement->instance;
        const int index = scene_.source.primitives[instance.primitive].material;
        if (std::exchange(bound, index) != index) {
            const scene::Material& material = scene_.source.materials[index];
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_for(material));
            gpu::bind_set(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, kMaterialSet,
                          scene_.materials.set(index));
            vkCmdSetCullMode(commands,
                             material.double_sided ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT);
        }
        vkCmdSetFrontFace(commands, batch.placement->mirrored ? VK_FRONT_FACE_CLOCKWISE
                                                              : VK_FRONT_FACE_COUNTER_CLOCKWISE);
        scene_.bind_vertices(commands, 1, instance);
        scene_.draw(commands, instance.primitive, batch.first, batch.count);
    }
}

}  // namespace gnomon::renderer
