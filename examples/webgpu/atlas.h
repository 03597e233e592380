// Carries out the planner's commands in WebGPU.
// ATLAS BEGIN
#pragma once

#include "common/atlas_scene.h"
#include "webgpu/meshes.h"

namespace example::webgpu {

struct Atlas {
    Atlas(Device& device, const Meshes& meshes, const Scene& host_scene, Settings& settings)
        : scene(host_scene, settings) {
        const auto [x, y, width, height] = scene.planner->atlas();
        for (const size_t target : {0, 1}) {
            textures[target] = device.make_texture(WGPUTextureFormat_Depth32Float, width, height);
            sources[1 - target] = device.make_group({Binding::DepthTexture, Binding::Uniforms},
                                                    {{.textureView = textures[target].view}, {}});
        }
        bytes = device.make_buffer(WGPUBufferUsage_Storage, scene.planner->receiver_capacity());
        receiver = device.make_group(
            {Binding::Storage, Binding::UnfilteredTexture, Binding::NearestSampler},
            {{.buffer = bytes},
             {.textureView = textures[size_t(gnomon::Target::Atlas)].view},
             {.sampler = device.make_sampler(WGPUFilterMode_Nearest)}});

        using namespace gnomon::shaders;
        scene.receiver.group = 2;
        library = receiver_library(Language::Wgsl, scene.receiver).or_else(fail);
        const auto fill = [&](CommandShader shader) {
            return device.make_pipeline(
                {command_shader(Language::Wgsl, CommandShader::Cover).or_else(fail),
                 command_shader(Language::Wgsl, shader).or_else(fail),
                 {sources[0].layout}});
        };
        fills = {fill(CommandShader::Clear), fill(CommandShader::Copy), nullptr,
                 fill(CommandShader::Blur)};
        for (const WGPUCullMode cull : {WGPUCullMode_None, WGPUCullMode_Back, WGPUCullMode_Front}) {
            draws.push_back(
                device.make_pipeline(meshes.pipeline(WGPUCompareFunction_Greater, cull)));
        }
    }

    void draw(Device& device, const Meshes& meshes) {
        const gnomon::Plan plan = scene.plan();
        device.write(bytes, plan.receiver_bytes);
        for (auto command = plan.commands.begin(); command != plan.commands.end();) {
            const gnomon::Target target = command->target;
            const Pass pass = device.begin_pass(textures[size_t(target)]);
            for (; command != plan.commands.end() && command->target == target; ++command) {
                run(*command, pass.get(), device, meshes);
            }
        }
        device.submit();
        scene.planner->commit().or_else(fail);
    }

    void run(const gnomon::Command& command, WGPURenderPassEncoder pass, Device& device,
             const Meshes& meshes) const {
        const gnomon::Rect& view = command.viewport;
        const gnomon::Rect& part = command.scissor;
        wgpuRenderPassEncoderSetViewport(pass, view.x, view.y, view.width, view.height, 0, 1);
        wgpuRenderPassEncoderSetScissorRect(pass, part.x, part.y, part.width, part.height);
        if (command.kind == gnomon::CommandKind::Draw) {
            std::vector<uint32_t> objects;
            for (const gnomon::CasterId caster : command.casters) objects.push_back(caster.index);
            wgpuRenderPassEncoderSetPipeline(pass, draws[size_t(command.cull)]);
            meshes.draw(pass, objects, command.clip_from_origin.data());
        } else {
            const uint32_t offset = device.push(&command.constants, sizeof command.constants);
            WGPUBindGroup source = sources[size_t(command.target)].group;
            wgpuRenderPassEncoderSetPipeline(pass, fills[size_t(command.kind)]);
            wgpuRenderPassEncoderSetBindGroup(pass, 0, source, 1, &offset);
            wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
        }
    }

    AtlasScene scene;
    std::array<Texture, 2> textures;            // by gnomon::Target
    std::array<Group, 2> sources;               // for each target, the other
    std::array<WGPURenderPipeline, 4> fills{};  // by gnomon::CommandKind
    std::vector<WGPURenderPipeline> draws;      // by gnomon::Cull
    WGPUBuffer bytes;
    Group receiver;
    std::string library;
};

}  // namespace example::webgpu
// ATLAS END
