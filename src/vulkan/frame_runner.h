// Carries frames through their phases. Each method is a part that exists only if it is held.
#pragma once

#include "vulkan/atlas/draw_pass.h"
#include "vulkan/casters/draw_counter.h"
#include "vulkan/pages/page_pass.h"
#include "vulkan/phase_timer.h"
#include "vulkan/rays/ray_pass.h"
#include "vulkan/screen/depth_meter.h"
#include "vulkan/screen/masks.h"
#include "vulkan/setup.h"

namespace gnomon::vulkan {

class FrameRunner : public detail::HostAllocated {
public:
    Status create(const BackendOptions& options);

    Planner& planner() { return *planner_; }
    Status set_geometry(CasterId caster, const Geometry& geometry, const PosedPositions& posed) {
        return posed_.set_geometry(*link_, caster, geometry, posed);
    }
    const PlannerOptions& options() const { return device_.options.planner; }

    Status update(VkCommandBuffer commands, const Frame& frame,
                  std::span<const CameraDepth> depths);
    // Any phase but update.
    Status run(VkCommandBuffer commands, Phase phase);
    Status commit();
    Status abandon();
    Status frames_finished() { return collect(device_.frame()); }

    VkDescriptorSetLayout receiver_layout() const { return pipelines_.layout_of(Set::Receiver); }
    VkDescriptorSet receiver_set() const { return receivers_.current(); }
    GpuStats stats() const;

private:
    bool recorded(Phase phase) const { return timer_.recorded(phase, device_.slot()); }

    Status create_maps(const Setup& setup);
    // Takes in every committed frame before this one.
    Status collect(uint64_t frames_finished);
    Status check(const Frame& frame, std::span<const CameraDepth> depths) const;
    Status prepare(const Plan& plan, const Frame& frame, std::span<const CameraDepth> depths);
    void record_update(VkCommandBuffer commands);
    void record_mark(VkCommandBuffer commands);
    void record_draw(VkCommandBuffer commands);

    Device device_;
    std::unique_ptr<Planner> planner_;
    std::optional<detail::PlannerLink> link_;
    PosedCasters posed_;
    Pipelines pipelines_{device_};
    Uploads uploads_{device_, pipelines_, Account::Budget};
    Uploads mesh_uploads_{device_, pipelines_, Account::Meshes};
    Readback readback_{device_};
    PhaseTimer timer_{device_};
    ReceiverSet receivers_{device_, pipelines_};
    Screens screens_{device_, pipelines_, receivers_};
    Masks masks_{device_, screens_};

    // These three serve both kinds of map.
    std::optional<CasterStore> store_;
    std::optional<DrawCounter> counter_;
    std::optional<DepthMeter> meter_;
    std::optional<DrawPass> atlas_;
    std::optional<PagePass> pages_;
    std::optional<RayPass> rays_;

    bool open_ = false;
    bool mapped_ = false;     // some light of the latest plan has maps
    uint64_t collected_ = 0;  // frames
    GpuStats stats_;
    float unreported_ms_ = 0.0F;  // of the latest finished frame, until the planner has been told
};

}  // namespace gnomon::vulkan
