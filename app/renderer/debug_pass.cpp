#include "renderer/debug_pass.h"

#include <algorithm>

#include "renderer/spirv.h"

namespace gnomon::renderer {
namespace {

constexpr VkPipelineBindPoint kCompute = VK_PIPELINE_BIND_POINT_COMPUTE;

}  // namespace

// Mirrors debug_target.glsl.
struct DebugPass::Constants {
    glm::vec3 corner;
    DebugView view;
    glm::vec3 size;
};

VkRect2D place_atlas(Rect atlas, VkExtent2D picture, const Zoom& zoom) {
    const glm::dvec2 room(picture.width, picture.height);
    const glm::dvec2 texels = glm::max(glm::dvec2(atlas.width, atlas.height), 1.0);
    const double scale = zoom.factor * std::min(room.x / texels.x, room.y / texels.y);
    const glm::uvec2 size = glm::max(glm::round(texels * scale), 1.0);
    const glm::ivec2 corner = 0.5 * room - glm::dvec2(zoom.x, zoom.y) * glm::dvec2(size);
    return {{corner.x, corner.y}, {size.x, size.y}};
}

DebugPass::DebugPass(const gpu::Device& device, std::vector<VkDescriptorSetLayout> sets,
                     ShadowMode mode)
    : device_(device), mode_(mode), targets_(device, {gpu::kStorageImage}, kFramesInFlight) {
    sets[kMaterialSet] = targets_.layout();
    layout_ = gpu::make_pipeline_layout(device, sets, sizeof(Constants));
}

void DebugPass::record(const PassInput& input, const FrameInput& frame,
                       const scene::Bounds& contents, Rect atlas) {
    gpu::bind_set(input.commands, kCompute, layout_, kFrameSet, input.frame_set);
    if (input.shadows.set != VK_NULL_HANDLE) {
        gpu::bind_set(input.commands, kCompute, layout_, kShadowSet, input.shadows.set);
    }
    Constants constants{contents.min - frame.view.origin, frame.settings.debug,
                        contents.max - contents.min};
    if (constants.view == DebugView::Maps) {
        const auto [corner, size] = place_atlas(atlas, input.targets.extent, frame.settings.zoom);
        const double texel = static_cast<double>(size.width) / std::max(atlas.width, 1U);
        constants = {{corner.x, corner.y, 0}, DebugView::Maps, {size.width, size.height, texel}};
    }
    dispatch(input.commands, frame.slot, input.targets.picture, constants);
}

scene::Image DebugPass::read_maps(VkDescriptorSet receiver_set, Rect atlas, Rect part,
                                  uint32_t longer_side) {
    const VkExtent2D size = place_atlas(part, {longer_side, longer_side}).extent;
    const float texel = static_cast<float>(size.width) / static_cast<float>(part.width);
    const Constants constants{-texel * glm::vec3(part.x, part.y, 0), DebugView::Maps,
                              texel * glm::vec3(atlas.width, atlas.height, 1)};
    gpu::Image image(device_, {VK_FORMAT_R8G8B8A8_UNORM, size,
                               VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
    gpu::submit_now(device_, [&](VkCommandBuffer commands) {
        gpu::bind_set(commands, kCompute, layout_, kShadowSet, receiver_set);
        dispatch(commands, 0, image, constants);
    });
    scene::Image picture{static_cast<int>(size.width), static_cast<int>(size.height),
                         image.download(device_)};
    for (size_t alpha = 3; alpha < picture.rgba.size(); alpha += 4) picture.rgba[alpha] = 255;
    return picture;
}

void DebugPass::dispatch(VkCommandBuffer commands, uint32_t slot, gpu::Image& target,
                         const Constants& constants) {
    const bool maps = constants.view == DebugView::Maps;
    gpu::Owned<VkPipeline>& pipeline = maps ? maps_ : surfaces_;
    if (pipeline == VK_NULL_HANDLE) {
        const gpu::Spirv surfaces =
            mode_ == ShadowMode::Gnomon ? spirv::kDebugGnomon : spirv::kDebug;
        pipeline =
            gpu::make_compute_pipeline(device_, layout_, maps ? spirv::kDebugMaps : surfaces);
    }
    targets_.write(slot, {VkDescriptorImageInfo{{}, target.view(), gpu::kComputeUpdate.layout}});
    target.use(commands, gpu::kComputeUpdate);
    gpu::bind_set(commands, kCompute, layout_, kMaterialSet, targets_[slot]);
    vkCmdBindPipeline(commands, kCompute, pipeline);
    gpu::push_constants(commands, layout_, constants);
    const auto [width, height] = target.extent();
    vkCmdDispatch(commands, gpu::group_count(width, 8), gpu::group_count(height, 8), 1);
}

}  // namespace gnomon::renderer
