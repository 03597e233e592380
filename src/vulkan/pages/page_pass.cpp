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
// Work that the list of batches cannot hold at once is drawn in rounds, as many as recent frames
// would have needed. After a cut they say nothing. What still finds no room is drawn more slowly.
constexpr double kRoundsAfterCut = 4.0;
constexpr double kMostRounds = 64.0;
constexpr double kListFill = 0.85;

// Makes room for `capacity` items, and sends these.
template <class T>
Status send(Device& device, std::span<const T> items, size_t capacity, Buffer& buffer,
            Address& address, Uploads& uploads) {
    GNOMON_TRY(device.reserve(capacity * sizeof(T), buffer, uploads.account()));
    address = buffer.address;
    uploads.add(buffer, 0, std::as_bytes(items));
    return {};
}

// Grown by what a float of a world position may be out by.
BoxRecord record_of(const detail::Box& box, uint32_t layers) {
    return {box.centre(), layers, 0.50001 * box.size() + 3e-7 * detail::abs(box.centre())};
}

}  // namespace

Status PagePass::create(ReceiverRows rows, Totals totals) {
    changes_.reserve(kMostChanges);
    frame_.rows = rows;
    frame_.totals = totals;
    frame_.light_allowance = device_.options.pages->density == 0.0F ? kLightAllowance : ~0U;
    return kernels_.create();
}

Status PagePass::check(const detail::PlannerLink& link, const Frame& frame,
                       std::span<const CameraDepth> depths) {
    const auto has_depth = [](const CameraDepth& depth) { return depth.view != VK_NULL_HANDLE; };
    return detail::require({
        {(!depths.empty() || frame.cameras.empty()) &&
             std::all_of(depths.begin(), depths.end(), has_depth),
         "pages are asked for by what each camera sees; give every camera a CameraDepth::view, or "
         "leave BackendOptions::pages empty"},
        {frame.update_budget == 0,
         "pages take no update_budget, since a new page has nothing to show until it is drawn"},
        {link.world().census().capped == 0,
         "pages have no cascades, so no caster may have a last_cascade"},
    });
}

void PagePass::follow(const detail::CasterIndex& casters, const CasterStore& store) {
    parts_unsent_ = parts_.follow(casters, store) || parts_unsent_;
    boxes_stale_ = boxes_stale_ || parts_unsent_ || !casters.changes().empty();
    if (changes_.size() + casters.changes().size() > kMostChanges) {
        changes_.assign(1, {{}, kAllLayers, detail::vec3(1e18F)});
        return;
    }
    for (const detail::Change& change : casters.changes()) {
        if (change.shows && (change.kind & detail::kMeshKinds) != 0) {
            changes_.push_back(record_of(change.box, change.layers));
        }
    }
}

Status PagePass::prepare(detail::PlannerLink& link, const Frame& frame,
                         std::span<const CameraDepth> depths, const CasterStore& store,
                         Uploads& uploads, Uploads& mesh_uploads) {
    lights_.plan(link, frame, device_.options.pages->density);
    report_.begin_frame(link, lights_.seen());
    if (!pool_.used() || std::any_of(frame.cameras.begin(), frame.cameras.end(),
                                     [](const Camera& camera) { return camera.cut; })) {
        unmeasured_until_ = device_.frame() + device_.options.frames_in_flight;
    }
    active_ = link.caster_index().current() && (pool_.made() || !lights_.seen().empty());
    if (!active_) {
        return {};
    }
    GNOMON_TRY(pool_.make());
    plan_rounds(store);
    plan_regions(link, depths);
    link.receiver_data().note_page_pool();
    frame_.number = static_cast<uint32_t>(device_.frame());
    GNOMON_TRY(send_lights(uploads));
    GNOMON_TRY(send_casters(store, mesh_uploads));
    kernels_.prepare(frame_, uploads);
    return {};
}

Status PagePass::send_lights(Uploads& uploads) {
    const size_t lights = lights_.records().size();
    frame_.seen_count = static_cast<uint32_t>(lights_.seen().size());
    frame_.region_count = static_cast<uint32_t>(regions_.size());
    GNOMON_TRY(send(device_, lights_.records(), lights, light_buffer_, frame_.lights, uploads));
    GNOMON_TRY(send(device_, lights_.seen(), lights, seen_buffer_, frame_.seen_lights, uploads));
    return send<Region>(device_, regions_, regions_.capacity(), region_buffer_, frame_.regions,
                        uploads);
}

Status PagePass::send_casters(const CasterStore& store, Uploads& uploads) {
    frame_.casters = store.records().address;
    frame_.arena = store.arena().buffer().address;
    frame_.change_count = static_cast<uint32_t>(changes_.size());
    frame_.part_count = static_cast<uint32_t>(parts_.parts().size());
    frame_.posed_count = static_cast<uint32_t>(parts_.posed().size());
    GNOMON_TRY(
        send<BoxRecord>(device_, changes_, kMostChanges, change_buffer_, frame_.changes, uploads));
    if (!parts_unsent_) {
        return {};
    }
    const uint32_t groups = groups_for(parts_.capacity(), kGroupParts);
    GNOMON_TRY(
        send(device_, parts_.parts(), parts_.capacity(), part_buffer_, frame_.parts, uploads));
    GNOMON_TRY(send(device_, parts_.posed(), frame_.posed_count, posed_buffer_, frame_.posed_parts,
                    uploads));
    GNOMON_TRY(send<BoxRecord>(device_, {}, groups * kGroupParts, part_boxes_, frame_.part_boxes,
                               uploads));
    return send<BoxRecord>(device_, {}, groups, group_boxes_, frame_.group_boxes, uploads);
}

// The two kinds of batch share the list by what each has wanted.
void PagePass::plan_rounds(const CasterStore& store) {
    const dvec2 wanted(report_.batches());
    const dvec2 bytes = wanted * dvec2(PagePool::kOpaqueBytes, PagePool::kCutBytes) + 1.0;
    const bool any_cut =
        !kernels_.hardware() &&
        store.batch_sizes()[kAlphaCut] + store.batch_sizes()[kAlphaCut | kMirrored] > 0;
    pool_.describe(frame_, any_cut ? std::clamp(bytes.y / (bytes.x + bytes.y), 0.2, 0.8) : 0.0);
    const dvec2 rounds = ceil(wanted / (kListFill * max(dvec2(frame_.batch_capacity), 1.0)));
    const double least = device_.frame() <= unmeasured_until_ ? kRoundsAfterCut : 1.0;
    frame_.rounds = static_cast<uint32_t>(
        std::clamp(std::max(rounds.x, any_cut ? rounds.y : 0.0), least, kMostRounds));
}

void PagePass::plan_regions(const detail::PlannerLink& link, std::span<const CameraDepth> depths) {
    regions_.clear();
    const auto is_transparent = [](const CameraDepth& depth) {
        return depth.transparent_receivers;
    };
    if (std::none_of(depths.begin(), depths.end(), is_transparent)) {
        return;
    }
    detail::reserve_ahead(regions_, 6 * lights_.records().size() +
                                        size_t{link.world().suns()} * kMaxCameras * kSunRegions);
    // A power of two, so that a light coming into view seldom changes the others.
    const double sharers = detail::round_up_log(std::max<double>(lights_.seen().size(), 1.0), 1.0);
    const double pages =
        std::clamp(kCoarseShare * frame_.page_count / sharers, 6.0, kMostCoarsePages);
    for (const uint32_t index : lights_.seen()) {
        const PagePlane& plane = lights_.plane(index);
        if (plane.lamp) {
            add_lamp_regions(plane, link.world().lights()[index], pages, regions_);
            continue;
        }
        const detail::Box receivers =
            link.receivers().under_sun(link.world().lights()[index].direction, link.eyes());
        for (size_t camera = 0; camera < depths.size(); ++camera) {
            if (is_transparent(depths[camera])) {
                const detail::Eye& eye = link.eyes()[camera];
                add_sun_regions(plane, eye, receivers, link.receivers().likely_depth(eye),
                                pages / static_cast<double>(depths.size()), regions_);
            }
        }
    }
}

void PagePass::record_reset(VkCommandBuffer commands) const {
    if (active_) {
        pool_.record_reset(commands, static_cast<uint32_t>(lights_.records().size()));
    }
}

void PagePass::record_ask(VkCommandBuffer commands, const Screens& screens) const {
    if (!lights_.seen().empty()) {
        kernels_.record_ask(commands, screens);
    }
}

void PagePass::record_draw(VkCommandBuffer commands) {
    if (active_) {
        kernels_.record_draw(commands, frame_, boxes_stale_);
    }
    if (!lights_.seen().empty()) {
        report_.send(kernels_.tally(), pool_.outcomes);
    }
}

void PagePass::commit(bool drew) {
    if (active_) {
        pool_.commit();
        parts_unsent_ = false;
    }
    if (drew && (active_ || !pool_.used())) {
        changes_.clear();
        boxes_stale_ = boxes_stale_ && !active_;
    }
    if (drew) {
        lights_.commit();
    }
}

}  // namespace gnomon::vulkan
