// Paged maps, from the pixels' requests to drawn pages. All of it is decided on the GPU.
#pragma once

#include "vulkan/pages/page_lights.h"
#include "vulkan/pages/page_pool.h"
#include "vulkan/pages/page_report.h"
#include "vulkan/pages/part_list.h"

namespace gnomon::vulkan {

class PagePass {
public:
    PagePass(Device& device, const Pipelines& pipelines, const PagePool& pool)
        : device_(device), pipelines_(pipelines), pool_(pool), report_(device) {}

    // `rows` holds the receiver bytes, and `totals` the counts of what is drawn.
    Status create(VkDeviceAddress rows, VkDeviceAddress totals);
    static Status check(const detail::Engine& engine, const Frame& frame,
                        std::span<const CameraDepth> depths);
    // After each plan, and before anything that can fail, so that no edit is missed.
    void follow(const detail::Casters& casters, const CasterStore& store);
    Status prepare(detail::Engine& engine, const Frame& frame, std::span<const CameraDepth> depths,
                   const CasterStore& store, Uploads& uploads);

    bool any_seen() const { return frame_.seen_count > 0; }
    // Goes among the uploads.
    void record_reset(VkCommandBuffer commands) const;
    // Binds what the asking kernel needs beside the camera's own sets.
    void bind(VkCommandBuffer commands, VkPipelineBindPoint point) const;
    void record_draw(VkCommandBuffer commands);
    void commit(bool drew);
    void collect(uint64_t frames_finished, detail::Engine& engine) {
        report_.collect(frames_finished, engine);
    }

private:
    void plan_regions(const detail::Engine& engine, std::span<const CameraDepth> depths);
    template <class T>
    Status send(std::span<const T> items, size_t capacity, Buffer& buffer, uint64_t& address,
                Uploads* uploads);
    void dispatch(VkCommandBuffer commands, PageKernel kernel, uint32_t x, uint32_t y = 1) const;
    void dispatch_rows(VkCommandBuffer commands, PageKernel kernel, size_t groups) const;
    void dispatch_indirect(VkCommandBuffer commands, PageKernel kernel, VkDeviceSize offset) const;
    void empty_batches(VkCommandBuffer commands) const;
    void rasterise(VkCommandBuffer commands) const;

    Device& device_;
    const Pipelines& pipelines_;
    const PagePool& pool_;
    PageLights lights_;
    PartList parts_;
    PageReport report_;
    std::vector<Region> regions_;
    // These three are kept until a frame that acts on them is committed.
    std::vector<BoxRecord> changes_;
    bool parts_unsent_ = false;
    bool boxes_stale_ = false;

    PageFrame frame_{};
    bool any_cut_ = false;
    uint64_t unmeasured_until_ = 0;  // a frame
    const Tally first_tally_;
    VkDescriptorSet set_ = VK_NULL_HANDLE;
    Buffer frame_buffer_;
    Buffer tally_;
    Buffer light_buffer_;
    Buffer seen_buffer_;
    Buffer change_buffer_;
    Buffer region_buffer_;
    Buffer part_buffer_;
    Buffer posed_buffer_;
    Buffer part_boxes_;
    Buffer group_boxes_;
    Buffer batches_;
};

}  // namespace gnomon::vulkan
