// The instances that the camera sees, gathered into instanced draws.
#pragma once

#include "renderer/gpu_scene.h"
#include "renderer/view.h"

namespace gnomon::renderer {

inline const gpu::VertexStream kInstanceStream{{{VK_FORMAT_R32G32B32A32_SFLOAT, 16},
                                                {VK_FORMAT_R32G32B32A32_SFLOAT, 16},
                                                {VK_FORMAT_R32G32B32A32_SFLOAT, 16},
                                                {VK_FORMAT_R32G32B32_SFLOAT, 12}},
                                               VK_VERTEX_INPUT_RATE_INSTANCE};

enum class Layer { Opaque, Blended };

class DrawList {
public:
    DrawList(const gpu::Device& device, const GpuScene& scene);

    void build(const View& view, uint32_t slot);

    using PipelineFor = std::function<VkPipeline(const scene::Material&)>;
    // Blended surfaces go from far to near.
    void draw(VkCommandBuffer commands, Layer layer, VkPipelineLayout layout,
              const PipelineFor& pipeline_for) const;
    bool has_blended() const { return !blended_.empty(); }

private:
    struct Batch {
        const Placement* placement;  // the first
        uint32_t first;
        uint32_t count;
    };

    void append(std::vector<Batch>& batches, const Placement& placement, const View& view);

    const GpuScene& scene_;
    std::array<gpu::Buffer, kFramesInFlight> instances_;
    uint32_t slot_ = 0;
    uint32_t written_ = 0;
    std::vector<Batch> opaque_;
    std::vector<Batch> blended_;
    std::vector<std::pair<double, uint32_t>> by_depth_;
};

}  // namespace gnomon::renderer
