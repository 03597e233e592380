// The GPU's side of a paged frame: the kernels, fitted to the device, and the order they run in.
#pragma once

#include "vulkan/pages/page_pool.h"
#include "vulkan/screen/screens.h"

namespace gnomon::vulkan {

class PageKernels {
public:
    PageKernels(Device& device, const Pipelines& pipelines, const PagePool& pool)
        : device_(device), pipelines_(pipelines), pool_(pool) {}

    Status create();
    // Once the pool is made. Sets the fields of `frame` that are the kernels', and uploads it.
    void prepare(PageFrame& frame, Uploads& uploads);

    void record_ask(VkCommandBuffer commands, const Screens& screens) const;
    // With `refit`, casters have moved or changed since their boxes were found.
    void record_draw(VkCommandBuffer commands, const PageFrame& frame, bool refit) const;

    bool hardware() const { return device_.options.pages->rasteriser == Rasteriser::Hardware; }
    const Buffer& tally() const { return tally_; }

private:
    Status create_rasteriser();
    void dispatch_indirect(VkCommandBuffer commands, const Pipeline& kernel,
                           VkDeviceSize offset) const;
    void record_round(VkCommandBuffer commands, const PageFrame& frame, uint32_t round) const;
    void rasterise_in_compute(VkCommandBuffer commands, bool any_cut) const;
    void rasterise_in_hardware(VkCommandBuffer commands) const;

    Device& device_;
    const Pipelines& pipelines_;
    const PagePool& pool_;
    Pipeline ask_, coarse_, invalidate_, pose_, refit_, budget_, keep_, assign_, bin_, spill_;
    Pipeline sift_, raster_, raster_cut_;  // the compute rasteriser
    Pipeline hardware_raster_;
    VkExtent2D ask_tile_{};
    Tally first_tally_{};
    VkDescriptorSet set_ = VK_NULL_HANDLE;
    bool set_written_ = false;
    Buffer frame_buffer_;
    Buffer tally_;
};

}  // namespace gnomon::vulkan
