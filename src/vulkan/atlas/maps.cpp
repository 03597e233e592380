#include "vulkan/atlas/maps.h"

namespace gnomon::vulkan {
namespace {

constexpr Access kAttachment{
    VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
    VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
    VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
constexpr Access kCopySource{kTransfer.stages, VK_ACCESS_2_TRANSFER_READ_BIT,
                             VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
constexpr Access kCopyTarget{kTransfer.stages, VK_ACCESS_2_TRANSFER_WRITE_BIT,
                             VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};

}  // namespace

Status Maps::create(const Pipelines& pipelines) {
    for (Map& map : std::span(maps_).first(count())) {
        GNOMON_TRY(pipelines.allocate_set(Set::Source, map.set));
    }
    return {};
}

Status Maps::make_images(const Rect& size) {
    constexpr VkImageUsageFlags kUsage =
        VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
        VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    // The atlas comes last, so that a failure never leaves it without its cache.
    for (size_t i = count(); i-- > 0;) {
        Map& map = maps_[i];
        if (map.image.memory) {
            continue;
        }
        GNOMON_TRY(device_.create_image({VK_FORMAT_D32_SFLOAT, size.width, size.height}, kUsage,
                                        map.image));
        write_image(device_, map.set, 0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                    map.image.view.get(), kSampled.layout);
    }
    return {};
}

void Maps::record_first_use(VkCommandBuffer commands) const {
    for (const Map& map : maps_) {
        if (map.image.memory && !used_) {
            device_.barrier(commands, map.image.handle.get(), VK_IMAGE_ASPECT_DEPTH_BIT, {},
                            kSampled);
        }
    }
}

void Maps::render_to(VkCommandBuffer commands, Target target, const Rect& area) {
    if (rendering_ == target) {
        return;
    }
    change(commands, target, kAttachment);
    const VkRenderingAttachmentInfo depth{
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = maps_[static_cast<size_t>(target)].image.view.get(),
        .imageLayout = kAttachment.layout,
        .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = to_vulkan(area),
                               .layerCount = 1,
                               .pDepthAttachment = &depth};
    device_.CmdBeginRendering(commands, &info);
    rendering_ = target;
}

void Maps::sample_from(VkCommandBuffer commands, Target target) {
    if (maps_[static_cast<size_t>(target)].use.layout != kSampled.layout) {
        change(commands, target, kSampled);
    }
}

void Maps::copy_from_cache(VkCommandBuffer commands, std::span<const VkImageCopy> regions) {
    change(commands, Target::Cache, kCopySource);
    change(commands, Target::Atlas, kCopyTarget);
    device_.CmdCopyImage(commands, maps_[1].image.handle.get(), kCopySource.layout,
                         maps_[0].image.handle.get(), kCopyTarget.layout,
                         static_cast<uint32_t>(regions.size()), regions.data());
}

void Maps::end_rendering(VkCommandBuffer commands) {
    if (rendering_) {
        device_.CmdEndRendering(commands);
        rendering_.reset();
    }
}

void Maps::change(VkCommandBuffer commands, Target target, const Access& use) {
    end_rendering(commands);
    Map& map = maps_[static_cast<size_t>(target)];
    device_.barrier(commands, map.image.handle.get(), VK_IMAGE_ASPECT_DEPTH_BIT, map.use, use);
    map.use = use;
}

}  // namespace gnomon::vulkan
