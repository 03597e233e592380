// Morphs and skins in compute, once a frame, into a buffer that every pass and the library read.
#pragma once

#include "gpu/buffer.h"
#include "renderer/placements.h"
#include "renderer/settings.h"

namespace gnomon::renderer {

// Four signed bytes, the last being the handedness. Zero if the primitive has no tangents.
uint32_t packed_tangent(const scene::Primitive& primitive, size_t vertex);

class Deformer {
public:
    Deformer(const gpu::Device& device, const scene::Scene& scene, const Placements& placements);

    // Brings every deformation that changed up to date.
    void record(VkCommandBuffer commands, uint32_t slot);

    const gpu::Buffer& posed() const { return posed_; }
    // Where a deformation's positions start in posed(). Its normals follow, then its tangents.
    VkDeviceSize offset(int deformation) const { return jobs_[deformation].posed; }

private:
    // Offsets in bytes.
    struct Job {
        VkDeviceSize rest = 0;
        VkDeviceSize tangents = 0;
        VkDeviceSize influences = 0;
        VkDeviceSize parameters = 0;
        VkDeviceSize posed = 0;
        uint32_t vertex_count = 0;
        uint64_t version = 0;
    };

    void dispatch(VkCommandBuffer commands, const Job& job, const scene::Deformation& deformation,
                  const gpu::Buffer& parameters) const;

    const Placements& placements_;
    std::vector<Job> jobs_;
    gpu::Buffer rest_;
    gpu::Buffer tangents_;
    gpu::Buffer influences_;
    gpu::Buffer posed_;
    std::array<gpu::Buffer, kFramesInFlight> parameters_;  // joints, then morph weights
    gpu::Owned<VkPipelineLayout> layout_;
    gpu::Owned<VkPipeline> pipeline_;
};

}  // namespace gnomon::renderer
