#include "shaders/runners.h"

#include <cstring>
#include <fstream>
#include <map>

#include "gpu/buffer.h"
#include "gpu/image.h"
#include "gpu/pipeline.h"
#include "webgpu/device.h"

namespace gnomon::test {
namespace {

using shaders::Language;

// By Language.
constexpr const char* kAccessors[] = {
    R"(#version 450
layout(binding = 0) uniform sampler2D shadow_atlas;
layout(binding = 2, std430) readonly buffer ShadowData { vec4 shadow_rows[]; };
vec4 gnomon_data(uint row) { return shadow_rows[row]; }
float gnomon_load(ivec2 texel) { return texelFetch(shadow_atlas, texel, 0).x; }
vec4 gnomon_gather(vec2 uv) { return textureGather(shadow_atlas, uv); }
)",
    R"(
Texture2D<float> shadow_atlas : register(t0);
SamplerState shadow_sampler : register(s0);
StructuredBuffer<float4> shadow_rows : register(t2);
float4 gnomon_data(uint row) { return shadow_rows[row]; }
float gnomon_load(int2 texel) { return shadow_atlas.Load(int3(texel, 0)); }
float4 gnomon_gather(float2 uv) { return shadow_atlas.Gather(shadow_sampler, uv); }
)",
    R"(
@group(0) @binding(0) var shadow_atlas: texture_depth_2d;
@group(0) @binding(2) var<storage> shadow_rows: array<vec4f>;
@group(0) @binding(3) var shadow_sampler: sampler;
fn gnomon_data(row: u32) -> vec4f { return shadow_rows[row]; }
fn gnomon_load(texel: vec2i) -> f32 { return textureLoad(shadow_atlas, texel, 0); }
fn gnomon_gather(uv: vec2f) -> vec4f { return textureGather(shadow_atlas, shadow_sampler, uv); }
)"};

std::string cover_in(Language language) {
    return shaders::command_shader(language, shaders::CommandShader::Cover).value;
}

// No buffer may be empty.
std::span<const std::byte> storage_of(const ShaderInputs& inputs) {
    return inputs.storage.empty() ? std::as_bytes(std::span(inputs.constants).subspan(0))
                                  : inputs.storage;
}

Depths like(const Depths& source, const void* texels) {
    Depths depths = source;
    std::memcpy(depths.texels.data(), texels, depths.texels.size() * sizeof(float));
    return depths;
}

class VulkanRunner final : public Runner {
public:
    explicit VulkanRunner(Language language) : language_(language) {}

    Depths run(const std::string& fragment, const ShaderInputs& inputs, const Rect& part) override {
        const VkExtent2D size{inputs.source.width, inputs.source.height};
        gpu::Image source(device_, {VK_FORMAT_R32_SFLOAT, size,
                                    VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                        VK_IMAGE_USAGE_TRANSFER_DST_BIT});
        source.upload(device_, {reinterpret_cast<const uint8_t*>(inputs.source.texels.data()),
                                inputs.source.texels.size() * sizeof(float)});
        const gpu::Buffer constants =
            gpu::upload_bytes(device_, std::as_bytes(std::span(inputs.constants)),
                              VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
        const gpu::Buffer storage =
            gpu::upload_bytes(device_, storage_of(inputs), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
        sets_.write(0, {VkDescriptorImageInfo{sampler_, source.view(), gpu::kSampled.layout},
                        gpu::whole_buffer(constants), gpu::whole_buffer(storage)});

        gpu::Image target(device_, {gpu::kDepthFormat, size,
                                    VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT |
                                        VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
        VkPipeline pipeline = pipeline_for(fragment);
        gpu::submit_now(device_, [&](VkCommandBuffer commands) {
            target.overwrite(commands, gpu::kDepthTarget);
            const gpu::Rendering rendering(commands, size, {}, {target.view()});
            const VkRect2D scissor{{int32_t(part.x), int32_t(part.y)}, {part.width, part.height}};
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
            vkCmdSetScissor(commands, 0, 1, &scissor);
            vkCmdSetCullMode(commands, VK_CULL_MODE_NONE);
            vkCmdSetFrontFace(commands, VK_FRONT_FACE_CLOCKWISE);
            gpu::bind_set(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 0, sets_[0]);
            vkCmdDraw(commands, 3, 1, 0, 0);
        });
        return like(inputs.source, target.download(device_).data());
    }

private:
    std::vector<uint32_t> compile(const std::string& text, const std::string& stage) const {
        const std::string path = GNOMON_WORK_DIR "/shader." + stage;
        std::ofstream(path) << text;
        const std::string command = std::string(GNOMON_GLSLANG " --quiet -V ") +
                                    (language_ == Language::Hlsl ? "-D -e main '" : "'") + path +
                                    "' -o '" + path + ".spv'";
        if (std::system(command.c_str()) != 0) {
            throw std::runtime_error("cannot compile " + path);
        }
        std::ifstream file(path + ".spv", std::ios::binary);
        std::vector<uint32_t> code;
        for (uint32_t word = 0; file.read(reinterpret_cast<char*>(&word), sizeof word);) {
            code.push_back(word);
        }
        return code;
    }

    VkPipeline pipeline_for(const std::string& fragment) {
        if (!pipelines_.contains(fragment)) {
            pipelines_[fragment] = gpu::make_graphics_pipeline(
                device_, {.layout = layout_,
                          .vertex = compile(cover_in(language_), "vert"),
                          .fragment = compile(fragment, "frag"),
                          .depth = gpu::Depth::Write});
        }
        return pipelines_[fragment];
    }

    Language language_;
    gpu::Device device_;
    gpu::DescriptorSets sets_{
        device_, {gpu::kTexture, gpu::kUniformBuffer, gpu::kStorageBuffer}, 1};
    gpu::Owned<VkPipelineLayout> layout_ = gpu::make_pipeline_layout(device_, {sets_.layout()});
    gpu::Owned<VkSampler> sampler_ =
        gpu::make_sampler(device_, {.addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                    .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE});
    std::map<std::string, gpu::Owned<VkPipeline>> pipelines_;
};

// WebGPU cannot upload to a depth texture.
constexpr const char* kFillFromStorage = R"(
@group(0) @binding(0) var same_size: texture_depth_2d;
@group(0) @binding(2) var<storage> depths: array<f32>;
@fragment
fn main(@builtin(position) place: vec4f) -> @builtin(frag_depth) f32 {
    return depths[u32(place.y) * textureDimensions(same_size).x + u32(place.x)];
}
)";

class WebGpuRunner final : public Runner {
public:
    Depths run(const std::string& fragment, const ShaderInputs& inputs, const Rect& part) override {
        const Rect whole{0, 0, inputs.source.width, inputs.source.height};
        const Image target =
            device_.make_texture(WGPUTextureFormat_Depth32Float, whole.width, whole.height);
        const Image source =
            device_.make_texture(WGPUTextureFormat_Depth32Float, whole.width, whole.height);
        draw(kFillFromStorage, {inputs.source, {}, std::as_bytes(std::span(inputs.source.texels))},
             target, source, whole);
        draw(fragment, inputs, source, target, part);
        return like(inputs.source, device_.read(target).data());
    }

private:
    using Image = example::webgpu::Texture;

    void draw(const std::string& fragment, const ShaderInputs& inputs, const Image& from,
              const Image& to, const Rect& part) {
        using enum example::webgpu::Binding;
        WGPUBuffer storage =
            device_.make_buffer(WGPUBufferUsage_Storage, storage_of(inputs).size());
        device_.write(storage, storage_of(inputs));
        const auto [layout, group] =
            device_.make_group({DepthTexture, Uniforms, Storage, NearestSampler},
                               {{.textureView = from.view},
                                {},
                                {.buffer = storage},
                                {.sampler = device_.make_sampler(WGPUFilterMode_Nearest)}});
        WGPURenderPipeline& pipeline = pipelines_[fragment];
        if (pipeline == nullptr) {
            pipeline = device_.make_pipeline({cover_in(Language::Wgsl), fragment, {layout}});
        }
        const uint32_t offset = device_.push(&inputs.constants, sizeof inputs.constants);
        const example::webgpu::Pass pass = device_.begin_pass(to);
        wgpuRenderPassEncoderSetPipeline(pass.get(), pipeline);
        wgpuRenderPassEncoderSetBindGroup(pass.get(), 0, group, 1, &offset);
        wgpuRenderPassEncoderSetScissorRect(pass.get(), part.x, part.y, part.width, part.height);
        wgpuRenderPassEncoderDraw(pass.get(), 3, 1, 0, 0);
    }

    example::webgpu::Device device_;
    std::map<std::string, WGPURenderPipeline> pipelines_;
};

}  // namespace

std::unique_ptr<Runner> make_runner(Language language) {
    if (language == Language::Wgsl) {
        return std::make_unique<WebGpuRunner>();
    }
    return std::make_unique<VulkanRunner>(language);
}

std::string accessors_for(Language language) {
    return kAccessors[static_cast<size_t>(language)];
}

}  // namespace gnomon::test
