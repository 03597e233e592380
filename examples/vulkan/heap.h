// The engine's GPU allocator: first fit within large blocks.
#pragma once

#include <map>

#include <vulkan/vulkan_core.h>

namespace example::vulkan {

class Heap {
public:
    Heap(VkPhysicalDevice physical_device, VkDevice device);
    Heap(const Heap&) = delete;
    ~Heap();

    // `mapped` is null unless the memory is host-visible.
    VkResult allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties,
                      VkDeviceMemory& memory, VkDeviceSize& offset, void*& mapped);
    void release(VkDeviceMemory memory, VkDeviceSize offset);

private:
    struct Block {
        uint32_t type = 0;
        VkDeviceSize size = 0;
        void* mapped = nullptr;
        std::map<VkDeviceSize, VkDeviceSize> used;  // the start and end of each slice
    };

    bool suits(uint32_t type, const VkMemoryRequirements& needs,
               VkMemoryPropertyFlags properties) const;
    VkResult add_block(uint32_t type, VkDeviceSize size);

    VkDevice device_;
    VkPhysicalDeviceMemoryProperties types_{};
    VkDeviceSize granularity_;
    std::map<VkDeviceMemory, Block> blocks_;
};

}  // namespace example::vulkan
