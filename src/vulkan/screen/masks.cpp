#include "vulkan/screen/masks.h"

#include "planner/choice.h"
#include "world/validate.h"

namespace gnomon::vulkan {
namespace {

constexpr uint32_t kUpsampleCode[] =
#include "upsample.spv.inc"
    ;

constexpr VkFormat kColorMask = VK_FORMAT_R8G8B8A8_UNORM;
constexpr Access kMaskWrite{kCompute.stages, VK_ACCESS_2_SHADER_WRITE_BIT, VK_IMAGE_LAYOUT_GENERAL};
constexpr Access kMaskRead{kAnyShader, VK_ACCESS_2_SHADER_READ_BIT, VK_IMAGE_LAYOUT_GENERAL};

// With no methods if no camera can see its shadows.
Resolvers::Ability need_of(const detail::PlannerLink& link, uint32_t slot) {
    const LightOptions& light = link.world().lights()[slot].options;
    Resolvers::Ability need{.filters = filter_bit(light.filter.kind),
                            .soft = light.filter.kind == Filter::Pcf && detail::is_soft(light)};
    for (const Method method : {Method::Atlas, Method::Pages, Method::Rays}) {
        need.methods |= link.seen_in(method, slot) ? method_bit(method) : 0;
    }
    need.translucent =
        detail::holds(need.methods, Method::Rays) && link.world().census().translucent > 0;
    return need;
}

bool is_halved(const detail::PlannerLink& link, uint32_t slot) {
    return link.effort() >= Effort::HalfResolution && link.method_of(slot) == Method::Rays &&
           link.world().lights()[slot].options.method == Method::Automatic;
}

}  // namespace

Status Masks::create(const Pipelines& pipelines) {
    if (!device_.offer.color_masks) {
        return {};
    }
    GNOMON_TRY(resolvers_.create(pipelines, device_.options));
    return detail::holds(device_.options.planner.methods, Method::Rays)
               ? pipelines.make_compute(kUpsampleCode, upsample_)
               : Status{};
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
    const bool grey = device_.offer.grey_masks && image_.shape.format != kColorMask;
    ImageShape wanted{grey ? VK_FORMAT_R8_UNORM : kColorMask};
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
            const Resolvers::Ability need = need_of(link, id.index);
            if (need.methods != 0) {
                link.receiver_data().set_mask(id.index, camera, count_);
                masks_[count_++] = {camera, id.index, &resolvers_.find(need),
                                    is_halved(link, id.index)};
                wanted.format = need.translucent ? kColorMask : wanted.format;
            }
        }
    }
    return grow(wanted);
}

// Never shrinks or loses its colour, so that dynamic resolution does not allocate every frame.
Status Masks::grow(const ImageShape& wanted) {
    const ImageShape& have = image_.shape;
    if (wanted.layers == 0 || (wanted.format == have.format && wanted.width <= have.width &&
                               wanted.height <= have.height && wanted.layers <= have.layers)) {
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

ScreenConstants Masks::constants_for(uint32_t layer) const {
    const Mask& mask = masks_[layer];
    ScreenConstants screen = screens_.of(mask.camera);
    screen.light = mask.light;
    screen.layer = layer;
    screen.spacing = mask.halved ? 2 : 1;
    return screen;
}

void Masks::record_resolve(VkCommandBuffer commands) const {
    for (uint32_t layer = 0; layer < count_; ++layer) {
        const ScreenConstants screen = constants_for(layer);
        screens_.dispatch(commands, *masks_[layer].resolver, screen,
                          {8 * screen.spacing, 8 * screen.spacing});
        if (masks_[layer].halved) {
            device_.barrier(commands, kMaskWrite, kCompute);
            screens_.dispatch(commands, upsample_, screen, {8, 8});
        }
        // Layers do not overlap, but validation sees only that each dispatch binds them all.
        device_.barrier(commands, kMaskWrite, layer + 1 < count_ ? kCompute : kMaskRead);
    }
}

}  // namespace gnomon::vulkan
