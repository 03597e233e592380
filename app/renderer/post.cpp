#include "renderer/post.h"

#include "renderer/spirv.h"

namespace gnomon::renderer {

Post::Post(const gpu::Device& device)
    : sampler_(gpu::make_sampler(device, {.magFilter = VK_FILTER_LINEAR,
                                          .minFilter = VK_FILTER_LINEAR,
                                          .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                          .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE})),
      sets_(device, {gpu::kTexture, gpu::kStorageImage}, 2),
      layout_(gpu::make_pipeline_layout(device, {sets_.layout()}, sizeof(VkBool32))),
      pipelines_{gpu::make_compute_pipeline(device, layout_, spirv::kToneMap),
                 gpu::make_compute_pipeline(device, layout_, spirv::kAntialias)} {}

void Post::attach(const Targets& targets) {
    const auto connect = [&](size_t step, const gpu::Image& source, const gpu::Image& target) {
        sets_.write(step, {VkDescriptorImageInfo{sampler_, source.view(), gpu::kSampled.layout},
                           VkDescriptorImageInfo{{}, target.view(), gpu::kComputeWrite.layout}});
    };
    connect(0, targets.radiance, targets.toned);
    connect(1, targets.toned, targets.picture);
}

void Post::record(VkCommandBuffer commands, Targets& targets, bool transparent) const {
    gpu::push_constants(commands, layout_, VkBool32{transparent});
    run(commands, 0, targets.radiance, targets.toned);
    run(commands, 1, targets.toned, targets.picture);
}

void Post::run(VkCommandBuffer commands, size_t step, gpu::Image& source,
               gpu::Image& target) const {
    source.use(commands, gpu::kSampled);
    target.overwrite(commands, gpu::kComputeWrite);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_[step]);
    gpu::bind_set(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, sets_[step]);
    const auto [width, height] = target.extent();
    vkCmdDispatch(commands, gpu::group_count(width, 8), gpu::group_count(height, 8), 1);
}

}  // namespace gnomon::renderer
