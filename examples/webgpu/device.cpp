#include "webgpu/device.h"

#include <cstring>

#include "common/settings.h"

namespace example::webgpu {
namespace {

constexpr uint32_t kUniformsStride = 256;
constexpr uint32_t kUniformsSize = 4096 * kUniformsStride;
constexpr WGPUStringView kNoString{nullptr, WGPU_STRLEN};

// wgpu-native answers a request before it returns.
template <class Status, class Handle>
void receive(Status /*status*/, Handle handle, WGPUStringView /*message*/, void* to, void*) {
    *static_cast<Handle*>(to) = handle;
}

void keep_error(const WGPUDevice* /*device*/, WGPUErrorType /*type*/, WGPUStringView message,
                void* to, void*) {
    if (std::string& error = *static_cast<std::string*>(to); error.empty()) {
        error.assign(message.data, message.length);
    }
}

WGPUBindGroupLayoutEntry layout_entry(Binding kind, uint32_t number) {
    WGPUBindGroupLayoutEntry entry{.binding = number,
                                   .visibility = WGPUShaderStage_Vertex | WGPUShaderStage_Fragment};
    if (kind == Binding::Uniforms) {
        entry.buffer = {.type = WGPUBufferBindingType_Uniform, .hasDynamicOffset = true};
    } else if (kind == Binding::Storage) {
        entry.buffer.type = WGPUBufferBindingType_ReadOnlyStorage;
    } else if (kind != Binding::Sampler && kind != Binding::NearestSampler) {
        entry.texture.viewDimension = WGPUTextureViewDimension_2D;
        entry.texture.sampleType = kind == Binding::Texture ? WGPUTextureSampleType_Float
                                   : kind == Binding::UnfilteredTexture
                                       ? WGPUTextureSampleType_UnfilterableFloat
                                   : kind == Binding::UintTexture ? WGPUTextureSampleType_Uint
                                                                  : WGPUTextureSampleType_Depth;
    } else {
        entry.sampler.type = kind == Binding::Sampler ? WGPUSamplerBindingType_Filtering
                                                      : WGPUSamplerBindingType_NonFiltering;
    }
    return entry;
}

WGPUExtent3D size_of(const Texture& texture) {
    return {wgpuTextureGetWidth(texture.texture), wgpuTextureGetHeight(texture.texture), 1};
}

}  // namespace

void PassEnder::operator()(WGPURenderPassEncoder pass) const {
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
}

Device::Device() {
    const WGPUInstanceExtras extras{.chain = {.sType = WGPUSType(WGPUSType_InstanceExtras)},
                                    .backends = WGPUInstanceBackend_Primary};
    const WGPUInstanceDescriptor about{.nextInChain = &extras.chain};
    WGPUInstance instance = own(wgpuCreateInstance(&about), wgpuInstanceRelease);
    WGPUAdapter adapter = nullptr;
    wgpuInstanceRequestAdapter(instance, nullptr, {.callback = receive, .userdata1 = &adapter});
    if (adapter != nullptr) {
        const WGPUDeviceDescriptor options{
            .uncapturedErrorCallbackInfo = {.callback = keep_error, .userdata1 = &error_}};
        wgpuAdapterRequestDevice(own(adapter, wgpuAdapterRelease), &options,
                                 {.callback = receive, .userdata1 = &device_});
    }
    if (device_ == nullptr) {
        fail("WebGPU found no device");
    }
    queue_ = own(wgpuDeviceGetQueue(own(device_, wgpuDeviceRelease)), wgpuQueueRelease);
    encoder_ = wgpuDeviceCreateCommandEncoder(device_, nullptr);
    uniforms_ = make_buffer(WGPUBufferUsage_Uniform, kUniformsSize);
}

Device::~Device() {
    wgpuCommandEncoderRelease(encoder_);
    while (!owned_.empty()) {
        owned_.pop_back();
    }
}

WGPUBuffer Device::make_buffer(WGPUBufferUsage usage, size_t size) {
    const WGPUBufferDescriptor options{.usage = usage | WGPUBufferUsage_CopyDst, .size = size};
    return own(wgpuDeviceCreateBuffer(device_, &options), wgpuBufferRelease);
}

Texture Device::make_texture(WGPUTextureFormat format, uint32_t width, uint32_t height) {
    const WGPUTextureDescriptor options{
        .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding |
                 WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst,
        .dimension = WGPUTextureDimension_2D,
        .size = {width, height, 1},
        .format = format,
        .mipLevelCount = 1,
        .sampleCount = 1};
    WGPUTexture texture = own(wgpuDeviceCreateTexture(device_, &options), wgpuTextureRelease);
    return {texture, own(wgpuTextureCreateView(texture, nullptr), wgpuTextureViewRelease)};
}

WGPUSampler Device::make_sampler(WGPUFilterMode filter) {
    const WGPUSamplerDescriptor options{
        .magFilter = filter, .minFilter = filter, .maxAnisotropy = 1};
    return own(wgpuDeviceCreateSampler(device_, &options), wgpuSamplerRelease);
}

Group Device::make_group(const std::vector<Binding>& kinds,
                         std::vector<WGPUBindGroupEntry> entries) {
    std::vector<WGPUBindGroupLayoutEntry> slots;
    for (uint32_t i = 0; i < kinds.size(); ++i) {
        slots.push_back(layout_entry(kinds[i], i));
        entries[i].binding = i;
        entries[i].size = WGPU_WHOLE_SIZE;
        if (kinds[i] == Binding::Uniforms) {
            entries[i] = {.binding = i, .buffer = uniforms_, .size = kUniformsStride};
        }
    }
    const WGPUBindGroupLayoutDescriptor shape{.entryCount = slots.size(), .entries = slots.data()};
    const WGPUBindGroupDescriptor options{
        .layout = own(wgpuDeviceCreateBindGroupLayout(device_, &shape), wgpuBindGroupLayoutRelease),
        .entryCount = entries.size(),
        .entries = entries.data()};
    return {options.layout,
            own(wgpuDeviceCreateBindGroup(device_, &options), wgpuBindGroupRelease)};
}

WGPUShaderModule Device::make_module(const std::string& text) {
    const WGPUShaderSourceWGSL source{{.sType = WGPUSType_ShaderSourceWGSL},
                                      {text.data(), text.size()}};
    const WGPUShaderModuleDescriptor options{.nextInChain = &source.chain};
    return own(wgpuDeviceCreateShaderModule(device_, &options), wgpuShaderModuleRelease);
}

WGPURenderPipeline Device::make_pipeline(const PipelineOptions& options) {
    const WGPUPipelineLayoutDescriptor layout{.bindGroupLayoutCount = options.layouts.size(),
                                              .bindGroupLayouts = options.layouts.data()};
    const WGPUVertexAttribute attributes[] = {{WGPUVertexFormat_Float32x4, 0, 0},
                                              {WGPUVertexFormat_Float32x3, 16, 1}};
    const WGPUVertexBufferLayout vertices{WGPUVertexStepMode_Vertex, 32, 2, attributes};
    const WGPUDepthStencilState depth{.format = WGPUTextureFormat_Depth32Float,
                                      .depthWriteEnabled = WGPUOptionalBool_True,
                                      .depthCompare = options.compare};
    const WGPUColorTargetState target{.format = WGPUTextureFormat_RGBA8Unorm,
                                      .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{
        .module = options.fragment.empty() ? nullptr : make_module(options.fragment),
        .entryPoint = kNoString,
        .targetCount = options.colour ? 1U : 0U,
        .targets = &target};
    const WGPURenderPipelineDescriptor pipeline{
        .layout = own(wgpuDeviceCreatePipelineLayout(device_, &layout), wgpuPipelineLayoutRelease),
        .vertex = {.module = make_module(options.vertex),
                   .entryPoint = kNoString,
                   .bufferCount = options.meshes ? 1U : 0U,
                   .buffers = &vertices},
        .primitive = {.topology = WGPUPrimitiveTopology_TriangleList,
                      .frontFace = WGPUFrontFace_CCW,
                      .cullMode = options.cull},
        .depthStencil = &depth,
        .multisample = {.count = 1, .mask = ~0U},
        .fragment = fragment.module != nullptr ? &fragment : nullptr};
    check();
    return own(wgpuDeviceCreateRenderPipeline(device_, &pipeline), wgpuRenderPipelineRelease);
}

void Device::write(WGPUBuffer buffer, std::span<const std::byte> bytes, size_t offset) const {
    wgpuQueueWriteBuffer(queue_, buffer, offset, bytes.data(), bytes.size());
}

void Device::write(const Texture& texture, std::span<const uint32_t> texels) const {
    const WGPUExtent3D size = size_of(texture);
    const WGPUTexelCopyTextureInfo to{.texture = texture.texture};
    const WGPUTexelCopyBufferLayout rows{0, uint32_t(texels.size_bytes() / size.height),
                                         size.height};
    wgpuQueueWriteTexture(queue_, &to, texels.data(), texels.size_bytes(), &rows, &size);
}

uint32_t Device::push(const void* data, size_t size) {
    wgpuQueueWriteBuffer(queue_, uniforms_, uniforms_used_, data, size);
    uniforms_used_ += kUniformsStride;
    return uniforms_used_ - kUniformsStride;
}

Pass Device::begin_pass(const Texture& depth, const Texture& colour, float clear_depth) {
    const WGPURenderPassColorAttachment colours{.view = colour.view,
                                                .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                .loadOp = WGPULoadOp_Clear,
                                                .storeOp = WGPUStoreOp_Store,
                                                .clearValue = {0.45, 0.6, 0.8, 1.0}};
    const WGPURenderPassDepthStencilAttachment depths{
        depth.view, colour.view ? WGPULoadOp_Clear : WGPULoadOp_Load, WGPUStoreOp_Store,
        clear_depth};
    const WGPURenderPassDescriptor options{.colorAttachmentCount = colour.view ? 1U : 0U,
                                           .colorAttachments = &colours,
                                           .depthStencilAttachment = &depths};
    return Pass(wgpuCommandEncoderBeginRenderPass(encoder_, &options));
}

void Device::submit() {
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder_, nullptr);
    check();
    wgpuQueueSubmit(queue_, 1, &commands);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder_);
    encoder_ = wgpuDeviceCreateCommandEncoder(device_, nullptr);
    uniforms_used_ = 0;
}

std::vector<uint32_t> Device::read(const Texture& texture) {
    const WGPUExtent3D size = size_of(texture);
    const uint32_t stride = (4 * size.width + 255) / 256 * 256;
    const size_t length = size_t{stride} * size.height;
    const WGPUTexelCopyTextureInfo from{.texture = texture.texture};
    const WGPUTexelCopyBufferInfo to{{0, stride, size.height},
                                     make_buffer(WGPUBufferUsage_MapRead, length)};
    wgpuCommandEncoderCopyTextureToBuffer(encoder_, &from, &to, &size);
    submit();
    wgpuBufferMapAsync(to.buffer, WGPUMapMode_Read, 0, length, {.callback = [](auto...) {}});
    wgpuDevicePoll(device_, true, nullptr);
    const auto* rows =
        static_cast<const char*>(wgpuBufferGetConstMappedRange(to.buffer, 0, length));
    std::vector<uint32_t> texels(size_t{size.width} * size.height);
    for (size_t y = 0; y < size.height; ++y) {
        std::memcpy(&texels[y * size.width], rows + y * stride, 4 * size_t{size.width});
    }
    return texels;
}

void Device::check() const {
    if (!error_.empty()) {
        fail(error_);
    }
}

}  // namespace example::webgpu
