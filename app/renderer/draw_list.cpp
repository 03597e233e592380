#include "renderer/draw_list.h"

#include <algorithm>

namespace gnomon::renderer {
namespace {

// The plane of a flat mesh that is so large, for its distance from the origin, that rounding its
// corners could show. Zero for any other. `gap` is the distance to its box.
glm::dvec4 vast_plane(const scene::Scene& scene, const scene::Instance& instance,
                      const glm::dvec3& origin, double gap) {
    constexpr size_t kMostCorners = 3 * 32;
    const scene::Primitive& mesh = scene.primitives[instance.primitive];
    if (mesh.indices.size() > kMostCorners || instance.deformation != scene::kNone) return {};
    const auto corner = [&](size_t i) {
        return glm::dvec3(instance.world * glm::dvec4(mesh.positions[mesh.indices[i]], 1.0)) -
               origin;
    };
    const glm::dvec3 first = corner(0);
    const glm::dvec3 normal = glm::normalize(glm::cross(corner(1) - first, corner(2) - first));
    const double height = glm::dot(normal, first);
    const double reach = glm::length(first);
    for (size_t i = 3; i < mesh.indices.size(); ++i) {
        if (!(std::abs(glm::dot(normal, corner(i)) - height) < 1e-9 * reach)) return {};
    }
    const bool vast = reach > 4096.0 * std::max(std::abs(height), gap);
    return vast ? glm::dvec4(normal, -height) : glm::dvec4(0.0);
}

// A plane's depth, as the factors of (pixel, 1). Zero for no plane, or one that is seen edge-on.
glm::vec3 depth_of(const glm::dvec4& plane, const View& view) {
    if (plane == glm::dvec4(0.0)) return {};
    const glm::dvec4 clip = plane * glm::inverse(view.projection * view.view_from_origin);
    if (!(std::abs(clip.z) > 1e-9 * glm::length(clip))) return {};
    const glm::dvec3 factors(2.0 * clip.x / view.extent.width, 2.0 * clip.y / view.extent.height,
                             clip.w - clip.x - clip.y);
    return factors / -clip.z;
}

}  // namespace

DrawList::DrawList(const gpu::Device& device, const GpuScene& scene)
    : scene_(scene),
      positions_(scene.placements.all().size()),
      boxes_(positions_.size()),
      entries_(positions_.size()) {
    for (gpu::Buffer& buffer : instances_) {
        buffer = {device, entries_.size() * sizeof(Record), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
                  gpu::Memory::Stream};
    }
    // The kind's lowest bit says whether the placement is mirrored, which may change.
    uint32_t kind = 0;
    const scene::Instance* last = nullptr;
    for (uint32_t position = 0; position < entries_.size(); ++position) {
        const uint32_t index = scene.placements.draw_order()[position];
        const scene::Instance& instance = scene.placements.all()[index].instance;
        if (last != nullptr &&
            (last->primitive != instance.primitive || last->deformation != instance.deformation))
            kind += 2;
        last = &instance;
        positions_[index] = position;
        entries_[position] = {
            .placement = index,
            .kind = kind,
            .blended = material_of(scene.source, instance.primitive).see_through()};
        refresh(position);
    }
}

void DrawList::follow() {
    for (const Change& change : scene_.placements.changes()) refresh(positions_[change.instance]);
}

void DrawList::refresh(uint32_t position) {
    Entry& entry = entries_[position];
    const Placement& placement = scene_.placements.all()[entry.placement];
    const scene::Instance& instance = placement.instance;
    const scene::Bounds& box = boxes_[position] = placement.world_bounds;
    if (box.empty()) return;
    entry.record = {glm::transpose(glm::dmat4x3(instance.world)),
                    0.5 * (instance.bounds.min + instance.bounds.max)};
    entry.middle = instance.world * glm::dvec4(entry.record.pivot, 1.0);
    entry.reach = static_cast<float>(glm::distance(box.min, box.max));
    entry.kind = (entry.kind & ~1U) | static_cast<uint32_t>(placement.mirrored);
}

void DrawList::build(const View& view, uint32_t slot) {
    slot_ = slot;
    written_ = 0;
    opaque_.clear();
    blended_.clear();
    by_depth_.clear();
    for (uint32_t position = 0; position < boxes_.size(); ++position) {
        const scene::Bounds& box = boxes_[position];
        if (!view.frustum.touches(box)) continue;
        if (entries_[position].blended) {
            by_depth_.emplace_back(-glm::dot(box.min + box.max, view.forward), position);
        } else {
            append(opaque_, entries_[position], view);
        }
    }
    std::sort(by_depth_.begin(), by_depth_.end());
    for (const auto& sorted : by_depth_) append(blended_, entries_[sorted.second], view);
}

DrawList::Record DrawList::near_record(const Entry& entry, const View& view) const {
    const glm::dvec3& origin = view.origin;
    const Placement& placement = scene_.placements.all()[entry.placement];
    const scene::Instance& instance = placement.instance;
    const glm::dvec3 camera(placement.local_from_world * glm::dvec4(origin, 1.0));
    const glm::vec3 pivot = glm::clamp(camera, instance.bounds.min, instance.bounds.max);
    glm::dmat4x3 transform(instance.world);
    transform[3] = transform * glm::dvec4(pivot, 1.0) - origin;
    const glm::dvec4 plane = vast_plane(scene_.source, instance, origin, glm::length(transform[3]));
    return {glm::transpose(transform), pivot, depth_of(plane, view)};
}

void DrawList::append(std::vector<Batch>& batches, const Entry& entry, const View& view) {
    const glm::vec3 offset = entry.middle - view.origin;
    Record record = entry.record;
    for (int row = 0; row < 3; ++row) record.rows[row].w = offset[row];
    if (glm::dot(offset, offset) < entry.reach * entry.reach) record = near_record(entry, view);
    const bool vast = record.plane != glm::vec3(0.0F);
    if (batches.empty() || batches.back().entry->kind != entry.kind || batches.back().vast != vast)
        batches.push_back({&entry, written_, 0, vast});
    ++batches.back().count;
    instances_[slot_].mapped<Record>()[written_++] = record;
}

void DrawList::draw(VkCommandBuffer commands, Layer layer, VkPipelineLayout layout,
                    const PipelinesFor& pipelines_for) const {
    VkBuffer instances = instances_[slot_];
    const VkDeviceSize start = 0;
    vkCmdBindVertexBuffers(commands, 0, 1, &instances, &start);
    scene_.bind_indices(commands);
    std::pair bound(scene::kNone, false);
    Pipelines pipelines{};
    VkPipeline current = VK_NULL_HANDLE;
    for (const Batch& batch : layer == Layer::Opaque ? opaque_ : blended_) {
        const Placement& placement = scene_.placements.all()[batch.entry->placement];
        const scene::Instance& instance = placement.instance;
        const int index = scene_.source.primitives[instance.primitive].material;
        if (const std::pair wanted(index, batch.vast); std::exchange(bound, wanted) != wanted) {
            const scene::Material& material = scene_.source.materials[index];
            pipelines = pipelines_for(material, batch.vast);
            gpu::bind_set(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, kMaterialSet,
                          scene_.materials.set(index));
            vkCmdSetCullMode(commands,
                             material.double_sided ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT);
        }
        vkCmdSetFrontFace(commands, placement.mirrored ? VK_FRONT_FACE_CLOCKWISE
                                                       : VK_FRONT_FACE_COUNTER_CLOCKWISE);
        scene_.bind_vertices(commands, 1, instance);
        for (VkPipeline pipeline : pipelines) {
            if (pipeline == VK_NULL_HANDLE) continue;
            if (std::exchange(current, pipeline) != pipeline) {
                vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
            }
            scene_.draw(commands, instance.primitive, batch.first, batch.count);
        }
    }
}

}  // namespace gnomon::renderer
