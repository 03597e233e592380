#include "vulkan/screen/masks.h"

#include "world/validate.h"

namespace gnomon::vulkan {
namespace {

constexpr uint32_t kResolveCode[] =
#include "resolve.spv.inc"
    ;

constexpr Access kMaskWrite{kCompute.stages, VK_ACCESS_2_SHADER_WRITE_BIT, VK_IMAGE_LAYOUT_GENERAL};
constexpr Access kMaskRead{kAnyShader, VK_ACCESS_2_SHADER_READ_BIT, VK_IMAGE_LAYOUT_GENERAL};
constexpr MethodSet kAtlasBit = method_bit(Method::Atlas);
constexpr MethodSet kPagesBit = method_bit(Method::Pages);

}  // namespace

bool Masks::Ability::covers(const Ability& need) const {
    return (need.methods & ~methods) == 0 && (need.filters & ~filters) == 0 && (soft || !need.soft);
}

Status Masks::create(const Pipelines& pipelines) {
    const PlannerOptions& planner = device_.options.planner;
    if (!device_.offer.grey_masks && !device_.offer.color_masks) {
        return {};
    }
    const FilterSet paged = planner.filters & (filter_bit(Filter::Pcf) | filter_bit(Filter::Hard));
    GNOMON_TRY(add_map_resolvers(pipelines, kAtlasBit, planner.filters));
    GNOMON_TRY(add_map_resolvers(pipelines, kPagesBit, paged));
    return device_.options.drawer ? add_map_resolvers(pipelines, kMapMethods, paged) : Status{};
}

Status Masks::add_map_resolvers(const Pipelines& pipelines, MethodSet methods, FilterSet filters) {
    const PlannerOptions& planner = device_.options.planner;
    for (FilterSet filter = 1; filter <= filters && (methods & ~planner.methods) == 0;
         filter *= 2) {
        if ((filters & filter) != 0) {
            GNOMON_TRY(add_resolver(pipelines, {methods, filter}));
        }
        if ((filters & filter) == filter_bit(Filter::Pcf) && planner.soft_lights) {
            GNOMON_TRY(add_resolver(pipelines, {methods, filter, true}));
        }
    }
    return {};
}

Status Masks::add_resolver(const Pipelines& pipelines, const Ability& ability) {
    return pipelines.make_compute(
        kResolveCode, resolvers_.emplace_back(Resolver{ability}).pipeline,
        {ability.filters, ability.soft, (ability.methods & kAtlasBit) != 0,
         (ability.methods & kPagesBit) != 0});
}

Status Masks::check(const detail::PlannerLink& link, std::span<const CameraDepth> depths) const {
    size_t masks = 0;
    for (size_t camera = 0; camera < depths.size(); ++camera) {
        const std::span<const LightId> lights = depths[camera].masked_lights;
        masks += lights.size();
        GNOMON_TRY(detail::require({
            {masks <= kMaxMasks, "at most 16 lights can be masked, over all cameras"},
            {lights.empty() || camera < kMaxCameras, "only the first four cameras can have masks"},
            {lights.empty() || depths[camera].view != VK_NULL_HANDLE,
             "a mask is made from the camera's depth; give CameraDepth::view, or mask no lights"},
        }));
        for (const LightId light : lights) {
            if (!link.world().lights().holds(light)) {
                return detail::kStaleLight;
            }
            GNOMON_TRY(detail::require({{std::count(lights.begin(), lights.end(), light) == 1,
                                         "a light is listed twice in masked_lights"}}));
        }
    }
    if (masks > 0 && resolvers_.empty()) {
        return {Error::Unsupported,
                "this device's compute shaders cannot write an 8-bit image; mask no lights"};
    }
    return {};
}

Status Masks::prepare(detail::PlannerLink& link, const Frame& frame,
                      std::span<const CameraDepth> depths) {
    count_ = 0;
    ImageShape wanted{device_.offer.grey_masks ? VK_FORMAT_R8_UNORM : VK_FORMAT_R8G8B8A8_UNORM};
    for (uint32_t camera = 0; camera < depths.size(); ++camera) {
        const CameraDepth& depth = depths[camera];
        if (depth.masked_lights.empty()) {
            continue;
        }
        wanted.width = std::max(wanted.width, frame.cameras[camera].width);
        wanted.height = std::max(wanted.height, frame.cameras[camera].height);
        wanted.layers += static_cast<uint32_t>(depth.masked_lights.size());
        link.receiver_data().set_corner(camera, depth.area.offset.x, depth.area.offset.y);
        for (const LightId id : depth.masked_lights) {
            const detail::Light& light = link.world().lights()[id.index];
            const Filter filter = light.options.filter.kind;
            const Ability need{(link.seen_in(Method::Atlas, id.index) ? kAtlasBit : 0) |
                                   (link.seen_in(Method::Pages, id.index) ? kPagesBit : 0),
                               filter_bit(filter),
                               filter == Filter::Pcf && detail::is_soft(light.options)};
            if (need.methods != 0) {
                const auto able = [&](const Resolver& resolver) {
                    return resolver.ability.covers(need);
                };
                link.receiver_data().set_mask(id.index, camera, count_);
                masks_[count_++] = {camera, id.index, &*std::ranges::find_if(resolvers_, able)};
            }
        }
    }
    return grow(wanted);
}

// Never shrinks, so that dynamic resolution does not allocate every frame.
Status Masks::grow(const ImageShape& wanted) {
    const ImageShape& have = image_.shape;
    if (wanted.width <= have.width && wanted.height <= have.height &&
        wanted.layers <= have.layers) {
        return {};
    }
    if (std::max(wanted.width, wanted.height) > device_.offer.limits.maxImageDimension2D) {
        return {Error::LimitExceeded,
                "a camera with masked lights is larger than this device's images can be"};
    }
    return device_.create_image(
        {wanted.format, std::max(wanted.width, have.width), std::max(wanted.height, have.height),
         std::max(wanted.layers, have.layers)},
        VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT, image_);
}

// Masks last one frame, so their old contents can go.
void Masks::record_reset(VkCommandBuffer commands) const {
    if (image_.memory) {
        device_.barrier(commands, image_.handle.get(), VK_IMAGE_ASPECT_COLOR_BIT,
                        {kAnyShader, kMaskWrite.access},
                        {kAnyShader, kMaskRead.access | kMaskWrite.access, kMaskRead.layout});
    }
}

void Masks::record_resolve(VkCommandBuffer commands) const {
    for (uint32_t layer = 0; layer < count_; ++layer) {
        const Mask& mask = masks_[layer];
        ScreenConstants screen =
            *std::ranges::find(screens_.all(), mask.camera, &ScreenConstants::camera);
        screen.light = mask.light;
        screen.layer = layer;
        screens_.dispatch(commands, mask.resolver->pipeline, screen, {8, 8});
        // Layers do not overlap, but validation sees only that each dispatch binds them all.
        device_.barrier(commands, kMaskWrite, layer + 1 < count_ ? kCompute : kMaskRead);
    }
}

}  // namespace gnomon::vulkan
