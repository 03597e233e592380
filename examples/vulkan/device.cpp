#include "vulkan/device.h"

#include <cstring>
#include <utility>

#include "common/settings.h"

namespace example::vulkan {
namespace {

constexpr VkPipelineStageFlags kAllStages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
constexpr VkAccessFlags kAnyAccess = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;

struct Slice {
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkDeviceSize offset = 0;
    void* mapped = nullptr;
};

uint32_t graphics_family(VkPhysicalDevice physical) {
    VkQueueFamilyProperties families[16];
    uint32_t count = std::size(families);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (uint32_t family = 0; family < count; ++family) {
        if ((families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0) {
            return family;
        }
    }
    fail("the first Vulkan device cannot draw");
}

}  // namespace

void check(VkResult result) {
    if (result < VK_SUCCESS) {
        fail("a Vulkan call returned " + std::to_string(result));
    }
}

Device::Device() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo about{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                     .pApplicationInfo = &application};
    check(vkCreateInstance(&about, nullptr, &instance));
    cleanup_.emplace_back([this] { vkDestroyInstance(instance, nullptr); });
    uint32_t count = 1;
    check(vkEnumeratePhysicalDevices(instance, &count, &physical));
    if (count == 0) {
        fail("Vulkan found no device");
    }
    open();

    VkCommandPool pool = make(vkCreateCommandPool, vkDestroyCommandPool,
                              {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                               VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, family_});
    const VkCommandBufferAllocateInfo buffers{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                              nullptr, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY,
                                              kFramesInFlight};
    check(vkAllocateCommandBuffers(handle, &buffers, commands_));
    for (VkFence& fence : fences_) {
        fence = make(vkCreateFence, vkDestroyFence,
                     {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, nullptr, VK_FENCE_CREATE_SIGNALED_BIT});
    }
}

void Device::open() {
    VkPhysicalDeviceFeatures v10{};
    VkPhysicalDeviceVulkan13Features v13{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .dynamicRendering = VK_TRUE};
    VkPhysicalDeviceVulkan12Features v12{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .pNext = &v13,
        .bufferDeviceAddress = VK_TRUE};
    gnomon::vulkan::enable_features(v10, v12, v13);  // SHADOWS

    family_ = graphics_family(physical);
    const float priority = 1.0F;
    const VkDeviceQueueCreateInfo queue{
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, family_, 1, &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &v12,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .pEnabledFeatures = &v10};
    check(vkCreateDevice(physical, &info, nullptr, &handle));
    cleanup_.emplace_back([this] {
        heap.reset();
        vkDestroyDevice(handle, nullptr);
    });
    vkGetDeviceQueue(handle, family_, 0, &queue_);
    heap.emplace(physical, handle);
}

Buffer Device::make_buffer(size_t size, const void* data) {
    VkBuffer buffer =
        make(vkCreateBuffer, vkDestroyBuffer,
             {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
              .size = size,
              .usage = VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                       VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT});
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(handle, buffer, &needs);
    Slice slice;
    check(heap->allocate(needs,
                         VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                         slice.memory, slice.offset, slice.mapped));
    check(vkBindBufferMemory(handle, buffer, slice.memory, slice.offset));
    if (data != nullptr) {
        std::memcpy(slice.mapped, data, size);
    }
    const VkBufferDeviceAddressInfo where{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
                                          buffer};
    return {buffer, vkGetBufferDeviceAddress(handle, &where), slice.mapped};
}

Image Device::make_image(VkFormat format, VkExtent2D size) {
    const bool depth = format == kDepthFormat;
    const VkImageUsageFlags usage =
        depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT
              : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    Image image{.aspect = depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT};
    image.handle = make(vkCreateImage, vkDestroyImage,
                        {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                         .imageType = VK_IMAGE_TYPE_2D,
                         .format = format,
                         .extent = {size.width, size.height, 1},
                         .mipLevels = 1,
                         .arrayLayers = 1,
                         .samples = VK_SAMPLE_COUNT_1_BIT,
                         .usage = usage});
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(handle, image.handle, &needs);
    Slice slice;
    check(heap->allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, slice.memory, slice.offset,
                         slice.mapped));
    check(vkBindImageMemory(handle, image.handle, slice.memory, slice.offset));
    image.view = make(vkCreateImageView, vkDestroyImageView,
                      {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                       .image = image.handle,
                       .viewType = VK_IMAGE_VIEW_TYPE_2D,
                       .format = format,
                       .subresourceRange = {image.aspect, 0, 1, 0, 1}});
    return image;
}

VkCommandBuffer Device::begin_frame() {
    check(vkWaitForFences(handle, 1, &fences_[slot()], VK_TRUE, UINT64_MAX));
    const VkCommandBufferBeginInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(commands_[slot()], &info));
    return commands_[slot()];
}

void Device::submit() {
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands_[slot()]};
    check(vkEndCommandBuffer(commands_[slot()]));
    check(vkResetFences(handle, 1, &fences_[slot()]));
    check(vkQueueSubmit(queue_, 1, &info, fences_[slot()]));
    ++frame_;
}

void barrier(VkCommandBuffer commands) {
    const VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, kAnyAccess, kAnyAccess};
    vkCmdPipelineBarrier(commands, kAllStages, kAllStages | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &memory, 0, nullptr, 0, nullptr);
}

void transition(VkCommandBuffer commands, Image& image, VkImageLayout layout) {
    const VkImageMemoryBarrier change{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                      .srcAccessMask = kAnyAccess,
                                      .dstAccessMask = kAnyAccess,
                                      .oldLayout = std::exchange(image.layout, layout),
                                      .newLayout = layout,
                                      .image = image.handle,
                                      .subresourceRange = {image.aspect, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(commands, kAllStages, kAllStages, 0, 0, nullptr, 0, nullptr, 1, &change);
}

}  // namespace example::vulkan
