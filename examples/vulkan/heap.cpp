#include "vulkan/heap.h"

#include <algorithm>

namespace example::vulkan {

constexpr VkDeviceSize kBlockSize = VkDeviceSize{16} << 20;

Heap::Heap(VkPhysicalDevice physical_device, VkDevice device) : device_(device) {
    VkPhysicalDeviceProperties properties{};
    vkGetPhysicalDeviceProperties(physical_device, &properties);
    vkGetPhysicalDeviceMemoryProperties(physical_device, &types_);
    granularity_ = properties.limits.bufferImageGranularity;
}

Heap::~Heap() {
    for (const auto& [memory, block] : blocks_) {
        vkFreeMemory(device_, memory, nullptr);
    }
}

VkResult Heap::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties,
                        VkDeviceMemory& memory, VkDeviceSize& offset, void*& mapped) {
    const VkDeviceSize alignment = std::max(needs.alignment, granularity_);
    for (auto& [handle, block] : blocks_) {
        offset = 0;
        for (const auto& [start, end] : block.used) {
            if (offset + needs.size > start) {
                offset = (end + alignment - 1) / alignment * alignment;
            }
        }
        if (suits(block.type, needs, properties) && offset + needs.size <= block.size) {
            block.used[offset] = offset + needs.size;
            memory = handle;
            mapped = block.mapped != nullptr ? static_cast<char*>(block.mapped) + offset : nullptr;
            return VK_SUCCESS;
        }
    }
    for (uint32_t type = 0; type < types_.memoryTypeCount; ++type) {
        if (suits(type, needs, properties)) {
            const VkResult result = add_block(type, std::max(needs.size, kBlockSize));
            return result == VK_SUCCESS ? allocate(needs, properties, memory, offset, mapped)
                                        : result;
        }
    }
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

void Heap::release(VkDeviceMemory memory, VkDeviceSize offset) {
    blocks_.at(memory).used.erase(offset);
}

bool Heap::suits(uint32_t type, const VkMemoryRequirements& needs,
                 VkMemoryPropertyFlags properties) const {
    return (needs.memoryTypeBits >> type & 1) != 0 &&
           (types_.memoryTypes[type].propertyFlags & properties) == properties;
}

VkResult Heap::add_block(uint32_t type, VkDeviceSize size) {
    const VkMemoryAllocateFlagsInfo flags{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
                                          VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, size, type};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    if (const VkResult result = vkAllocateMemory(device_, &info, nullptr, &memory);
        result != VK_SUCCESS) {
        return result;
    }
    Block& block = blocks_[memory] = {type, size};
    const bool visible =
        (types_.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0;
    return visible ? vkMapMemory(device_, memory, 0, size, 0, &block.mapped) : VK_SUCCESS;
}

}  // namespace example::vulkan
