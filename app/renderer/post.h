// From radiance to the picture: the tone map, then antialiasing.
#pragma once

#include "gpu/pipeline.h"
#include "renderer/targets.h"

namespace gnomon::renderer {

class Post {
public:
    explicit Post(const gpu::Device& device);

    // While the GPU is idle.
    void attach(const Targets& targets);
    void record(VkCommandBuffer commands, Targets& targets, bool transparent) const;

private:
    void run(VkCommandBuffer commands, size_t step, gpu::Image& source, gpu::Image& target) const;

    gpu::Owned<VkSampler> sampler_;
    gpu::DescriptorSets sets_;
    gpu::Owned<VkPipelineLayout> layout_;
    gpu::Owned<VkPipeline> pipelines_[2];
};

}  // namespace gnomon::renderer
