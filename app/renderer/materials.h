// The scene's materials and textures on the GPU: one descriptor set for each material.
#pragma once

#include <map>

#include "gpu/buffer.h"
#include "gpu/descriptors.h"
#include "gpu/image.h"
#include "scene/scene.h"

namespace gnomon::renderer {

inline constexpr uint32_t kMaterialSet = 1;

// The specialization constant of material.glsl: a bit for each map, then for cut-outs and for being
// see-through.
uint32_t features_of(const scene::Material& material);
// Those that decide what light passes a surface; 0 if none does.
uint32_t depth_features_of(const scene::Material& material);
// One more bit, which is a draw's and not its material's: see vast.glsl.
inline constexpr uint32_t kVastFeature = 1U << 8;

class Materials {
public:
    Materials(const gpu::Device& device, const scene::Scene& scene);

    VkDescriptorSetLayout layout() const { return sets_.layout(); }
    VkDescriptorSet set(int material) const { return sets_[material]; }

private:
    VkImageView image_for(const gpu::Device& device, const scene::Scene& scene, int image,
                          bool srgb);
    VkSampler sampler_for(const gpu::Device& device, const scene::Texture& texture);

    std::map<std::pair<int, bool>, gpu::Image> images_;
    std::map<std::tuple<scene::Wrap, scene::Wrap, bool>, gpu::Owned<VkSampler>> samplers_;
    gpu::Buffer constants_;
    gpu::DescriptorSets sets_;
};

}  // namespace gnomon::renderer
