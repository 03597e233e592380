// The pool of pages, the table that finds them, and the rest of paging's memory that never grows.
#pragma once

#include "vulkan/pages/page_records.h"
#include "vulkan/pipelines.h"

namespace gnomon::vulkan {

class PagePool {
public:
    // Works out how many pages `bytes` hold, with their table and their list of batches.
    PagePool(Device& device, uint64_t bytes);

    // Makes them all, unless they are made.
    Status make();
    bool made() const { return image.memory != nullptr; }
    // Goes among the uploads.
    void record_reset(VkCommandBuffer commands, uint32_t lights) const;
    bool used() const { return used_; }  // by a committed frame
    void commit() { used_ = made(); }

    uint32_t page_count() const { return columns_ * rows_; }
    // Sets the fields that are the pool's, giving `cut_share` of the list to alpha-cut batches.
    void describe(PageFrame& frame, double cut_share) const;

    // What a batch of each kind takes of the list.
    static constexpr VkDeviceSize kOpaqueBytes = sizeof(Batch) + kOpaqueBatch * sizeof(BatchEntry);
    static constexpr VkDeviceSize kCutBytes = sizeof(Batch) + kCutBatch * sizeof(BatchEntry);

    Image image;
    Buffer table;
    Buffer outcomes;

private:
    Device& device_;
    uint32_t columns_ = 0;
    uint32_t rows_ = 0;
    uvec2 slots_{};  // as PageFrame::table_slots
    bool used_ = false;
    Buffer entries_;
    Buffer pages_;
    Buffer lists_;  // the spare pages of each age, then the dirty ones, then the spilled
    Buffer demands_;
    Buffer batches_;  // and after them, their entries
};

}  // namespace gnomon::vulkan
