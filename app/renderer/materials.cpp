#include "renderer/materials.h"

#include <array>
#include <bit>

namespace gnomon::renderer {
namespace {

struct MapSlot {
    scene::Texture scene::Material::*texture;
    bool srgb;
};

constexpr std::array<MapSlot, 6> kMaps{{{&scene::Material::base_color_map, true},
                                        {&scene::Material::metallic_roughness_map, false},
                                        {&scene::Material::normal_map, false},
                                        {&scene::Material::occlusion_map, false},
                                        {&scene::Material::emissive_map, true},
                                        {&scene::Material::transmission_map, false}}};
constexpr uint32_t kBaseColorFeature = 1;
constexpr uint32_t kTransmissionFeature = 1U << 5;
constexpr uint32_t kCutOutFeature = 1U << kMaps.size();
constexpr uint32_t kSeeThroughFeature = 2 * kCutOutFeature;

// Every device can bind uniforms at a multiple of 256 bytes.
struct alignas(256) MaterialBlock {
    glm::vec4 base_color;
    glm::vec3 emissive;
    float alpha_cutoff;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    std::array<glm::vec4, 2 * kMaps.size()> uv_rows;
    uint32_t unlit;
    int32_t index;
    float transmission;
    uint32_t blended;
    uint32_t double_sided;
};

MaterialBlock block_of(const scene::Material& material, size_t index) {
    MaterialBlock block{.base_color = material.base_color,
                        .emissive = material.emissive,
                        .alpha_cutoff = material.alpha_cutoff,
                        .metallic = material.metallic,
                        .roughness = material.roughness,
                        .normal_scale = material.normal_scale,
                        .occlusion_strength = material.occlusion_strength,
                        .unlit = material.unlit,
                        .index = static_cast<int32_t>(index),
                        .transmission = material.transmission,
                        .blended = material.alpha_mode == scene::AlphaMode::Blend,
                        .double_sided = material.double_sided};
    for (size_t map = 0; map < kMaps.size(); ++map) {
        const scene::Texture& texture = material.*kMaps[map].texture;
        const glm::mat2x3 rows = glm::transpose(texture.transform);
        block.uv_rows[2 * map] = {rows[0], texture.uv_set};
        block.uv_rows[2 * map + 1] = {rows[1], texture.uv_set};
    }
    return block;
}

VkSamplerAddressMode address_mode(scene::Wrap wrap) {
    if (wrap == scene::Wrap::Repeat) return VK_SAMPLER_ADDRESS_MODE_REPEAT;
    return wrap == scene::Wrap::Mirror ? VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT
                                       : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
}

}  // namespace

uint32_t features_of(const scene::Material& material) {
    uint32_t features = material.alpha_mode == scene::AlphaMode::Mask ? kCutOutFeature : 0;
    if (material.see_through()) features |= kSeeThroughFeature;
    for (size_t map = 0; map < kMaps.size(); ++map) {
        if ((material.*kMaps[map].texture).image != scene::kNone) features |= 1U << map;
    }
    return features;
}

uint32_t depth_features_of(const scene::Material& material) {
    if (material.alpha_mode != scene::AlphaMode::Mask && !material.see_through()) return 0;
    return features_of(material) &
           (kCutOutFeature | kSeeThroughFeature | kBaseColorFeature | kTransmissionFeature);
}

Materials::Materials(const gpu::Device& device, const scene::Scene& scene)
    : sets_(device,
            {gpu::kUniformBuffer, gpu::kTexture, gpu::kTexture, gpu::kTexture, gpu::kTexture,
             gpu::kTexture, gpu::kTexture},
            scene.materials.size()) {
    std::vector<MaterialBlock> blocks;
    blocks.reserve(scene.materials.size());
    for (const scene::Material& material : scene.materials) {
        blocks.push_back(block_of(material, blocks.size()));
    }
    constants_ = gpu::upload(device, blocks, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);

    for (size_t i = 0; i < scene.materials.size(); ++i) {
        std::vector<gpu::Descriptor> descriptors{
            VkDescriptorBufferInfo{constants_, i * sizeof(MaterialBlock), sizeof(MaterialBlock)}};
        for (const MapSlot& map : kMaps) {
            const scene::Texture& texture = scene.materials[i].*map.texture;
            descriptors.emplace_back(VkDescriptorImageInfo{
                sampler_for(device, texture), image_for(device, scene, texture.image, map.srgb),
                gpu::kSampled.layout});
        }
        sets_.write(i, descriptors);
    }
}

VkImageView Materials::image_for(const gpu::Device& device, const scene::Scene& scene, int image,
                                 bool srgb) {
    const auto [entry, added] = images_.try_emplace({image, srgb});
    if (added) {
        const scene::Image unread{1, 1, {255, 255, 255, 255}};
        const scene::Image& source = image == scene::kNone ? unread : scene.images[image];
        const VkExtent2D extent{static_cast<uint32_t>(source.width),
                                static_cast<uint32_t>(source.height)};
        entry->second = gpu::Image(
            device,
            {.format = srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM,
             .extent = extent,
             .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                      VK_IMAGE_USAGE_TRANSFER_DST_BIT,
             .levels = static_cast<uint32_t>(std::bit_width(extent.width | extent.height))});
        entry->second.upload(device, source.rgba);
    }
    return entry->second.view();
}

VkSampler Materials::sampler_for(const gpu::Device& device, const scene::Texture& texture) {
    const auto [entry, added] =
        samplers_.try_emplace({texture.wrap_u, texture.wrap_v, texture.nearest});
    if (added) {
        entry->second = gpu::make_sampler(
            device, {.magFilter = texture.nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
                     .minFilter = VK_FILTER_LINEAR,
                     .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                     .addressModeU = address_mode(texture.wrap_u),
                     .addressModeV = address_mode(texture.wrap_v),
                     .mipLodBias = -0.5F,  // keeps slanted ground legible without anisotropy
                     .maxLod = VK_LOD_CLAMP_NONE});
    }
    return entry->second;
}

}  // namespace gnomon::renderer
