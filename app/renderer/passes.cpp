#include "renderer/passes.h"

#include "renderer/spirv.h"

namespace gnomon::renderer {

Passes::Passes(const gpu::Device& device, const std::vector<VkDescriptorSetLayout>& sets,
               ShadowMode mode)
    : device_(device), mode_(mode), layout_(gpu::make_pipeline_layout(device, sets)) {}

void Passes::draw_depth(const PassInput& input) {
    gpu::Image& depth = input.targets.depth;
    depth.overwrite(input.commands, gpu::kDepthTarget);
    {
        const gpu::Rendering rendering(input.commands, input.targets.extent, {}, {depth.view()});
        draw_meshes(input, Kind::Depth);
    }
    depth.use(input.commands, gpu::kDepthRead);
}

void Passes::draw_gbuffer(const PassInput& input) {
    Targets& targets = input.targets;
    targets.depth.overwrite(input.commands, gpu::kDepthTarget);
    targets.surface.overwrite(input.commands, gpu::kColorTarget);
    targets.emission.overwrite(input.commands, gpu::kColorTarget);
    {
        const gpu::Rendering rendering(input.commands, targets.extent,
                                       {{targets.surface.view()}, {targets.emission.view()}},
                                       {targets.depth.view()});
        draw_meshes(input, Kind::Gbuffer);
    }
    targets.depth.use(input.commands, gpu::kDepthRead);
    targets.surface.use(input.commands, gpu::kSampled);
    targets.emission.use(input.commands, gpu::kSampled);
}

void Passes::meter(const PassInput& input) {
    gpu::barrier(input.commands, gpu::kSampled, gpu::kComputeWrite);
    dispatch(input, Kind::Meter, 0, {1, 1});
    gpu::barrier(input.commands, gpu::kComputeWrite, gpu::kSampled);
}

void Passes::shade_forward(const PassInput& input) {
    Targets& targets = input.targets;
    targets.radiance.overwrite(input.commands, gpu::kColorTarget);
    const gpu::Rendering rendering(input.commands, targets.extent, {{targets.radiance.view()}},
                                   {targets.depth.view(), gpu::Load::ReadOnly});
    draw_meshes(input, Kind::Forward, input.shadows.opaque_filters);
    draw_screen(input, Kind::Sky);
}

void Passes::light_in_fragments(const PassInput& input) {
    Targets& targets = input.targets;
    targets.radiance.overwrite(input.commands, gpu::kColorTarget);
    const gpu::Rendering rendering(input.commands, targets.extent, {{targets.radiance.view()}});
    draw_screen(input, Kind::FragmentLighting, input.shadows.opaque_filters);
}

void Passes::light_in_compute(const PassInput& input) {
    const auto [width, height] = input.targets.extent;
    input.targets.radiance.overwrite(input.commands, gpu::kComputeWrite);
    dispatch(input, Kind::ComputeLighting, input.shadows.opaque_filters,
             {gpu::group_count(width, 8), gpu::group_count(height, 8)});
}

void Passes::draw_blended(const PassInput& input, bool transparent) {
    if (!input.draws.has_blended()) return;
    Targets& targets = input.targets;
    targets.radiance.use(input.commands, gpu::kColorTarget);
    const gpu::Rendering rendering(input.commands, targets.extent,
                                   {{targets.radiance.view(), gpu::Load::Keep}},
                                   {targets.depth.view(), gpu::Load::ReadOnly});
    draw_meshes(input, transparent ? Kind::BlendedOver : Kind::Blended,
                input.shadows.blended_filters);
}

VkPipeline Passes::pipeline(Kind kind, uint32_t features, FilterSet filters) {
    gpu::Owned<VkPipeline>& entry = pipelines_[{kind, features, filters}];
    if (entry == VK_NULL_HANDLE) entry = make_pipeline(kind, features, filters);
    return entry;
}

gpu::Owned<VkPipeline> Passes::make_pipeline(Kind kind, uint32_t features,
                                             FilterSet filters) const {
    const spirv::Shading& shading = spirv::kShading[static_cast<size_t>(mode_)];
    const bool blended = kind == Kind::Blended || kind == Kind::BlendedOver;
    gpu::GraphicsOptions options{
        .layout = layout_,
        .vertex = spirv::kMesh,
        .constants = {features, filters, blended},
        .streams = {kInstanceStream, kPositionStream, kUvColorStream, kNormalStream},
        .colors = {kRadianceFormat},
        .depth = gpu::Depth::Test};
    switch (kind) {
        case Kind::Meter:
            return gpu::make_compute_pipeline(device_, layout_, spirv::kExposure);
        case Kind::ComputeLighting:
            return gpu::make_compute_pipeline(device_, layout_, shading.deferred_compute,
                                              options.constants);
        case Kind::Depth:
            options.colors.clear();
            options.depth = gpu::Depth::Write;
            if (features != 0) {
                options.fragment = spirv::kCutOut;
            } else {
                options.vertex = spirv::kMeshPosition;
                options.streams.resize(2);
            }
            break;
        case Kind::Gbuffer:
            options.fragment = spirv::kGbuffer;
            options.colors = {kSurfaceFormat, kRadianceFormat};
            options.depth = gpu::Depth::Write;
            break;
        case Kind::Forward:
            options.fragment = shading.forward;
            break;
        case Kind::Blended:
        case Kind::BlendedOver:
            options.fragment = shading.forward;
            options.blend = kind == Kind::Blended ? gpu::Blend::Color : gpu::Blend::Over;
            break;
        case Kind::Sky:
        case Kind::FragmentLighting:
            options.vertex = spirv::kScreen;
            options.fragment = kind == Kind::Sky ? spirv::kSky : shading.deferred_fragment;
            options.streams.clear();
            options.depth = kind == Kind::Sky ? gpu::Depth::Test : gpu::Depth::None;
            break;
    }
    return gpu::make_graphics_pipeline(device_, options);
}

void Passes::bind_sets(const PassInput& input, VkPipelineBindPoint point) const {
    gpu::bind_set(input.commands, point, layout_, kFrameSet, input.frame_set);
    if (input.shadows.set != VK_NULL_HANDLE) {
        gpu::bind_set(input.commands, point, layout_, kShadowSet, input.shadows.set);
    }
}

void Passes::draw_meshes(const PassInput& input, Kind kind, FilterSet filters) {
    bind_sets(input, VK_PIPELINE_BIND_POINT_GRAPHICS);
    const auto features = kind == Kind::Depth ? depth_features_of : features_of;
    const bool blended = kind == Kind::Blended || kind == Kind::BlendedOver;
    input.draws.draw(input.commands, blended ? Layer::Blended : Layer::Opaque, layout_,
                     [&](const scene::Material& material) {
                         return pipeline(kind, features(material), filters);
                     });
}

void Passes::draw_screen(const PassInput& input, Kind kind, FilterSet filters) {
    bind_sets(input, VK_PIPELINE_BIND_POINT_GRAPHICS);
    vkCmdBindPipeline(input.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline(kind, 0, filters));
    vkCmdSetCullMode(input.commands, VK_CULL_MODE_NONE);
    vkCmdSetFrontFace(input.commands, VK_FRONT_FACE_CLOCKWISE);
    vkCmdDraw(input.commands, 3, 1, 0, 0);
}

void Passes::dispatch(const PassInput& input, Kind kind, FilterSet filters, VkExtent2D groups) {
    bind_sets(input, VK_PIPELINE_BIND_POINT_COMPUTE);
    vkCmdBindPipeline(input.commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline(kind, 0, filters));
    vkCmdDispatch(input.commands, groups.width, groups.height, 1);
}

}  // namespace gnomon::renderer
