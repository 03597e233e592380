// A scene on the GPU: its meshes, materials and placements, and how to draw them.
#pragma once

#include "gpu/pipeline.h"
#include "renderer/deformer.h"
#include "renderer/materials.h"

namespace gnomon::renderer {

// The vertex streams, in the order bound. A pipeline may take only the first one or two.
inline const gpu::VertexStream kPositionStream{{{VK_FORMAT_R32G32B32_SFLOAT, 12}}};
inline const gpu::VertexStream kUvColorStream{
    {{VK_FORMAT_R32G32B32A32_SFLOAT, 16}, {VK_FORMAT_R16G16B16A16_UNORM, 8}}};
inline const gpu::VertexStream kNormalStream{{{VK_FORMAT_R32G32B32_SFLOAT, 12}}};
inline const gpu::VertexStream kTangentStream{{{VK_FORMAT_R8G8B8A8_SNORM, 4}}};

class GpuScene {
public:
    // The scene must outlive it.
    GpuScene(const gpu::Device& device, const scene::Scene& scene, const scene::Pose& pose);

    void bind_indices(VkCommandBuffer commands) const;
    void bind_vertices(VkCommandBuffer commands, uint32_t first_binding,
                       const scene::Instance& instance) const;
    void draw(VkCommandBuffer commands, int primitive, uint32_t first_instance,
              uint32_t instance_count) const;

    const scene::Scene& source;
    Placements placements;
    Materials materials;
    Deformer deformer;

private:
    struct Range {
        uint32_t first_index;
        VkDeviceSize first_vertex;
    };

    std::vector<Range> ranges_;  // one for each primitive
    gpu::Buffer indices_;
    gpu::Buffer positions_;
    gpu::Buffer uv_colors_;
    gpu::Buffer normals_;
    gpu::Buffer tangents_;
};

}  // namespace gnomon::renderer
