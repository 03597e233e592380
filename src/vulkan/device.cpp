#include "vulkan/device.h"

#include <algorithm>

#include "world/validate.h"

namespace gnomon::vulkan {

Status to_status(VkResult result) {
    switch (result) {
        case VK_SUCCESS:
            return {};
        case VK_ERROR_OUT_OF_HOST_MEMORY:
            return {Error::OutOfMemory, "the Vulkan driver is out of host memory"};
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
            return {Error::OutOfMemory,
                    "out of GPU memory; free some, or lower PlannerOptions::memory_budget"};
        case VK_ERROR_DEVICE_LOST:
            return {Error::DeviceFailed,
                    "the Vulkan device was lost; destroy the back end and make it anew"};
        default:
            return {Error::DeviceFailed, "a Vulkan call failed; the validation layer may say why"};
    }
}

Status Device::open(const BackendOptions& backend_options) {
    options = backend_options;
    GNOMON_TRY(detail::require({
        {options.instance != VK_NULL_HANDLE && options.physical_device != VK_NULL_HANDLE &&
             options.device != VK_NULL_HANDLE,
         "BackendOptions needs the instance, the physical device and the device"},
        {options.get_instance_proc_addr != nullptr,
         "BackendOptions::get_instance_proc_addr is null; pass vkGetInstanceProcAddr"},
        {options.frames_in_flight >= 1 && options.frames_in_flight <= kMostFramesInFlight,
         "frames_in_flight must be from 1 to 8"},
        {!options.allocator.allocate == !options.allocator.release,
         "give the Allocator both allocate and release, or neither"},
    }));
    const Result<Offer> offered =
        query_offer(options.instance, options.physical_device, options.get_instance_proc_addr);
    GNOMON_TRY(offered.status);
    offer = offered.value;

#define GNOMON_LOAD_FROM_INSTANCE(name) \
    reinterpret_cast<PFN_##name>(options.get_instance_proc_addr(options.instance, #name))
    const auto device_function = GNOMON_LOAD_FROM_INSTANCE(vkGetDeviceProcAddr);
    bool complete = true;
#define GNOMON_LOAD(name)                                                                 \
    (name) = reinterpret_cast<PFN_vk##name>(device_function(options.device, "vk" #name)); \
    complete = complete && (name) != nullptr;
    GNOMON_DEVICE_FUNCTIONS(GNOMON_LOAD)
#undef GNOMON_LOAD
    if (!complete) {
        return kNeedsVulkan13;
    }
    if (options.debug_labels) {
        begin_label_ = GNOMON_LOAD_FROM_INSTANCE(vkCmdBeginDebugUtilsLabelEXT);
        end_label_ = GNOMON_LOAD_FROM_INSTANCE(vkCmdEndDebugUtilsLabelEXT);
        if (begin_label_ == nullptr || end_label_ == nullptr) {
            return {Error::Unsupported,
                    "debug_labels needs the instance extension VK_EXT_debug_utils"};
        }
    }
#undef GNOMON_LOAD_FROM_INSTANCE
    return {};
}

void MemoryReleaser::operator()(void* /*unused*/) const {
    device->memory_bytes[static_cast<size_t>(account)] -= size;
    if (device->options.allocator.release) {
        device->options.allocator.release(allocation);
    } else {
        device->FreeMemory(device->options.device, allocation.memory, nullptr);
    }
}

Status Device::create_buffer(VkDeviceSize size, Residence residence, Buffer& buffer,
                             Account account) {
    if (size > offer.max_buffer_bytes) {
        return {Error::LimitExceeded,
                "the scene needs a buffer larger than this device's maxBufferSize; remove meshes "
                "or casters"};
    }
    VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    if (residence != Residence::Readback) {
        info.usage |=
            VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    }
    if (residence == Residence::Gpu) {
        info.usage |= VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                      VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    }
    Buffer made{.size = size};
    GNOMON_TRY(create(CreateBuffer, DestroyBuffer, info, made.handle));
    VkMemoryRequirements requirements{};
    GetBufferMemoryRequirements(options.device, made.handle.get(), &requirements);
    GNOMON_TRY(allocate(requirements, residence, account, made.memory));
    const Allocation& allocation = made.memory.get_deleter().allocation;
    GNOMON_TRY(to_status(
        BindBufferMemory(options.device, made.handle.get(), allocation.memory, allocation.offset)));
    made.mapped = static_cast<std::byte*>(allocation.mapped);
    if (residence != Residence::Readback) {
        const VkBufferDeviceAddressInfo address{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                                nullptr, made.handle.get()};
        made.address = GetBufferDeviceAddress(options.device, &address);
    }
    retire(std::exchange(buffer, std::move(made)));
    return {};
}

Status Device::create_image(const ImageShape& shape, VkImageUsageFlags usage, Image& image) {
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = shape.format,
                                 .extent = {shape.width, shape.height, 1},
                                 .mipLevels = 1,
                                 .arrayLayers = std::max(shape.layers, 1U),
                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                 .usage = usage};
    Image made{.shape = shape};
    GNOMON_TRY(create(CreateImage, DestroyImage, info, made.handle));
    VkMemoryRequirements requirements{};
    GetImageMemoryRequirements(options.device, made.handle.get(), &requirements);
    GNOMON_TRY(allocate(requirements, Residence::Gpu, Account::Budget, made.memory));
    const Allocation& allocation = made.memory.get_deleter().allocation;
    GNOMON_TRY(to_status(
        BindImageMemory(options.device, made.handle.get(), allocation.memory, allocation.offset)));

    const bool depth = shape.format == VK_FORMAT_D32_SFLOAT;
    const VkImageAspectFlags aspect = depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    VkImageViewCreateInfo view{
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = made.handle.get(),
        .viewType = shape.layers > 0 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .format = shape.format,
        .subresourceRange = {aspect, 0, 1, 0, info.arrayLayers}};
    GNOMON_TRY(create(CreateImageView, DestroyImageView, view, made.view));
    if (shape.format == VK_FORMAT_R8_UNORM) {
        const VkImageViewUsageCreateInfo sampled{VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO,
                                                 nullptr, VK_IMAGE_USAGE_SAMPLED_BIT};
        constexpr VkComponentSwizzle kRed = VK_COMPONENT_SWIZZLE_R;
        view.pNext = &sampled;
        view.components = {kRed, kRed, kRed, kRed};
        GNOMON_TRY(create(CreateImageView, DestroyImageView, view, made.grey_view));
    }
    std::swap(image, made);
    if (made.memory) {
        retired_.push_back({frame_, {}, std::move(made)});
    }
    return {};
}

Status Device::reserve(VkDeviceSize size, Buffer& buffer, Account account) {
    if (size <= buffer.size) {
        return {};
    }
    // Growing by half keeps the total cost of growth linear.
    const VkDeviceSize ample = std::min(buffer.size / 32 * 48, offer.max_buffer_bytes / 16 * 16);
    return create_buffer(std::max(size, ample), Residence::Gpu, buffer, account);
}

void Device::zero(VkCommandBuffer commands, const Buffer& buffer, VkDeviceSize size) const {
    if (size > 0) {
        CmdFillBuffer(commands, buffer.handle.get(), 0, size, 0);
    }
}

void Device::retire(Buffer&& buffer) {
    if (buffer.memory) {
        retired_.push_back({frame_, std::exchange(buffer, {}), {}});
    }
}

void Device::free_retired(uint64_t frames_finished) {
    std::erase_if(retired_,
                  [&](const Retired& retired) { return retired.frame < frames_finished; });
}

Status Device::allocate(const VkMemoryRequirements& requirements, Residence residence,
                        Account account, Memory& memory) {
    constexpr VkMemoryPropertyFlags kMapped =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    constexpr VkMemoryPropertyFlags kCached = kMapped | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    const VkMemoryPropertyFlags properties =
        residence == Residence::Gpu ? VkMemoryPropertyFlags{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT}
        : residence == Residence::Readback && memory_type(requirements, kCached) ? kCached
                                                                                 : kMapped;
    Allocation allocation;
    GNOMON_TRY(to_status(options.allocator.allocate
                             ? options.allocator.allocate(requirements, properties, allocation)
                             : allocate_directly(requirements, properties, allocation)));
    memory_bytes[static_cast<size_t>(account)] += requirements.size;
    memory = Memory(this, {this, allocation, requirements.size, account});
    return detail::require(
        {{residence == Residence::Gpu || allocation.mapped != nullptr,
          "the Allocator must map host-visible memory and set Allocation::mapped"}});
}

VkResult Device::allocate_directly(const VkMemoryRequirements& requirements,
                                   VkMemoryPropertyFlags properties, Allocation& allocation) const {
    const std::optional<uint32_t> type = memory_type(requirements, properties);
    if (!type) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    const VkMemoryAllocateFlagsInfo flags{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
                                          VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags,
                                    requirements.size, *type};
    VkResult result = AllocateMemory(options.device, &info, nullptr, &allocation.memory);
    if (result == VK_SUCCESS && (properties & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0) {
        result =
            MapMemory(options.device, allocation.memory, 0, VK_WHOLE_SIZE, 0, &allocation.mapped);
        if (result != VK_SUCCESS) {
            FreeMemory(options.device, allocation.memory, nullptr);
        }
    }
    return result;
}

std::optional<uint32_t> Device::memory_type(const VkMemoryRequirements& requirements,
                                            VkMemoryPropertyFlags properties) const {
    for (uint32_t type = 0; type < offer.memory.memoryTypeCount; ++type) {
        if ((requirements.memoryTypeBits >> type & 1) != 0 &&
            (offer.memory.memoryTypes[type].propertyFlags & properties) == properties) {
            return type;
        }
    }
    return std::nullopt;
}

void Device::barrier(VkCommandBuffer commands, const Access& from, const Access& to) const {
    const VkMemoryBarrier2 memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                  nullptr,
                                  from.stages,
                                  from.access,
                                  to.stages,
                                  to.access};
    const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                .memoryBarrierCount = 1,
                                .pMemoryBarriers = &memory};
    CmdPipelineBarrier2(commands, &info);
}

void Device::barrier(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect,
                     const Access& from, const Access& to) const {
    const VkImageMemoryBarrier2 change{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                       nullptr,
                                       from.stages,
                                       from.access,
                                       to.stages,
                                       to.access,
                                       from.layout,
                                       to.layout,
                                       VK_QUEUE_FAMILY_IGNORED,
                                       VK_QUEUE_FAMILY_IGNORED,
                                       image,
                                       {aspect, 0, 1, 0, VK_REMAINING_ARRAY_LAYERS}};
    const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                .imageMemoryBarrierCount = 1,
                                .pImageMemoryBarriers = &change};
    CmdPipelineBarrier2(commands, &info);
}

void Device::begin_label(VkCommandBuffer commands, const char* name) const {
    if (options.debug_labels) {
        const VkDebugUtilsLabelEXT label{VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, nullptr, name};
        begin_label_(commands, &label);
    }
}

void Device::end_label(VkCommandBuffer commands) const {
    if (options.debug_labels) {
        end_label_(commands);
    }
}

}  // namespace gnomon::vulkan
