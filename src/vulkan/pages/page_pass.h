// Virtual shadow maps, from the pixels' requests to drawn pages. The GPU decides which pages; this
// gives it the lights, the casters and what changed.
#pragma once

#include "vulkan/pages/page_kernels.h"
#include "vulkan/pages/page_lights.h"
#include "vulkan/pages/page_report.h"
#include "vulkan/pages/part_list.h"

namespace gnomon::vulkan {

class PagePass {
public:
    PagePass(Device& device, const Pipelines& pipelines, Readback& readback, uint64_t bytes)
        : device_(device),
          pool_(device, bytes),
          kernels_(device, pipelines, pool_),
          report_(device, readback, pool_.page_count()) {}

    Status create(ReceiverRows rows, Totals totals);
    static Status check(const detail::PlannerLink& link, const Frame& frame,
                        std::span<const CameraDepth> depths);
    // After each plan, and before anything that can fail, so that no edit is missed.
    void follow(const detail::CasterIndex& casters, const CasterStore& store);
    // What grows with the casters goes in `mesh_uploads`.
    Status prepare(detail::PlannerLink& link, const Frame& frame,
                   std::span<const CameraDepth> depths, const CasterStore& store, Uploads& uploads,
                   Uploads& mesh_uploads);

    // Goes among the uploads.
    void record_reset(VkCommandBuffer commands) const;
    void record_ask(VkCommandBuffer commands, const Screens& screens) const;
    void record_draw(VkCommandBuffer commands);
    void commit(bool drew);
    // Takes in a finished frame.
    void read(uint32_t slot, detail::PlannerLink& link) { report_.read(slot, link); }

    bool active() const { return active_; }
    // Made by the first frame that sees a paged light.
    const PagePool& pool() const { return pool_; }

private:
    void plan_regions(const detail::PlannerLink& link, std::span<const CameraDepth> depths);
    void plan_rounds(const CasterStore& store);
    Status send_lights(Uploads& uploads);
    Status send_casters(const CasterStore& store, Uploads& uploads);

    Device& device_;
    PagePool pool_;
    PageKernels kernels_;
    PageLights lights_;
    PartList parts_;
    PageReport report_;
    detail::List<Region> regions_;
    // These three are kept until a frame that acts on them is committed.
    detail::List<BoxRecord> changes_;
    bool parts_unsent_ = false;
    bool boxes_stale_ = false;

    bool active_ = false;  // in the latest frame: the pool is made, and some light has maps
    PageFrame frame_{};
    uint64_t unmeasured_until_ = 0;  // a frame
    Buffer light_buffer_;
    Buffer seen_buffer_;
    Buffer change_buffer_;
    Buffer region_buffer_;
    Buffer part_buffer_;
    Buffer posed_buffer_;
    Buffer part_boxes_;
    Buffer group_boxes_;
};

}  // namespace gnomon::vulkan
