#include <map>

#include "shaders/runners.h"
#include "webgpu/device.h"

namespace gnomon::test {
namespace {

using shaders::Language;

// WebGPU cannot upload to a depth texture.
constexpr const char* kFillFromStorage = R"(
@group(0) @binding(0) var same_size: texture_depth_2d;
@group(0) @binding(3) var<storage> depths: array<f32>;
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

    Depths dispatch(const std::string& compute, const ShaderInputs& inputs) override {
        WGPUDevice device = device_.handle();
        const size_t size = inputs.source.texels.size() * sizeof(float);
        WGPUBuffer results =
            device_.make_buffer(WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, size);
        WGPUBuffer mapped = device_.make_buffer(WGPUBufferUsage_MapRead, size);
        const WGPUShaderSourceWGSL source{{.sType = WGPUSType_ShaderSourceWGSL},
                                          {compute.data(), compute.size()}};
        const WGPUShaderModuleDescriptor text{.nextInChain = &source.chain};
        const WGPUComputePipelineDescriptor stage{
            .compute = {.module = wgpuDeviceCreateShaderModule(device, &text),
                        .entryPoint = {"main", 4}}};
        WGPUComputePipeline pipeline = wgpuDeviceCreateComputePipeline(device, &stage);
        const WGPUBindGroupEntry entries[] = {{.binding = 2,
                                               .buffer = upload(inputs.ray_words).buffer.buffer,
                                               .size = WGPU_WHOLE_SIZE},
                                              {.binding = 3, .buffer = results, .size = size}};
        device_.submit();
        const WGPUBindGroupDescriptor group{
            .layout = wgpuComputePipelineGetBindGroupLayout(pipeline, 0),
            .entryCount = 2,
            .entries = entries};

        WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, nullptr);
        WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(encoder, nullptr);
        wgpuComputePassEncoderSetPipeline(pass, pipeline);
        wgpuComputePassEncoderSetBindGroup(pass, 0, wgpuDeviceCreateBindGroup(device, &group), 0,
                                           nullptr);
        wgpuComputePassEncoderDispatchWorkgroups(pass, 1, inputs.source.height, 1);
        wgpuComputePassEncoderEnd(pass);
        wgpuComputePassEncoderRelease(pass);
        wgpuCommandEncoderCopyBufferToBuffer(encoder, results, 0, mapped, 0, size);
        WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, nullptr);
        wgpuQueueSubmit(wgpuDeviceGetQueue(device), 1, &commands);
        wgpuBufferMapAsync(mapped, WGPUMapMode_Read, 0, size, {.callback = [](auto...) {}});
        wgpuDevicePoll(device, true, nullptr);
        return like(inputs.source, wgpuBufferGetConstMappedRange(mapped, 0, size));
    }

private:
    using Image = example::webgpu::Texture;

    struct Rows {
        WGPUBindGroupEntry buffer;
        WGPUBindGroupEntry texture;
    };

    Rows upload(std::span<const std::byte> bytes) {
        const std::vector<std::byte> padded = whole_rows(bytes);
        WGPUBuffer buffer = device_.make_buffer(WGPUBufferUsage_Storage, padded.size());
        device_.write(buffer, padded);
        const Image texture = device_.make_texture(WGPUTextureFormat_RGBA32Uint, kDataTextureWidth,
                                                   texture_height(padded));
        device_.write(texture,
                      {reinterpret_cast<const uint32_t*>(padded.data()), padded.size() / 4});
        return {{.buffer = buffer}, {.textureView = texture.view}};
    }

    void draw(const std::string& fragment, const ShaderInputs& inputs, const Image& from,
              const Image& to, const Rect& part) {
        using enum example::webgpu::Binding;
        const Rows words = upload(inputs.ray_words);
        const Rows rows = upload(inputs.map_rows);
        const WGPUBindGroupEntry depths{.textureView = from.view};
        const WGPUBindGroupEntry sampler{.sampler = device_.make_sampler(WGPUFilterMode_Nearest)};
        const auto [layout, group] = device_.make_group(
            {DepthTexture, Uniforms, Storage, Storage, UnfilteredTexture, NearestSampler,
             UintTexture, UintTexture, UnfilteredTexture, NearestSampler},
            {depths,
             {},
             words.buffer,
             rows.buffer,
             depths,
             sampler,
             words.texture,
             rows.texture,
             depths,
             sampler});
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

std::unique_ptr<Runner> make_webgpu_runner() {
    return std::make_unique<WebGpuRunner>();
}

}  // namespace gnomon::test
