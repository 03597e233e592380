#include "gpu/buffer.h"

#include <algorithm>

#include "gpu/commands.h"

namespace gnomon::gpu {

Buffer::Buffer(const Device& device, VkDeviceSize size, VkBufferUsageFlags usage, Memory memory) {
    constexpr VkDeviceSize kSmallest = 256;  // Vulkan has no empty buffers
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = std::max(size, kSmallest),
                                  .usage = usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                           VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                           VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    buffer_ = {device, vkCreateBuffer, vkDestroyBuffer, info, "create a buffer"};
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(device, buffer_, &requirements);
    memory_ = device.allocate(requirements, memory);
    check(vkBindBufferMemory(device, buffer_, memory_, 0), "bind a buffer");

    const VkBufferDeviceAddressInfo address{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                            .buffer = buffer_};
    address_ = vkGetBufferDeviceAddress(device, &address);
    if (memory == Memory::Device) return;
    check(vkMapMemory(device, memory_, 0, VK_WHOLE_SIZE, 0, &mapped_), "map a buffer");
    mapped_size_ = size;
}

Buffer stage_bytes(const Device& device, std::span<const std::byte> bytes) {
    Buffer buffer(device, bytes.size(), 0, Memory::Host);
    std::copy(bytes.begin(), bytes.end(), buffer.mapped<std::byte>().data());
    return buffer;
}

Buffer upload_bytes(const Device& device, std::span<const std::byte> bytes,
                    VkBufferUsageFlags usage) {
    Buffer buffer(device, bytes.size(), usage, Memory::Device);
    if (bytes.empty()) return buffer;
    const Buffer staging = stage_bytes(device, bytes);
    submit_now(device, [&](VkCommandBuffer commands) {
        const VkBufferCopy region{.size = bytes.size()};
        vkCmdCopyBuffer(commands, staging, buffer, 1, &region);
    });
    return buffer;
}

}  // namespace gnomon::gpu
