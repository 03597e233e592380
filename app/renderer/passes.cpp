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
    targets.more_surface.overwrite(input.commands, gpu::kColorTarget);
    {
        const gpu::Rendering rendering(input.commands, targets.extent,
                                       {{targets.surface.view()}, {targets.more_surface.view()}},
                                       {targets.depth.view()});
        draw_meshes(input, Kind::Gbuffer);
    }
    targets.depth.use(input.commands, gpu::kDepthRead);
    targets.surface.use(input.commands, gpu::kSampled);
    targets.more_surface.use(input.commands, gpu::kSampled);
}

void Passes::draw_veil(const PassInput& input) {
    Targets& targets = input.targets;
    if (input.draws.has_blended()) {
        targets.veil_depth.overwrite(input.commands, gpu::kDepthTarget);
        targets.veil.overwrite(input.commands, gpu::kColorTarget);
        const gpu::Rendering rendering(input.commands, targets.extent, {{targets.veil.view()}},
                                       {targets.veil_depth.view()});
        draw_meshes(input, Kind::Veil);
    }
    targets.veil_depth.use(input.commands, gpu::kDepthRead);
    targets.veil.use(input.commands, gpu::kSampled);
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
    draw_meshes(input, Kind::Forward, input.shadows.opaque_code);
    draw_screen(input, Kind::Sky);
}

void Passes::light_in_fragments(const PassInput& input) {
    Targets& targets = input.targets;
    targets.radiance.overwrite(input.commands, gpu::kColorTarget);
    const gpu::Rendering rendering(input.commands, targets.extent, {{targets.radiance.view()}});
    draw_screen(input, Kind::FragmentLighting, input.shadows.opaque_code);
}

void Passes::light_in_compute(const PassInput& input) {
    input.targets.radiance.overwrite(input.commands, gpu::kComputeWrite);
    dispatch(input, Kind::ComputeLighting, input.shadows.opaque_code, input.targets.extent);
}

void Passes::draw_blended(const PassInput& input, const Settings& settings) {
    if (!input.draws.has_blended()) return;
    Targets& targets = input.targets;
    targets.radiance.use(input.commands, gpu::kColorTarget);
    const gpu::Rendering rendering(input.commands, targets.extent,
                                   {{targets.radiance.view(), gpu::Load::Keep}},
                                   {targets.depth.view(), gpu::Load::ReadOnly});
    const Kind kind = settings.catcher ? Kind::BlendedOver : Kind::Blended;
    draw_meshes(input, settings.mask_blended ? Kind::BlendedMask : kind,
                input.shadows.blended_code);
}

void Passes::add_fog(const PassInput& input) {
    Targets& targets = input.targets;
    targets.fog.overwrite(input.commands, gpu::kComputeWrite);
    dispatch(input, Kind::Fog, input.shadows.blended_code, targets.extent);
    targets.fog.use(input.commands, gpu::kComputeUpdate);
    targets.radiance.use(input.commands, gpu::kComputeUpdate);
    dispatch(input, Kind::FogBlend, 0, targets.extent);
}

VkPipeline Passes::pipeline(Kind kind, uint32_t features, ShadowCode code) {
    gpu::Owned<VkPipeline>& entry = pipelines_[{kind, features, code}];
    if (entry == VK_NULL_HANDLE) entry = make_pipeline(kind, features, code);
    return entry;
}

gpu::Owned<VkPipeline> Passes::make_pipeline(Kind kind, uint32_t features, ShadowCode code) const {
    const spirv::Shading& shading = spirv::kShading[static_cast<size_t>(mode_)];
    const bool blended = kind >= Kind::Blended && kind <= Kind::Veil;
    const bool vast = (features & kVastFeature) != 0;
    gpu::GraphicsOptions options{.layout = layout_,
                                 .vertex = spirv::kMesh,
                                 .constants = {features, code, blended},
                                 .streams = {kInstanceStream, kPositionStream, kUvColorStream,
                                             kNormalStream, kTangentStream},
                                 .colors = {kRadianceFormat},
                                 .depth = gpu::Depth::Test};
    switch (kind) {
        case Kind::Meter:
            return gpu::make_compute_pipeline(device_, layout_, spirv::kExposure);
        case Kind::ComputeLighting:
            return gpu::make_compute_pipeline(device_, layout_, shading.deferred_compute,
                                              options.constants);
        case Kind::Fog:
            return gpu::make_compute_pipeline(device_, layout_, shading.fog, options.constants);
        case Kind::FogBlend:
            return gpu::make_compute_pipeline(device_, layout_, spirv::kFogBlend);
        case Kind::Veil:
            options.fragment = spirv::kTransmittance;
            options.colors = {kVeilFormat};
            options.depth = gpu::Depth::Write;
            break;
        case Kind::Tint:
            options.fragment = spirv::kTransmittance;
            options.blend = gpu::Blend::Multiply;
            break;
        case Kind::Depth:
            options.colors.clear();
            options.depth = gpu::Depth::Write;
            if (features != 0) {
                options.fragment = vast ? spirv::kCutOutVast : spirv::kCutOut;
            } else {
                options.vertex = spirv::kMeshPosition;
                options.streams.resize(2);
            }
            break;
        case Kind::Gbuffer:
            options.fragment = vast ? spirv::kGbufferVast : spirv::kGbuffer;
            options.colors = {kSurfaceFormat, kSurfaceFormat};
            options.depth = gpu::Depth::Write;
            break;
        case Kind::Forward:
            options.fragment = shading.forward;
            options.depth = vast ? gpu::Depth::Ignore : gpu::Depth::Test;
            break;
        case Kind::BlendedMask:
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

void Passes::draw_meshes(const PassInput& input, Kind kind, ShadowCode code) {
    bind_sets(input, VK_PIPELINE_BIND_POINT_GRAPHICS);
    const auto features =
        kind == Kind::Depth || kind == Kind::Veil ? depth_features_of : features_of;
    const bool blended = kind >= Kind::Blended && kind <= Kind::Veil;
    input.draws.draw(
        input.commands, blended ? Layer::Blended : Layer::Opaque, layout_,
        [&](const scene::Material& material, bool vast) -> DrawList::Pipelines {
            const bool tints = kind == Kind::Blended && material.transmission > 0.0F;
            return {tints ? pipeline(Kind::Tint, depth_features_of(material)) : VK_NULL_HANDLE,
                    pipeline(kind, features(material) | (vast ? kVastFeature : 0), code)};
        });
}

void Passes::draw_screen(const PassInput& input, Kind kind, ShadowCode code) {
    bind_sets(input, VK_PIPELINE_BIND_POINT_GRAPHICS);
    vkCmdBindPipeline(input.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline(kind, 0, code));
    vkCmdSetCullMode(input.commands, VK_CULL_MODE_NONE);
    vkCmdSetFrontFace(input.commands, VK_FRONT_FACE_CLOCKWISE);
    vkCmdDraw(input.commands, 3, 1, 0, 0);
}

void Passes::dispatch(const PassInput& input, Kind kind, ShadowCode code, VkExtent2D pixels) {
    bind_sets(input, VK_PIPELINE_BIND_POINT_COMPUTE);
    vkCmdBindPipeline(input.commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline(kind, 0, code));
    vkCmdDispatch(input.commands, gpu::group_count(pixels.width, 8),
                  gpu::group_count(pixels.height, 8), 1);
}

}  // namespace gnomon::renderer
