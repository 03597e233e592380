#include "vulkan/pages/page_kernels.h"

#include "receiver/receiver_data.h"

namespace gnomon::vulkan {
namespace {

constexpr uint32_t kAskCode[] =
#include "page_ask.spv.inc"
    ;
constexpr uint32_t kPlainAskCode[] =
#include "page_plain_ask.spv.inc"
    ;
constexpr uint32_t kCoarseCode[] =
#include "page_coarse.spv.inc"
    ;
constexpr uint32_t kInvalidateCode[] =
#include "page_invalidate.spv.inc"
    ;
constexpr uint32_t kPoseCode[] =
#include "page_pose.spv.inc"
    ;
constexpr uint32_t kRefitCode[] =
#include "page_refit.spv.inc"
    ;
constexpr uint32_t kBudgetCode[] =
#include "page_budget.spv.inc"
    ;
constexpr uint32_t kKeepCode[] =
#include "page_keep.spv.inc"
    ;
constexpr uint32_t kAssignCode[] =
#include "page_assign.spv.inc"
    ;
constexpr uint32_t kBinCode[] =
#include "page_bin.spv.inc"
    ;
constexpr uint32_t kSpillCode[] =
#include "page_spill.spv.inc"
    ;
constexpr uint32_t kSiftCode[] =
#include "page_sift.spv.inc"
    ;
constexpr uint32_t kRasterCode[] =
#include "page_raster.spv.inc"
    ;
constexpr uint32_t kRasterCutCode[] =
#include "page_raster_cut.spv.inc"
    ;
constexpr uint32_t kPageVertexCode[] =
#include "page_vertex.spv.inc"
    ;
constexpr uint32_t kPageFragmentCode[] =
#include "page_fragment.spv.inc"
    ;

constexpr Access kKernel{kCompute.stages | VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT,
                         kCompute.access | VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT};

}  // namespace

Status PageKernels::create() {
    const Offer& offer = device_.offer;
    GNOMON_TRY(device_.create_buffer(sizeof(PageFrame), Residence::Gpu, frame_buffer_));
    GNOMON_TRY(device_.create_buffer(sizeof(Tally), Residence::Gpu, tally_));
    GNOMON_TRY(pipelines_.allocate_set(Set::Paging, set_));
    first_tally_.assign_groups = first_tally_.bin_groups = {0, 1, 1, 0};
    first_tally_.round.raster_draw = {3 * kClusterTriangles, 0, 0, 0};
    first_tally_.round.spill_groups = {0, kSpillGroups, 1, 0};

    ask_tile_ = {16, offer.threads(256) / 16};
    GNOMON_TRY(pipelines_.make_compute(offer.subgroups ? Code(kAskCode) : Code(kPlainAskCode), ask_,
                                       {ask_tile_.height}));
    GNOMON_TRY(pipelines_.make_compute(kCoarseCode, coarse_));
    GNOMON_TRY(pipelines_.make_compute(kInvalidateCode, invalidate_));
    GNOMON_TRY(pipelines_.make_compute(kPoseCode, pose_));
    GNOMON_TRY(pipelines_.make_compute(kRefitCode, refit_));
    GNOMON_TRY(pipelines_.make_compute(kBudgetCode, budget_, {offer.threads(256)}));
    GNOMON_TRY(pipelines_.make_compute(kKeepCode, keep_));
    GNOMON_TRY(pipelines_.make_compute(kAssignCode, assign_));
    // A GPU hides its waits behind many threads, while a CPU pays for each idle one. Lavapipe cuts
    // a thread's loops short at 65,535 turns, so fewer than these would be unsafe.
    GNOMON_TRY(pipelines_.make_compute(kBinCode, bin_, {offer.threads(offer.is_cpu ? 128 : 512)}));
    GNOMON_TRY(pipelines_.make_compute(kSpillCode, spill_));
    return hardware() ? pipelines_.make_graphics(kPageVertexCode, kPageFragmentCode, std::nullopt,
                                                 hardware_raster_)
                      : create_rasteriser();
}

Status PageKernels::create_rasteriser() {
    const Offer& offer = device_.offer;
    constexpr uint32_t kWholePageBytes = 24 << 10;  // of shared memory; half a page fits in 16 KiB
    const uint32_t bands = offer.limits.maxComputeSharedMemorySize >= kWholePageBytes ? 1 : 2;
    const uint32_t threads = offer.threads(offer.is_cpu ? 256 : 512);
    const uint32_t band_rows = detail::layout::GNOMON_PAGE_SIZE / bands;
    const uint32_t sift_clusters = offer.threads(256) / kClusterTriangles;
    RoundTally& round = first_tally_.round;
    round.sift_groups[0].z = kOpaqueBatch / sift_clusters;
    round.sift_groups[1].z = kCutBatch / sift_clusters;
    round.raster_groups[0].z = round.raster_groups[1].z = bands;
    GNOMON_TRY(pipelines_.make_compute(kSiftCode, sift_, {sift_clusters}));
    GNOMON_TRY(pipelines_.make_compute(kRasterCode, raster_, {threads, band_rows}));
    return pipelines_.make_compute(kRasterCutCode, raster_cut_, {threads, band_rows});
}

void PageKernels::prepare(PageFrame& frame, Uploads& uploads) {
    if (!std::exchange(set_written_, true)) {
        write_buffer(device_, set_, 0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, frame_buffer_);
        write_image(device_, set_, 1, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, pool_.image.view.get(),
                    VK_IMAGE_LAYOUT_GENERAL);
    }
    frame.tallies = tally_.address;
    frame.hardware = hardware() ? 1 : 0;
    uploads.add(frame_buffer_, 0, std::as_bytes(std::span(&frame, 1)));
    uploads.add(tally_, 0, std::as_bytes(std::span(&first_tally_, 1)));
}

void PageKernels::record_ask(VkCommandBuffer commands, const Screens& screens) const {
    pipelines_.bind(commands, Set::Paging, set_);
    for (const ScreenConstants& screen : screens.all()) {
        screens.dispatch(commands, ask_, screen, ask_tile_);
    }
    device_.barrier(commands, kCompute, kCompute);
}

// Kernels that do not depend on each other share a barrier.
void PageKernels::record_draw(VkCommandBuffer commands, const PageFrame& frame, bool refit) const {
    const uint32_t page_groups = groups_for(frame.page_count, 64);
    pipelines_.bind(commands, Set::Paging, set_);
    pipelines_.dispatch(commands, invalidate_, page_groups, groups_for(frame.change_count, 64));
    pipelines_.dispatch_rows(commands, coarse_, frame.region_count);
    pipelines_.dispatch_rows(commands, pose_, frame.posed_count);
    device_.barrier(commands, kCompute, kKernel);

    if (refit || frame.posed_count > 0) {
        pipelines_.dispatch_rows(commands, refit_, groups_for(frame.part_count, kGroupParts));
    }
    if (frame.seen_count == 0) {
        return;
    }
    pipelines_.dispatch(commands, budget_, 1);
    device_.barrier(commands, kCompute, kKernel);
    pipelines_.dispatch(commands, keep_, page_groups);
    device_.barrier(commands, kCompute, kKernel);
    dispatch_indirect(commands, assign_, offsetof(Tally, assign_groups));
    device_.barrier(commands, kKernel, kKernel);
    for (uint32_t round = 0; round < frame.rounds; ++round) {
        record_round(commands, frame, round);
    }
    device_.barrier(commands, {kAnyShader, kCompute.access}, kEverything);
}

void PageKernels::record_round(VkCommandBuffer commands, const PageFrame& frame,
                               uint32_t round) const {
    if (round > 0) {
        device_.barrier(commands, kEverything, kEverything);
        device_.CmdUpdateBuffer(commands, tally_.handle.get(), offsetof(Tally, round),
                                sizeof(RoundTally), &first_tally_.round);
        device_.barrier(commands, kTransfer, kEverything);
    }
    pipelines_.push(commands, round);
    dispatch_indirect(commands, bin_, offsetof(Tally, bin_groups));
    device_.barrier(commands, kCompute, kKernel);
    dispatch_indirect(commands, spill_, offsetof(Tally, round.spill_groups));
    if (hardware()) {
        rasterise_in_hardware(commands);
    } else {
        rasterise_in_compute(commands, frame.batch_capacity.y > 0);
    }
}

void PageKernels::rasterise_in_compute(VkCommandBuffer commands, bool any_cut) const {
    for (uint32_t kind = 0; kind < (any_cut ? 2 : 1); ++kind) {
        pipelines_.push(commands, kind);
        dispatch_indirect(commands, sift_,
                          offsetof(Tally, round.sift_groups) + kind * sizeof(uvec4));
    }
    device_.barrier(commands, kCompute, kCompute);
    dispatch_indirect(commands, raster_, offsetof(Tally, round.raster_groups));
    // These go second, so that the opaque depths spare them most of their alpha tests.
    if (any_cut) {
        device_.barrier(commands, kCompute, kCompute);
        dispatch_indirect(commands, raster_cut_,
                          offsetof(Tally, round.raster_groups) + sizeof(uvec4));
    }
}

void PageKernels::rasterise_in_hardware(VkCommandBuffer commands) const {
    device_.barrier(commands, kCompute, {kAnyShader, kKernel.access});
    const VkRect2D area{{}, {pool_.image.shape.width, pool_.image.shape.height}};
    const VkViewport viewport{.width = static_cast<float>(area.extent.width),
                              .height = static_cast<float>(area.extent.height),
                              .maxDepth = 1.0F};
    const VkRenderingInfo info{
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea = area, .layerCount = 1};
    device_.CmdBeginRendering(commands, &info);
    device_.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, hardware_raster_.get());
    pipelines_.bind(commands, Set::Paging, set_, VK_PIPELINE_BIND_POINT_GRAPHICS);
    device_.CmdSetViewport(commands, 0, 1, &viewport);
    device_.CmdSetScissor(commands, 0, 1, &area);
    device_.CmdSetCullMode(commands, VK_CULL_MODE_NONE);
    device_.CmdSetFrontFace(commands, VK_FRONT_FACE_CLOCKWISE);
    device_.CmdDrawIndirect(commands, tally_.handle.get(), offsetof(Tally, round.raster_draw), 1,
                            0);
    device_.CmdEndRendering(commands);
}

void PageKernels::dispatch_indirect(VkCommandBuffer commands, const Pipeline& kernel,
                                    VkDeviceSize offset) const {
    device_.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, kernel.get());
    device_.CmdDispatchIndirect(commands, tally_.handle.get(), offset);
}

}  // namespace gnomon::vulkan
