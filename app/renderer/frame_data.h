// Descriptor set 0: the camera, the lights, the exposure and the render targets.
#pragma once

#include "gpu/buffer.h"
#include "gpu/descriptors.h"
#include "renderer/light_grid.h"
#include "renderer/shadows.h"
#include "renderer/targets.h"

namespace gnomon::renderer {

inline constexpr uint32_t kFrameSet = 0;

class FrameData {
public:
    FrameData(const gpu::Device& device, size_t light_count);

    size_t light_count() const { return light_count_; }
    VkDescriptorSetLayout layout() const { return sets_.layout(); }
    VkDescriptorSet set(uint32_t slot) const { return sets_[slot]; }

    // While the GPU is idle.
    void attach(const Targets& targets);
    // At any time before the frame is submitted.
    // Fog fills `contents`. `veiled` says whether the veil was drawn.
    void write(const FrameInput& frame, const Shadows& shadows, const scene::Bounds& contents,
               bool veiled);

private:
    struct Slot {
        gpu::Buffer constants;
        gpu::Buffer lights;
        gpu::Buffer grid;
    };

    size_t light_count_;
    std::array<Slot, kFramesInFlight> slots_;
    gpu::Buffer exposure_;
    gpu::Owned<VkSampler> sampler_;
    gpu::DescriptorSets sets_;
    LightGrid grid_;
};

}  // namespace gnomon::renderer
