#include "gpu/image.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "gpu/buffer.h"

namespace gnomon::gpu {
namespace {

Owned<VkImageView> make_view(const Device& device, VkImage image, VkFormat format, bool array,
                             const VkImageSubresourceRange& range) {
    const VkImageViewCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image,
        .viewType = array ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .format = format,
        .subresourceRange = range};
    return {device, vkCreateImageView, vkDestroyImageView, info, "create an image view"};
}

VkOffset3D level_corner(VkExtent2D extent, uint32_t level) {
    return {static_cast<int32_t>(std::max(extent.width >> level, 1U)),
            static_cast<int32_t>(std::max(extent.height >> level, 1U)), 1};
}

VkRenderingAttachmentInfo attachment_info(const Attachment& attachment, const Use& written) {
    const bool read_only = attachment.load == Load::ReadOnly;
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = attachment.view,
            .imageLayout = read_only ? kDepthRead.layout : written.layout,
            .loadOp = attachment.load == Load::Clear ? VK_ATTACHMENT_LOAD_OP_CLEAR
                                                     : VK_ATTACHMENT_LOAD_OP_LOAD,
            .storeOp = read_only ? VK_ATTACHMENT_STORE_OP_NONE : VK_ATTACHMENT_STORE_OP_STORE};
}

}  // namespace

Image::Image(const Device& device, const ImageOptions& options) : options_(options) {
    const auto [width, height] = options.extent;
    const uint32_t layers = std::max(options.layers, 1U);
    if (std::max(width, height) > device.limits().maxImageDimension2D ||
        layers > device.limits().maxImageArrayLayers) {
        throw std::runtime_error("an image of " + std::to_string(width) + "x" +
                                 std::to_string(height) + "x" + std::to_string(layers) +
                                 " is too large for " + device.name());
    }
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = options.format,
                                 .extent = {width, height, 1},
                                 .mipLevels = options.levels,
                                 .arrayLayers = layers,
                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                 .usage = options.usage};
    image_ = {device, vkCreateImage, vkDestroyImage, info, "create an image"};
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(device, image_, &requirements);
    memory_ = device.allocate(requirements, Memory::Device);
    check(vkBindImageMemory(device, image_, memory_, 0), "bind an image");
    view_ = make_view(device, image_, options.format, options.layers > 0, whole());
}

Owned<VkImageView> Image::make_layer_view(const Device& device, uint32_t layer) const {
    return make_view(device, image_, options_.format, false, {whole().aspectMask, 0, 1, layer, 1});
}

void Image::use(VkCommandBuffer commands, const Use& next) {
    barrier(commands, image_, whole(), last_, next);
    last_ = next;
}

void Image::overwrite(VkCommandBuffer commands, const Use& next) {
    last_.layout = VK_IMAGE_LAYOUT_UNDEFINED;
    use(commands, next);
}

void Image::upload(const Device& device, std::span<const uint8_t> texels) {
    const Buffer staging = stage_bytes(device, std::as_bytes(texels));
    submit_now(device, [&](VkCommandBuffer commands) {
        overwrite(commands, kCopyTarget);
        const VkBufferImageCopy copy = top_level();
        vkCmdCopyBufferToImage(commands, staging, image_, kCopyTarget.layout, 1, &copy);
        constexpr VkImageAspectFlags kColor = VK_IMAGE_ASPECT_COLOR_BIT;
        for (uint32_t level = 0; level < options_.levels; ++level) {
            barrier(commands, image_, {kColor, level, 1, 0, 1}, kCopyTarget, kCopySource);
            if (level + 1 == options_.levels) break;
            const VkImageBlit blit{{kColor, level, 0, 1},
                                   {{}, level_corner(extent(), level)},
                                   {kColor, level + 1, 0, 1},
                                   {{}, level_corner(extent(), level + 1)}};
            vkCmdBlitImage(commands, image_, kCopySource.layout, image_, kCopyTarget.layout, 1,
                           &blit, VK_FILTER_LINEAR);
        }
        last_ = kCopySource;
        use(commands, kSampled);
    });
}

std::vector<uint8_t> Image::download(const Device& device) {
    const Buffer staging(device, VkDeviceSize{4} * extent().width * extent().height, 0,
                         Memory::Host);
    submit_now(device, [&](VkCommandBuffer commands) {
        use(commands, kCopySource);
        const VkBufferImageCopy copy = top_level();
        vkCmdCopyImageToBuffer(commands, image_, kCopySource.layout, staging, 1, &copy);
    });
    const std::span bytes = staging.mapped<uint8_t>();
    return {bytes.begin(), bytes.end()};
}

VkImageSubresourceRange Image::whole() const {
    const VkImageAspectFlags aspect =
        options_.format == kDepthFormat ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    return {aspect, 0, options_.levels, 0, std::max(options_.layers, 1U)};
}

VkBufferImageCopy Image::top_level() const {
    return {.imageSubresource = {whole().aspectMask, 0, 0, 1},
            .imageExtent = {extent().width, extent().height, 1}};
}

Owned<VkSampler> make_sampler(const Device& device, VkSamplerCreateInfo info) {
    info.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO;
    return {device, vkCreateSampler, vkDestroySampler, info, "create a sampler"};
}

Rendering::Rendering(VkCommandBuffer commands, VkExtent2D extent,
                     std::initializer_list<Attachment> colors, Attachment depth)
    : commands_(commands) {
    std::array<VkRenderingAttachmentInfo, 4> color_infos{};
    uint32_t count = 0;
    for (const Attachment& color : colors) {
        color_infos.at(count++) = attachment_info(color, kColorTarget);
    }
    const VkRenderingAttachmentInfo depth_info = attachment_info(depth, kDepthTarget);
    const VkRenderingInfo info{
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = {{}, extent},
        .layerCount = 1,
        .colorAttachmentCount = count,
        .pColorAttachments = color_infos.data(),
        .pDepthAttachment = depth.view != VK_NULL_HANDLE ? &depth_info : nullptr};
    vkCmdBeginRendering(commands, &info);
    const VkViewport viewport{.width = static_cast<float>(extent.width),
                              .height = static_cast<float>(extent.height),
                              .maxDepth = 1.0F};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &info.renderArea);
}

}  // namespace gnomon::gpu
