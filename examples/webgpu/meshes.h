// The scene on the GPU, and the one way that any pass draws it.
#pragma once

#include <algorithm>

#include "common/scene.h"
#include "webgpu/device.h"

namespace example::webgpu {

inline constexpr const char* kMeshShader =
#include "mesh.wgsl.inc"
    ;

class Meshes {
public:
    Meshes(Device& device, const Scene& scene)
        : device_(device),
          scene_(scene),
          world_(device.make_buffer(WGPUBufferUsage_Storage, sizeof(World))),
          group_(
              device.make_group({Binding::Uniforms, Binding::Storage}, {{}, {.buffer = world_}})) {}

    void add(const Mesh& mesh) {
        vertices_.push_back(
            upload(WGPUBufferUsage_Vertex, std::as_bytes(std::span(mesh.vertices))));
        indices_.push_back(upload(WGPUBufferUsage_Index, std::as_bytes(std::span(mesh.indices))));
    }

    // The vertex stage, with its bindings as group 0.
    PipelineOptions pipeline(WGPUCompareFunction compare, WGPUCullMode cull) const {
        return {kMeshShader, "", {group_.layout}, compare, cull, true};
    }

    void update_globals() const { device_.write(world_, scene_.globals()); }
    void update(uint32_t index, const Object& object) const {
        device_.write(world_, std::as_bytes(std::span(&object, 1)), World::offset_of(index));
    }

    // Neighbours that share a mesh become instances of one draw.
    void draw(WGPURenderPassEncoder pass, std::vector<uint32_t> objects,
              const float* clip_from_world, uint32_t camera = 0) const {
        struct {
            std::array<float, 16> clip_from_world;
            uint32_t camera;
        } view{{}, camera};
        std::copy_n(clip_from_world, 16, view.clip_from_world.begin());
        const uint32_t offset = device_.push(&view, sizeof view);
        wgpuRenderPassEncoderSetBindGroup(pass, 0, group_.group, 1, &offset);

        std::sort(objects.begin(), objects.end());
        for (uint32_t at = 0, count = 0; at < objects.size(); at += count) {
            const uint32_t first = objects[at];
            const uint32_t mesh = scene_.objects[first].mesh;
            for (count = 1; at + count < objects.size() && objects[at + count] == first + count &&
                            scene_.objects[first + count].mesh == mesh;) {
                ++count;
            }
            wgpuRenderPassEncoderSetVertexBuffer(pass, 0, vertices_[mesh], 0, WGPU_WHOLE_SIZE);
            wgpuRenderPassEncoderSetIndexBuffer(pass, indices_[mesh], WGPUIndexFormat_Uint32, 0,
                                                WGPU_WHOLE_SIZE);
            wgpuRenderPassEncoderDrawIndexed(pass, uint32_t(scene_.meshes[mesh].indices.size()),
                                             count, 0, 0, first);
        }
    }

private:
    WGPUBuffer upload(WGPUBufferUsage usage, std::span<const std::byte> bytes) {
        WGPUBuffer buffer = device_.make_buffer(usage, bytes.size());
        device_.write(buffer, bytes);
        return buffer;
    }

    Device& device_;
    const Scene& scene_;
    WGPUBuffer world_;
    Group group_;
    std::vector<WGPUBuffer> vertices_;
    std::vector<WGPUBuffer> indices_;
};

}  // namespace example::webgpu
