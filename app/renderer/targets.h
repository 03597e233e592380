// The images that a frame is drawn into.
#pragma once

#include "gpu/image.h"

namespace gnomon::renderer {

inline constexpr VkFormat kSurfaceFormat = VK_FORMAT_R32G32B32A32_UINT;  // see surface.glsl
inline constexpr VkFormat kVeilFormat = VK_FORMAT_R8G8B8A8_UNORM;
inline constexpr VkFormat kRadianceFormat = VK_FORMAT_R16G16B16A16_SFLOAT;

// From `radiance` on, alpha holds the mask, or coverage if the background is transparent.
struct Targets {
    Targets(const gpu::Device& device, VkExtent2D size) : extent(size) {
        const auto make = [&](VkFormat format, VkImageUsageFlags usage) {
            return gpu::Image(device, {format, size, usage | VK_IMAGE_USAGE_SAMPLED_BIT});
        };
        constexpr VkImageUsageFlags kDrawn = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
        constexpr VkImageUsageFlags kStored = VK_IMAGE_USAGE_STORAGE_BIT;
        depth = make(gpu::kDepthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
        surface = make(kSurfaceFormat, kDrawn);
        more_surface = make(kSurfaceFormat, kDrawn);
        veil_depth = make(gpu::kDepthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
        veil = make(kVeilFormat, kDrawn);
        fog = make(kRadianceFormat, kStored);
        radiance = make(kRadianceFormat, kDrawn | kStored);
        toned = make(VK_FORMAT_R8G8B8A8_UNORM, kStored);
        picture = make(VK_FORMAT_R8G8B8A8_UNORM, kStored | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    }

    VkExtent2D extent;
    gpu::Image depth;
    gpu::Image surface;
    gpu::Image more_surface;
    gpu::Image veil_depth;  // see frame.glsl
    gpu::Image veil;
    gpu::Image fog;
    gpu::Image radiance;
    gpu::Image toned;
    gpu::Image picture;
};

}  // namespace gnomon::renderer
