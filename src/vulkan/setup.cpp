#include "vulkan/setup.h"

#include <algorithm>
#include "world/validate.h"

namespace gnomon::vulkan {
namespace {

constexpr uint64_t kLeastMap = 1 << 20;

Status check_options(const BackendOptions& options) {
    const PageOptions pages = options.pages.value_or(PageOptions{});
    const MethodSet methods = options.planner.methods;
    return detail::require({
        {options.planner.conventions.depth_range == DepthRange::ZeroToOne,
         "the Vulkan back end draws with Vulkan's own depth range, DepthRange::ZeroToOne"},
        {!options.pages || (methods & method_bit(Method::Pages)) != 0,
         "BackendOptions::pages is set, but PlannerOptions::methods lacks Method::Pages"},
        {options.pages || methods != method_bit(Method::Pages),
         "PlannerOptions::methods holds only pages; set BackendOptions::pages too"},
        {pages.density == 0.0F || (pages.density >= 0.05F && pages.density <= 16.0F),
         "PageOptions::density must be 0, or from 0.05 to 16 texels across a pixel"},
        {pages.memory_share > 0.0F && pages.memory_share <= 1.0F,
         "PageOptions::memory_share must be above 0 and at most 1"},
        {pages.rasteriser <= Rasteriser::Hardware,
         "PageOptions::rasteriser is not one of its enum's values"},
        {!options.pages || options.planner.memory_budget >= 2 * kLeastMap,
         "with pages, memory_budget must be at least 2 MiB"},
    });
}

// What the back end needs beside its maps.
uint64_t working_bytes(const BackendOptions& options, uint64_t budget, bool atlas) {
    constexpr uint64_t kLightBytes = 2048;       // its receiver rows, and a method's records of it
    constexpr uint64_t kLightUploadBytes = 768;  // and the part of those that a frame sends
    constexpr uint64_t kMasksAllowedFor = 4;
    const PlannerOptions& planner = options.planner;
    const uint64_t pixels =
        uint64_t{std::min(planner.max_width, 1U << 16)} * std::min(planner.max_height, 1U << 16);
    // Each face that the atlas redraws is a job to cull for. A thousand lights' jobs fit in what
    // rounding and masks leave of the default budget.
    constexpr uint64_t kJobBytes = 704;
    constexpr uint64_t kJobUploadBytes = 1408;
    const uint64_t jobs = atlas && planner.max_lights > 1024
                              ? kJobBytes + options.frames_in_flight * kJobUploadBytes
                              : 0;
    return planner.max_lights *
               (kLightBytes + options.frames_in_flight * kLightUploadBytes + jobs) +
           std::max(budget / 32, kMasksAllowedFor * pixels);
}

void share_memory(const BackendOptions& options, const Offer& offer, Setup& setup) {
    const uint64_t budget = std::min(options.planner.memory_budget, uint64_t{1} << 50);
    const bool atlas = setup.holds(Method::Atlas);
    setup.draw_list_bytes = atlas ? std::min<uint64_t>(budget / 64, 8 << 20) : 0;
    uint64_t maps = budget - std::min(working_bytes(options, budget, atlas) + setup.draw_list_bytes,
                                      budget / 2);
    if (setup.holds(Method::Pages)) {
        maps = std::max(maps, 2 * kLeastMap);
        const double share = static_cast<double>(maps) * options.pages->memory_share;
        setup.page_bytes =
            !atlas ? maps : std::clamp<uint64_t>(static_cast<uint64_t>(share), 1, maps - kLeastMap);
        setup.page_bytes = std::min(setup.page_bytes, offer.max_buffer_bytes);
    }
    const uint64_t images = options.planner.static_cache ? 2 : 1;
    setup.planner.memory_budget = std::max(
        std::min((maps - setup.page_bytes) / images, offer.max_buffer_bytes) * images, kLeastMap);
}

}  // namespace

Result<Setup> set_up(const BackendOptions& options, const Offer& offer) {
    if (const Status status = check_options(options); !status) {
        return {.status = status};
    }
    Setup setup{options.planner};
    PlannerOptions& planner = setup.planner;
    if (planner.conventions.y_axis == YAxis::Unstated) {
        planner.conventions.y_axis = YAxis::Down;
    }
    planner.copies_on_resize = true;
    planner.max_texture_size =
        std::min({planner.max_texture_size, offer.limits.maxImageDimension2D,
                  offer.limits.maxFramebufferWidth, offer.limits.maxFramebufferHeight});
    planner.max_buffer_size = std::min<uint64_t>(
        {planner.max_buffer_size, offer.limits.maxStorageBufferRange, offer.max_buffer_bytes});

    planner.methods &= options.pages ? ~0U : ~method_bit(Method::Pages);
    if (!offer.atlas && planner.methods == method_bit(Method::Atlas)) {
        return {.status = offer.atlas};
    }
    planner.methods &= offer.atlas ? ~0U : ~method_bit(Method::Atlas);
    if (options.pages && options.pages->rasteriser == Rasteriser::Hardware &&
        !offer.hardware_rasteriser) {
        return {.status = offer.hardware_rasteriser};
    }
    // A CPU device keeps every ray: on lavapipe, they cost less than pages do.
    setup.offer = {.pages = setup.holds(Method::Pages),
                   .half_resolution = offer.color_masks,
                   .most_effort = offer.is_integrated ? Effort::FewerRays : Effort::Full};
    if (planner.memory_budget >= kLeastMap) {  // the planner refuses less
        share_memory(options, offer, setup);
    }
    return {setup};
}

}  // namespace gnomon::vulkan
