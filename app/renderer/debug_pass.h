// Draws a debug view over the finished picture, past the tone map, so that values stay readable.
#pragma once

#include "renderer/passes.h"

namespace gnomon::renderer {

// Where DebugView::Maps puts an atlas in a picture. Unzoomed, it is as large as fits.
VkRect2D place_atlas(Rect atlas, VkExtent2D picture, const Zoom& zoom = {});

class DebugPass {
public:
    // `sets` are as for Passes.
    DebugPass(const gpu::Device& device, std::vector<VkDescriptorSetLayout> sets, ShadowMode mode);

    // The G-buffer must have been drawn. Positions are coloured across `contents`.
    void record(const PassInput& input, const FrameInput& frame, const scene::Bounds& contents,
                Rect atlas);
    // While the GPU is idle.
    scene::Image read_maps(VkDescriptorSet receiver_set, Rect atlas, Rect part,
                           uint32_t longer_side);

private:
    struct Constants;
    void dispatch(VkCommandBuffer commands, uint32_t slot, gpu::Image& target,
                  const Constants& constants);

    const gpu::Device& device_;
    ShadowMode mode_;
    gpu::DescriptorSets targets_;  // in the materials' place
    gpu::Owned<VkPipelineLayout> layout_;
    gpu::Owned<VkPipeline> surfaces_;  // made when first needed
    gpu::Owned<VkPipeline> maps_;
};

}  // namespace gnomon::renderer
