#include "vulkan/pages/page_pass.h"

#include "vulkan/pages/coarse_regions.h"
#include "world/validate.h"

namespace gnomon::vulkan {
namespace {

// Every page is tested against every change. Past this many, all pages are drawn again.
constexpr size_t kMostChanges = 8192;
// Coarse pages may have this share of the pool, and this many for one light.
constexpr double kCoarseShare = 0.125;
constexpr double kMostCoarsePages = 768.0;
constexpr uint32_t kMostBatches = 1 << 19;
// After a cut the batches may not fit, and nothing says so until that frame is read back. Till
// then, the pages left over get more rounds.
constexpr uint32_t kRoundsAfterCut = 4;

constexpr Access kKernel{kCompute.stages | VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT,
                         kCompute.access | VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT};

uint32_t groups_for(size_t count, uint32_t size) {
    return static_cast<uint32_t>((count + size - 1) / size);
}

// Grown by what a float of a world position may be out by.
BoxRecord record_of(const detail::Box& box, uint32_t layers) {
    return {box.centre(), layers, 0.50001 * box.size() + 3e-7 * detail::abs(box.centre())};
}

}  // namespace

Status PagePass::create(VkDeviceAddress rows, VkDeviceAddress totals) {
    GNOMON_TRY(device_.create_buffer(sizeof(PageFrame), Residence::Gpu, frame_buffer_));
    GNOMON_TRY(device_.create_buffer(sizeof(Tally), Residence::Gpu, tally_));
    GNOMON_TRY(pipelines_.allocate_set(device_, pipelines_.page_layout, set_));
    write_buffer(device_, set_, 0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, frame_buffer_);
    write_image(device_, set_, 1, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, pool_.image.view.get(),
                kPoolRead.layout);
    changes_.reserve(kMostChanges);
    pool_.describe(frame_);
    frame_.tally = tally_.address;
    frame_.rows = rows;
    frame_.totals = totals;
    frame_.light_allowance = device_.options.pages->density == 0.0F ? kLightAllowance : ~0U;
    frame_.hardware = pipelines_.page_raster.get() != VK_NULL_HANDLE ? 1 : 0;
    return report_.create(frame_.page_count);
}

Status PagePass::check(const detail::Engine& engine, const Frame& frame,
                       std::span<const CameraDepth> depths) {
    const auto has_depth = [](const CameraDepth& depth) { return depth.view != VK_NULL_HANDLE; };
    return detail::require({
        {!depths.empty() && std::all_of(depths.begin(), depths.end(), has_depth),
         "pages are asked for by what each camera sees; give every camera a CameraDepth::view, or "
         "leave BackendOptions::pages empty"},
        {frame.update_budget == 0,
         "pages take no update_budget, since a new page has nothing to show until it is drawn"},
        {!engine.casters.any_capped(),
         "pages have no cascades, so no caster may have a last_cascade"},
    });
}

void PagePass::follow(const detail::Casters& casters, const CasterStore& store) {
    parts_unsent_ = parts_.follow(casters, store) || parts_unsent_;
    boxes_stale_ = boxes_stale_ || parts_unsent_ || !casters.changes().empty();
    if (changes_.size() + casters.changes().size() > kMostChanges) {
        changes_.assign(1, {{}, kAllLayers, detail::vec3(1e18F)});
        return;
    }
    for (const detail::Change& change : casters.changes()) {
        if (change.in_atlas) {
            changes_.push_back(record_of(change.box, change.layers));
        }
    }
}

// With null `uploads`, the buffer already holds the items.
template <class T>
Status PagePass::send(std::span<const T> items, size_t capacity, Buffer& buffer, uint64_t& address,
                      Uploads* uploads) {
    GNOMON_TRY(device_.reserve(capacity * sizeof(T), buffer));
    address = buffer.address;
    if (uploads != nullptr) {
        uploads->add(buffer, 0, std::as_bytes(items));
    }
    return {};
}

Status PagePass::prepare(detail::Engine& engine, const Frame& frame,
                         std::span<const CameraDepth> depths, const CasterStore& store,
                         Uploads& uploads) {
    lights_.plan(engine, frame, device_.options.pages->density);
    engine.receiver_data.set_last_page_slot(frame_.last_slot);
    plan_regions(engine, depths);
    if (device_.frame() == 0 || std::ranges::any_of(frame.cameras, &Camera::cut)) {
        unmeasured_until_ = device_.frame() + device_.options.frames_in_flight;
    }
    report_.begin_frame(engine, lights_.seen());

    const size_t lights = lights_.records().size();
    const size_t parts = parts_.parts().size();
    Uploads* if_changed = parts_unsent_ ? &uploads : nullptr;
    GNOMON_TRY(send(lights_.records(), lights, light_buffer_, frame_.lights, &uploads));
    GNOMON_TRY(send(lights_.seen(), lights, seen_buffer_, frame_.seen_lights, &uploads));
    GNOMON_TRY(send<BoxRecord>(changes_, kMostChanges, change_buffer_, frame_.changes, &uploads));
    GNOMON_TRY(
        send<Region>(regions_, regions_.capacity(), region_buffer_, frame_.regions, &uploads));
    GNOMON_TRY(send(parts_.parts(), parts_.capacity(), part_buffer_, frame_.parts, if_changed));
    GNOMON_TRY(
        send(parts_.posed(), parts_.posed().size(), posed_buffer_, frame_.posed_parts, if_changed));
    const uint32_t groups = groups_for(parts_.capacity(), kGroupParts);
    GNOMON_TRY(send<BoxRecord>({}, groups * kGroupParts, part_boxes_, frame_.part_boxes, nullptr));
    GNOMON_TRY(send<BoxRecord>({}, groups, group_boxes_, frame_.group_boxes, nullptr));

    // Of each kind, room for a batch in every page and for every cluster; or for more
    // than any frame has wanted.
    const size_t batches = std::min<size_t>(
        std::max<size_t>(std::max(frame_.page_count, 12288U) + parts / 4, report_.batches()),
        kMostBatches);
    if (2 * batches * kBatchBytes > batches_.size) {
        // Short of memory, the smaller buffer still draws every page, over more frames.
        const Status grown =
            device_.create_buffer(5 * batches / 2 * kBatchBytes, Residence::Gpu, batches_);
        GNOMON_TRY(batches_.memory && grown.error == Error::OutOfMemory ? Status{} : grown);
    }
    frame_.batches = batches_.address;
    frame_.batch_capacity = static_cast<uint32_t>(batches_.size / kBatchBytes / 2);
    any_cut_ = store.batch_sizes()[kAlphaCut] + store.batch_sizes()[kAlphaCut | kMirrored] > 0;

    frame_.casters = store.records().address;
    frame_.arena = store.arena().buffer().address;
    frame_.number = static_cast<uint32_t>(device_.frame());
    frame_.seen_count = static_cast<uint32_t>(lights_.seen().size());
    frame_.change_count = static_cast<uint32_t>(changes_.size());
    frame_.region_count = static_cast<uint32_t>(regions_.size());
    frame_.part_count = static_cast<uint32_t>(parts);
    frame_.posed_count = static_cast<uint32_t>(parts_.posed().size());
    uploads.add(frame_buffer_, 0, std::as_bytes(std::span(&frame_, 1)));
    uploads.add(tally_, 0, std::as_bytes(std::span(&first_tally_, 1)));
    return {};
}

void PagePass::plan_regions(const detail::Engine& engine, std::span<const CameraDepth> depths) {
    regions_.clear();
    const auto is_transparent = [](const CameraDepth& depth) {
        return depth.transparent_receivers;
    };
    if (std::none_of(depths.begin(), depths.end(), is_transparent)) {
        return;
    }
    detail::reserve_ahead(
        regions_,
        6 * lights_.records().size() + size_t{engine.lights.suns()} * kMaxCameras * kCoarseOctaves);
    // A power of two, so that a light coming into view seldom changes the others.
    const double sharers = detail::round_up_log(std::max<double>(lights_.seen().size(), 1.0), 1.0);
    const double pages =
        std::clamp(kCoarseShare * frame_.page_count / sharers, 6.0, kMostCoarsePages);
    for (const uint32_t index : lights_.seen()) {
        const PagePlane& plane = lights_.plane(index);
        if (plane.lamp) {
            add_lamp_regions(plane, engine.lights.slots()[index], pages, regions_);
            continue;
        }
        for (size_t camera = 0; camera < depths.size(); ++camera) {
            if (is_transparent(depths[camera])) {
                add_sun_regions(plane, engine.eyes()[camera], engine.receivers(),
                                pages / static_cast<double>(depths.size()), regions_);
            }
        }
    }
}

void PagePass::record_reset(VkCommandBuffer commands) const {
    pool_.record_reset(device_, commands, static_cast<uint32_t>(lights_.records().size()));
}

void PagePass::bind(VkCommandBuffer commands, VkPipelineBindPoint point) const {
    device_.CmdBindDescriptorSets(commands, point, pipelines_.screen_layout.get(), 2, 1, &set_, 0,
                                  nullptr);
}

// Kernels that do not depend on each other share a barrier.
void PagePass::record_draw(VkCommandBuffer commands) {
    const uint32_t page_groups = groups_for(frame_.page_count, 64);
    bind(commands, VK_PIPELINE_BIND_POINT_COMPUTE);
    dispatch(commands, PageKernel::Invalidate, page_groups, groups_for(changes_.size(), 64));
    dispatch_rows(commands, PageKernel::Coarse, regions_.size());
    dispatch_rows(commands, PageKernel::Pose, frame_.posed_count);
    device_.barrier(commands, kCompute, kKernel);

    if (boxes_stale_ || frame_.posed_count > 0) {
        dispatch_rows(commands, PageKernel::Refit, groups_for(frame_.part_count, kGroupParts));
    }
    if (!any_seen()) {
        return;
    }
    dispatch(commands, PageKernel::Budget, 1);
    device_.barrier(commands, kCompute, kKernel);
    dispatch(commands, PageKernel::Keep, page_groups);
    device_.barrier(commands, kCompute, kKernel);
    dispatch_indirect(commands, PageKernel::Assign, offsetof(Tally, assign_groups));
    device_.barrier(commands, kKernel, kKernel);
    const uint32_t rounds = device_.frame() <= unmeasured_until_ ? kRoundsAfterCut : 1;
    for (uint32_t round = 0; round < rounds; ++round) {
        if (round > 0) {
            empty_batches(commands);
        }
        dispatch_indirect(commands, PageKernel::Bin, offsetof(Tally, bin_groups));
        rasterise(commands);
    }
    device_.barrier(commands, {kAnyShader, kCompute.access},
                    {kAnyShader | kTransfer.stages, kReadWrite});
    report_.record(commands, tally_, pool_.outcomes);
}

void PagePass::empty_batches(VkCommandBuffer commands) const {
    const Access everything{kAnyShader | kTransfer.stages, kReadWrite};
    // The draw's instance count, the two zeros after it, and the batch counts.
    constexpr VkDeviceSize kFirst = offsetof(Tally, raster_draw) + sizeof(uint32_t);
    device_.barrier(commands, everything, everything);
    device_.CmdFillBuffer(commands, tally_.handle.get(), kFirst, offsetof(Tally, entries) - kFirst,
                          0);
    device_.barrier(commands, kTransfer, everything);
}

void PagePass::rasterise(VkCommandBuffer commands) const {
    if (frame_.hardware == 0) {
        device_.barrier(commands, kCompute, kKernel);
        for (uint32_t kind = 0; kind < (any_cut_ ? 2 : 1); ++kind) {
            device_.CmdPushConstants(commands, pipelines_.screen_layout.get(), kConstantStages, 0,
                                     sizeof(kind), &kind);
            dispatch_indirect(commands, PageKernel::Sift,
                              offsetof(Tally, sift_groups) + kind * sizeof(Tally::Arguments));
        }
        device_.barrier(commands, kCompute, kCompute);
        dispatch_indirect(commands, PageKernel::Raster, offsetof(Tally, raster_groups));
        // These go second, so that the opaque depths spare them most of their alpha tests.
        if (any_cut_) {
            device_.barrier(commands, kCompute, kCompute);
            dispatch_indirect(commands, PageKernel::RasterCut,
                              offsetof(Tally, raster_groups) + sizeof(Tally::Arguments));
        }
        return;
    }
    device_.barrier(commands, kCompute, {kAnyShader, kKernel.access});
    const VkRect2D area{{}, {pool_.image.extent.width, pool_.image.extent.height}};
    const VkViewport viewport{.width = static_cast<float>(area.extent.width),
                              .height = static_cast<float>(area.extent.height),
                              .maxDepth = 1.0F};
    const VkRenderingInfo info{
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea = area, .layerCount = 1};
    device_.CmdBeginRendering(commands, &info);
    device_.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                            pipelines_.page_raster.get());
    bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS);
    device_.CmdSetViewport(commands, 0, 1, &viewport);
    device_.CmdSetScissor(commands, 0, 1, &area);
    device_.CmdSetCullMode(commands, VK_CULL_MODE_NONE);
    device_.CmdSetFrontFace(commands, VK_FRONT_FACE_CLOCKWISE);
    device_.CmdDrawIndirect(commands, tally_.handle.get(), offsetof(Tally, raster_draw), 1, 0);
    device_.CmdEndRendering(commands);
}

void PagePass::commit(bool drew) {
    parts_unsent_ = false;
    if (drew) {
        changes_.clear();
        boxes_stale_ = false;
        lights_.commit();
    }
}

void PagePass::dispatch(VkCommandBuffer commands, PageKernel kernel, uint32_t x, uint32_t y) const {
    if (x > 0 && y > 0) {
        device_.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_.page(kernel));
        device_.CmdDispatch(commands, x, y, 1);
    }
}

void PagePass::dispatch_rows(VkCommandBuffer commands, PageKernel kernel, size_t groups) const {
    dispatch(commands, kernel, static_cast<uint32_t>(std::min<size_t>(groups, kGroupsInRow)),
             groups_for(groups, kGroupsInRow));
}

void PagePass::dispatch_indirect(VkCommandBuffer commands, PageKernel kernel,
                                 VkDeviceSize offset) const {
    device_.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_.page(kernel));
    device_.CmdDispatchIndirect(commands, tally_.handle.get(), offset);
}

}  // namespace gnomon::vulkan
