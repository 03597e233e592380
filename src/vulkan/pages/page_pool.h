// The pool of pages, the table that finds them, and the rest of paging's memory that never grows.
#pragma once

#include "vulkan/pages/page_records.h"
#include "vulkan/pipelines.h"

namespace gnomon::vulkan {

constexpr Access kPoolRead{kAnyShader, VK_ACCESS_2_SHADER_READ_BIT, VK_IMAGE_LAYOUT_GENERAL};

class PagePool {
public:
    // With no bytes, it is only something for the receivers' descriptors to name.
    Status create(Device& device, uint64_t bytes);
    void record_first_use(const Device& device, VkCommandBuffer commands) const;
    // Goes among the uploads.
    void record_reset(const Device& device, VkCommandBuffer commands, uint32_t lights) const;
    // Sets the fields that are the pool's.
    void describe(PageFrame& frame) const;

    Image image;
    Buffer table;
    Buffer outcomes;

private:
    Buffer entries_;
    Buffer pages_;
    Buffer lists_;  // the spare pages of each age, then the dirty ones
    Buffer demands_;
    uint32_t columns_ = 0;
    uint32_t count_ = 0;
};

}  // namespace gnomon::vulkan
