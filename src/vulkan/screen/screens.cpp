#include "vulkan/screen/screens.h"

#include "world/validate.h"

namespace gnomon::vulkan {

dmat4 view_from_pixel(const Camera& camera, const Conventions& conventions) {
    dmat4 to_clip(1.0);
    to_clip[0][0] = 2.0 / camera.width;
    to_clip[1][1] = (conventions.y_axis == YAxis::UpFromTop ? -2.0 : 2.0) / camera.height;
    return inverse(detail::to_mat(camera.projection)) * to_clip;
}

Status Screens::create() {
    for (auto& sets : std::span(sets_).first(device_.options.frames_in_flight)) {
        for (VkDescriptorSet& set : sets) {
            GNOMON_TRY(pipelines_.allocate_set(Set::Source, set));
        }
    }
    return {};
}

Status Screens::check(const Frame& frame, std::span<const CameraDepth> depths) {
    GNOMON_TRY(detail::require({{depths.empty() || depths.size() == frame.cameras.size(),
                                 "give one CameraDepth for each camera, or none at all"}}));
    for (size_t camera = 0; camera < depths.size(); ++camera) {
        const CameraDepth& depth = depths[camera];
        const VkExtent2D size = depth.area.extent;
        GNOMON_TRY(detail::require({
            {depth.view == VK_NULL_HANDLE || (size.width == frame.cameras[camera].width &&
                                              size.height == frame.cameras[camera].height),
             "CameraDepth::area, and so the mask, is not the size of its camera; make them agree"},
            {depth.area.offset.x >= 0 && depth.area.offset.y >= 0,
             "CameraDepth::area must not start outside the image"},
        }));
    }
    return {};
}

void Screens::prepare(const Frame& frame, std::span<const CameraDepth> depths, const Image& masks) {
    const Conventions& conventions = device_.options.planner.conventions;
    count_ = 0;
    for (uint32_t index = 0; index < std::min<size_t>(depths.size(), kMaxCameras); ++index) {
        const CameraDepth& depth = depths[index];
        if (depth.view == VK_NULL_HANDLE) {
            continue;
        }
        const Camera& camera = frame.cameras[index];
        const dmat4 matrix = dmat4(inverse(dmat3(detail::to_mat(camera.view)))) *
                             view_from_pixel(camera, conventions);
        ScreenConstants& screen = screens_[count_++];
        screen = {.eye_from_pixel = to_floats(matrix),
                  .size = {camera.width, camera.height},
                  .corner = {depth.area.offset.x, depth.area.offset.y},
                  .sky = conventions.reversed_z ? 0.0F : 1.0F,
                  .camera = index};
        VkDescriptorSet set = sets_[device_.slot()][index];
        write_image(device_, set, 0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, depth.view,
                    depth.layout);
        if (masks.memory) {
            write_image(device_, set, 1, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, masks.view.get(),
                        VK_IMAGE_LAYOUT_GENERAL);
        }
    }
}

const ScreenConstants& Screens::of(uint32_t camera) const {
    return *std::find_if(screens_.begin(), screens_.end(),
                         [&](const ScreenConstants& screen) { return screen.camera == camera; });
}

void Screens::dispatch(VkCommandBuffer commands, const Pipeline& pipeline,
                       const ScreenConstants& constants, VkExtent2D tile) const {
    pipelines_.bind(commands, Set::Receiver, receivers_.current());
    pipelines_.bind(commands, Set::Source, sets_[device_.slot()][constants.camera]);
    pipelines_.push(commands, constants);
    pipelines_.dispatch(commands, pipeline, groups_for(constants.size.x, tile.width),
                        groups_for(constants.size.y, tile.height));
}

}  // namespace gnomon::vulkan
