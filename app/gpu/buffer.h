// A buffer with its own memory and a device address.
#pragma once

#include <span>

#include "gpu/device.h"

namespace gnomon::gpu {

class Buffer {
public:
    Buffer() = default;
    // Copies and device addresses are always allowed, so `usage` need not name them.
    Buffer(const Device& device, VkDeviceSize size, VkBufferUsageFlags usage, Memory memory);

    operator VkBuffer() const { return buffer_; }
    VkDeviceAddress address() const { return address_; }

    // Empty for Memory::Device.
    template <class T>
    std::span<T> mapped() const {
        return {static_cast<T*>(mapped_), mapped_size_ / sizeof(T)};
    }

private:
    Owned<VkDeviceMemory> memory_;
    Owned<VkBuffer> buffer_;
    VkDeviceAddress address_ = 0;
    void* mapped_ = nullptr;
    size_t mapped_size_ = 0;
};

// A Memory::Host buffer that holds `bytes`.
Buffer stage_bytes(const Device& device, std::span<const std::byte> bytes);

// A Memory::Device buffer that holds `bytes`. Waits for the copy.
Buffer upload_bytes(const Device& device, std::span<const std::byte> bytes,
                    VkBufferUsageFlags usage);

template <class T>
Buffer upload(const Device& device, const std::vector<T>& items, VkBufferUsageFlags usage) {
    return upload_bytes(device, std::as_bytes(std::span(items)), usage);
}

}  // namespace gnomon::gpu
