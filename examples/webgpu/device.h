// A WebGPU device with no window, and short ways to make things on it. It owns what it makes.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include <wgpu.h>

namespace example::webgpu {

enum class Binding : uint8_t {
    Uniforms,
    Storage,
    Texture,
    UnfilteredTexture,
    UintTexture,
    DepthTexture,
    Sampler,
    NearestSampler
};

// A layout and a group of it, numbered from 0. Binding::Uniforms is Device::push's buffer, so it
// takes an empty entry here and a dynamic offset when it is set.
struct Group {
    WGPUBindGroupLayout layout = nullptr;
    WGPUBindGroup group = nullptr;
};

struct Texture {
    WGPUTexture texture = nullptr;
    WGPUTextureView view = nullptr;
};

struct PipelineOptions {
    std::string vertex;    // WGSL with one vertex entry point
    std::string fragment;  // empty for depth alone
    std::vector<WGPUBindGroupLayout> layouts;
    WGPUCompareFunction compare = WGPUCompareFunction_Always;
    WGPUCullMode cull = WGPUCullMode_None;
    bool meshes = false;  // takes a buffer of Vertex
    bool colour = false;  // has an RGBA8 target
};

// A render pass over a 32-bit float depth texture. It ends when it is destroyed.
struct PassEnder {
    void operator()(WGPURenderPassEncoder pass) const;
};
using Pass = std::unique_ptr<WGPURenderPassEncoderImpl, PassEnder>;

class Device {
public:
    Device();
    Device(const Device&) = delete;
    ~Device();

    WGPUDevice handle() const { return device_; }

    WGPUBuffer make_buffer(WGPUBufferUsage usage, size_t size);
    Texture make_texture(WGPUTextureFormat format, uint32_t width, uint32_t height);
    WGPUSampler make_sampler(WGPUFilterMode filter);
    Group make_group(const std::vector<Binding>& kinds, std::vector<WGPUBindGroupEntry> entries);
    WGPURenderPipeline make_pipeline(const PipelineOptions& options);

    void write(WGPUBuffer buffer, std::span<const std::byte> bytes, size_t offset = 0) const;
    void write(const Texture& texture, std::span<const uint32_t> texels) const;
    // Keeps up to 256 bytes of uniforms until the next submit, and returns their offset.
    uint32_t push(const void* data, size_t size);

    // Keeps what the depth texture holds, unless given a colour texture: then it clears both.
    Pass begin_pass(const Texture& depth, const Texture& colour = {}, float clear_depth = 0.0F);
    void submit();  // and throws the first error since the last
    std::vector<uint32_t> read(const Texture& texture);  // four bytes a texel; waits

private:
    template <class Handle>
    Handle own(Handle handle, void (*release)(Handle)) {
        owned_.emplace_back(handle, release);
        return handle;
    }
    WGPUShaderModule make_module(const std::string& text);
    void check() const;

    std::string error_;
    std::vector<std::shared_ptr<void>> owned_;
    WGPUDevice device_ = nullptr;
    WGPUQueue queue_ = nullptr;
    WGPUCommandEncoder encoder_ = nullptr;
    WGPUBuffer uniforms_ = nullptr;
    uint32_t uniforms_used_ = 0;
};

// A storage buffer, alone in its group.
struct StorageBuffer : Group {
    explicit StorageBuffer(Device& owner) : device(owner) { resize(16); }

    // Forgets what it held.
    void resize(size_t size) {
        if (buffer != nullptr) wgpuBufferDestroy(buffer);
        buffer = device.make_buffer(WGPUBufferUsage_Storage, size);
        static_cast<Group&>(*this) = device.make_group({Binding::Storage}, {{.buffer = buffer}});
    }
    void write(size_t offset, std::span<const std::byte> bytes) const {
        device.write(buffer, bytes, offset);
    }

    Device& device;
    WGPUBuffer buffer = nullptr;
};

}  // namespace example::webgpu
