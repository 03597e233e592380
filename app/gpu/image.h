// Images that remember their last use, samplers, and rendering into images.
#pragma once

#include <span>

#include "gpu/commands.h"

namespace gnomon::gpu {

inline constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;

struct ImageOptions {
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkExtent2D extent{};
    VkImageUsageFlags usage = 0;
    uint32_t levels = 1;
    uint32_t layers = 0;  // 0 is a plain image; otherwise an array
};

class Image {
public:
    Image() = default;
    Image(const Device& device, const ImageOptions& options);

    VkImage handle() const { return image_; }
    VkImageView view() const { return view_; }
    Owned<VkImageView> make_layer_view(const Device& device, uint32_t layer) const;
    VkExtent2D extent() const { return options_.extent; }

    // Records the barrier from the last use. Commands must be submitted in the order recorded.
    void use(VkCommandBuffer commands, const Use& next);
    // The same, for a use that overwrites every texel.
    void overwrite(VkCommandBuffer commands, const Use& next);

    // Fills the top level, filters the others from it, and leaves the image as kSampled. Waits.
    void upload(const Device& device, std::span<const uint8_t> texels);
    // The top level of a format with four bytes a texel. Waits.
    std::vector<uint8_t> download(const Device& device);

private:
    VkImageSubresourceRange whole() const;
    VkBufferImageCopy top_level() const;

    ImageOptions options_;
    Owned<VkDeviceMemory> memory_;
    Owned<VkImage> image_;
    Owned<VkImageView> view_;
    Use last_;
};

// Sets `sType`.
Owned<VkSampler> make_sampler(const Device& device, VkSamplerCreateInfo info);

enum class Load { Clear, Keep, ReadOnly };  // clearing is to zero; only depth may be read-only

struct Attachment {
    VkImageView view = VK_NULL_HANDLE;
    Load load = Load::Clear;
};

// Dynamic rendering over a whole target, for as long as the object lives.
class Rendering {
public:
    Rendering(VkCommandBuffer commands, VkExtent2D extent, std::initializer_list<Attachment> colors,
              Attachment depth = {});
    Rendering(const Rendering&) = delete;
    Rendering& operator=(const Rendering&) = delete;
    ~Rendering() { vkCmdEndRendering(commands_); }

private:
    VkCommandBuffer commands_;
};

}  // namespace gnomon::gpu
