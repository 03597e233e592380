// The baseline that gnomon is measured against: fixed-size maps, every needed view redrawn each
// frame, frustum culling on the CPU and instanced draws. It shares no code with the
// library.
#pragma once

#include "renderer/classic_fit.h"
#include "renderer/gpu_scene.h"
#include "renderer/shadows.h"

namespace gnomon::renderer {

class ClassicShadows : public Shadows {
public:
    ClassicShadows(const gpu::Device& device, const GpuScene& scene, size_t light_count);

    bool suits(const scene::Pose& /*pose*/, const Settings& settings) const override {
        return settings.shadows == ShadowMode::Classic;
    }
    VkDescriptorSetLayout layout() const override { return sets_.layout(); }
    ShadowBinding record(VkCommandBuffer commands, const FrameInput& frame) override;
    uint32_t shader_index(size_t light) const override;
    FrameStats stats() const override { return stats_; }

private:
    // Instances of one mesh in one view.
    struct Batch {
        const scene::Instance* instance;  // the first
        uint32_t first;
        uint32_t count;
    };

    // One array of maps, which grows as more views are needed.
    struct Maps {
        uint32_t size;
        gpu::Image image;
        std::vector<gpu::Owned<VkImageView>> layers;
        std::vector<glm::dmat4> views;            // this frame's, by layer
        std::vector<std::vector<Batch>> batches;  // likewise
    };

    void fit(const FrameInput& frame);
    void cull(Maps& maps);
    void bind_instances(VkCommandBuffer commands, uint32_t slot);
    void reserve(Maps& maps);
    void draw(VkCommandBuffer commands, Maps& maps);
    void draw_casters(VkCommandBuffer commands, std::span<const Batch> batches);
    VkPipeline pipeline(uint32_t features);

    const gpu::Device& device_;
    const GpuScene& scene_;
    Maps suns_{kClassicSunSize};
    Maps lamps_{kClassicLampSize};
    Maps more_lamps_{kClassicLampSize};  // since a device may limit an image to 2 GiB
    std::array<gpu::Buffer, kFramesInFlight> records_;
    std::vector<glm::mat4> instances_;  // from mesh to clip space, for every batch
    std::array<gpu::Buffer, kFramesInFlight> instance_buffers_;
    gpu::Owned<VkSampler> sampler_;
    gpu::DescriptorSets sets_;
    gpu::Owned<VkPipelineLayout> layout_;
    std::map<uint32_t, gpu::Owned<VkPipeline>> pipelines_;
    std::vector<bool> shadowed_;                               // by light
    std::vector<std::pair<scene::Bounds, uint32_t>> casters_;  // in draw order
    FrameStats stats_;
};

}  // namespace gnomon::renderer
