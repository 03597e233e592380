#include "vulkan/screen_pass.h"

#include "world/validate.h"

namespace gnomon::vulkan {
namespace {

constexpr Access kMaskWrite{kCompute.stages, VK_ACCESS_2_SHADER_WRITE_BIT, VK_IMAGE_LAYOUT_GENERAL};
constexpr Access kMaskRead{kAnyShader, VK_ACCESS_2_SHADER_READ_BIT, VK_IMAGE_LAYOUT_GENERAL};

ScreenConstants constants_of(const Camera& camera, uint32_t index, const Conventions& conventions) {
    const detail::dmat4 rotation(detail::inverse(detail::dmat3(detail::to_mat(camera.view))));
    const detail::dmat4 matrix = rotation * view_from_pixel(camera, conventions);
    ScreenConstants constants{.width = camera.width,
                              .height = camera.height,
                              .sky = conventions.reversed_z ? 0.0F : 1.0F,
                              .camera = index};
    for (int i = 0; i < 16; ++i) {
        constants.eye_from_pixel[i] = static_cast<float>(matrix[i / 4][i % 4]);
    }
    return constants;
}

size_t resolve_variant(const LightOptions& light) {
    const bool soft = light.filter.kind == Filter::Pcf && detail::is_soft(light);
    return soft ? kSoftResolve : static_cast<size_t>(light.filter.kind);
}

}  // namespace

detail::dmat4 view_from_pixel(const Camera& camera, const Conventions& conventions) {
    detail::dmat4 to_clip(1.0);
    to_clip[0][0] = 2.0 / camera.width;
    to_clip[1][1] = (conventions.y_axis == YAxis::UpFromTop ? -2.0 : 2.0) / camera.height;
    return detail::inverse(detail::to_mat(camera.projection)) * to_clip;
}

Status ScreenPass::create(const Maps& maps, const PagePool& pool, size_t receiver_capacity) {
    GNOMON_TRY(device_.create_buffer(receiver_capacity, Residence::Gpu, receiver_bytes_));
    for (Sets& sets : std::span(sets_).first(device_.options.frames_in_flight)) {
        GNOMON_TRY(pipelines_.allocate_set(device_, pipelines_.receiver_layout, sets.receiver));
        for (VkDescriptorSet& set : sets.cameras) {
            GNOMON_TRY(pipelines_.allocate_set(device_, pipelines_.source_layout, set));
        }
        write_buffer(device_, sets.receiver, 0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, receiver_bytes_);
        write_buffer(device_, sets.receiver, 3, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, pool.table);
        write_image(device_, sets.receiver, 4, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                    pool.image.view.get(), kPoolRead.layout);
        write_image(device_, sets.receiver, 1, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                    maps.atlas(), kSampled.layout);
    }
    return {};
}

Status ScreenPass::check(const detail::Engine& engine, const Frame& frame,
                         std::span<const CameraDepth> depths) {
    GNOMON_TRY(detail::require({{depths.empty() || depths.size() == frame.cameras.size(),
                                 "give one CameraDepth for each camera, or none at all"}}));
    size_t masks = 0;
    for (size_t camera = 0; camera < depths.size(); ++camera) {
        const CameraDepth& depth = depths[camera];
        const VkExtent2D size = depth.area.extent;
        const std::span<const LightId> lights = depth.masked_lights;
        masks += lights.size();
        GNOMON_TRY(detail::require({
            {masks <= kMaxMasks, "at most 16 lights can be masked, over all cameras"},
            {lights.empty() || depth.view != VK_NULL_HANDLE,
             "a mask is made from the camera's depth; give CameraDepth::view, or mask no lights"},
            {depth.view == VK_NULL_HANDLE || (size.width == frame.cameras[camera].width &&
                                              size.height == frame.cameras[camera].height),
             "CameraDepth::area, and so the mask, is not the size of its camera; make them agree"},
            {depth.area.offset.x >= 0 && depth.area.offset.y >= 0,
             "CameraDepth::area must not start outside the image"},
        }));
        for (const LightId light : lights) {
            if (!engine.lights.slots().holds(light)) {
                return detail::kStaleLight;
            }
            GNOMON_TRY(detail::require({{std::count(lights.begin(), lights.end(), light) == 1,
                                         "a light is listed twice in masked_lights"}}));
        }
    }
    return {};
}

Status ScreenPass::prepare(detail::Engine& engine, const Frame& frame,
                           std::span<const CameraDepth> depths, Uploads& uploads) {
    cameras_ = {};
    mask_count_ = 0;
    for (uint32_t camera = 0; camera < depths.size(); ++camera) {
        if (depths[camera].view != VK_NULL_HANDLE) {
            cameras_[camera] =
                constants_of(frame.cameras[camera], camera, engine.options.conventions);
            const VkOffset2D corner = depths[camera].area.offset;
            cameras_[camera]->corner = corner;
            engine.receiver_data.set_corner(camera, corner.x, corner.y);
        }
        for (const LightId id : depths[camera].masked_lights) {
            const detail::Light& light = engine.lights.slots()[id.index];
            const size_t maps =
                (light.visible ? kInAtlas : 0) | (light.pages.visible ? kInPages : 0);
            if (maps != 0) {
                engine.receiver_data.set_mask(id.index, camera, mask_count_);
                masks_[mask_count_++] = {
                    camera, id.index,
                    pipelines_.resolve[maps][resolve_variant(light.options)].get()};
            }
        }
    }
    VkExtent3D wanted{1, 1, 0};
    for (size_t camera = 0; camera < depths.size(); ++camera) {
        if (!depths[camera].masked_lights.empty()) {
            wanted = {std::max(wanted.width, frame.cameras[camera].width),
                      std::max(wanted.height, frame.cameras[camera].height),
                      wanted.depth + static_cast<uint32_t>(depths[camera].masked_lights.size())};
        }
    }
    GNOMON_TRY(grow_masks(wanted));
    uploads.add(receiver_bytes_, 0, std::as_bytes(engine.receiver_data.rows()));

    current_ = &sets_[device_.slot()];
    write_image(device_, current_->receiver, 2, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                mask_image_.view.get(), kMaskRead.layout);
    for (size_t camera = 0; camera < depths.size(); ++camera) {
        if (cameras_[camera]) {
            VkDescriptorSet set = current_->cameras[camera];
            write_image(device_, set, 0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                        depths[camera].view, depths[camera].layout);
            write_image(device_, set, 1, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, mask_image_.view.get(),
                        kMaskWrite.layout);
        }
    }
    return {};
}

// Never shrinks, so that dynamic resolution does not allocate every frame.
Status ScreenPass::grow_masks(const VkExtent3D& wanted) {
    const VkExtent3D& have = mask_image_.extent;
    if (mask_image_.memory && wanted.width <= have.width && wanted.height <= have.height &&
        wanted.depth <= have.depth) {
        return {};
    }
    if (std::max(wanted.width, wanted.height) > device_.limits.maxImageDimension2D) {
        return {Error::LimitExceeded,
                "a camera with masked lights is larger than this device's images can be"};
    }
    const VkExtent3D extent{std::max(wanted.width, have.width),
                            std::max(wanted.height, have.height),
                            std::max({wanted.depth, have.depth, 1U})};
    return device_.create_image(
        kMaskFormat, extent, VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT, mask_image_);
}

// Masks last one frame, so their old contents can go.
void ScreenPass::record_reset(VkCommandBuffer commands) const {
    device_.barrier(commands, mask_image_.handle.get(), VK_IMAGE_ASPECT_COLOR_BIT,
                    {kAnyShader, kMaskWrite.access},
                    {kAnyShader, kMaskRead.access | kMaskWrite.access, kMaskRead.layout});
}

void ScreenPass::record_mark(VkCommandBuffer commands, VkDeviceAddress spans) const {
    for (std::optional<ScreenConstants> constants : cameras_) {
        if (constants) {
            constants->span = spans + sizeof(Findings::DepthSpan) * constants->camera;
            dispatch(commands, pipelines_.mark.get(), *constants, 32);
        }
    }
}

void ScreenPass::record_ask(VkCommandBuffer commands) const {
    for (const std::optional<ScreenConstants>& constants : cameras_) {
        if (constants) {
            dispatch(commands, pipelines_.page(PageKernel::Ask), *constants, 16);
        }
    }
    device_.barrier(commands, kCompute, kCompute);
}

void ScreenPass::record_resolve(VkCommandBuffer commands) const {
    for (uint32_t layer = 0; layer < mask_count_; ++layer) {
        ScreenConstants constants = *cameras_[masks_[layer].camera];
        constants.light = masks_[layer].light;
        constants.layer = layer;
        dispatch(commands, masks_[layer].pipeline, constants, 8);
        // Layers do not overlap, but validation sees only that each dispatch binds them all.
        device_.barrier(commands, kMaskWrite, layer + 1 < mask_count_ ? kCompute : kMaskRead);
    }
}

void ScreenPass::dispatch(VkCommandBuffer commands, VkPipeline pipeline,
                          const ScreenConstants& constants, uint32_t group_pixels) const {
    const std::array sets{current_->receiver, current_->cameras[constants.camera]};
    VkPipelineLayout layout = pipelines_.screen_layout.get();
    device_.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    device_.CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, sets.size(),
                                  sets.data(), 0, nullptr);
    device_.CmdPushConstants(commands, layout, kConstantStages, 0, sizeof(constants), &constants);
    device_.CmdDispatch(commands, (constants.width + group_pixels - 1) / group_pixels,
                        (constants.height + group_pixels - 1) / group_pixels, 1);
}

}  // namespace gnomon::vulkan
