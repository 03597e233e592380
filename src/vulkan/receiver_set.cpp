#include "vulkan/receiver_set.h"

namespace gnomon::vulkan {

Status ReceiverSet::create(size_t receiver_capacity) {
    constexpr VkDeviceSize kStandInBytes = 256;
    constexpr std::array<ImageShape, 3> kStandIns{
        {{VK_FORMAT_R8G8B8A8_UNORM}, {VK_FORMAT_R8G8B8A8_UNORM, 1, 1, 1}, {VK_FORMAT_R32_SINT}}};
    GNOMON_TRY(device_.create_buffer(std::max<VkDeviceSize>(receiver_capacity, kStandInBytes),
                                     Residence::Gpu, rows_));
    GNOMON_TRY(device_.create_buffer(kStandInBytes, Residence::Gpu, no_buffer_));
    for (size_t i = 0; i < no_images_.size(); ++i) {
        GNOMON_TRY(device_.create_image(kStandIns[i], VK_IMAGE_USAGE_SAMPLED_BIT, no_images_[i]));
    }
    for (VkDescriptorSet& set : std::span(sets_).first(device_.options.frames_in_flight)) {
        GNOMON_TRY(pipelines_.allocate_set(Set::Receiver, set));
    }
    return {};
}

void ReceiverSet::prepare(const ReceiverResources& resources, std::span<const std::byte> rows,
                          Uploads& uploads) {
    uploads.add(rows_, 0, rows);
    slot_ = device_.slot();
    const auto buffer = [&](uint32_t binding, const Buffer* lent) {
        write_buffer(device_, current(), binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                     lent != nullptr && lent->memory ? *lent : no_buffer_);
    };
    const auto image = [&](uint32_t binding, const Image* lent, VkImageLayout layout,
                           const Image& stand_in) {
        const bool made = lent != nullptr && lent->memory;
        const Image& shown = made ? *lent : stand_in;
        write_image(
            device_, current(), binding, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
            shown.grey_view.get() != VK_NULL_HANDLE ? shown.grey_view.get() : shown.view.get(),
            made ? layout : kSampled.layout);
    };
    buffer(0, &rows_);
    image(1, resources.atlas, kSampled.layout, no_images_[0]);
    image(2, resources.masks, VK_IMAGE_LAYOUT_GENERAL, no_images_[1]);
    buffer(3, resources.page_table);
    image(4, resources.pool, VK_IMAGE_LAYOUT_GENERAL, no_images_[2]);
    buffer(5, resources.words);
}

// Zeros are an empty page table, and words that hold no light.
void ReceiverSet::record_reset(VkCommandBuffer commands) const {
    if (device_.frame() == 0) {
        device_.zero(commands, no_buffer_);
        for (const Image& image : no_images_) {
            device_.barrier(commands, image.handle.get(), VK_IMAGE_ASPECT_COLOR_BIT, {}, kSampled);
        }
    }
}

}  // namespace gnomon::vulkan
