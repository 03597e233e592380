// The scene on the GPU, and the one way that any pass draws it.
#pragma once

#include <algorithm>

#include "common/scene.h"
#include "d3d11/device.h"

namespace example::d3d11 {

inline constexpr const char* kMeshShader =
#include "mesh.hlsl.inc"
    ;

class Meshes {
public:
    Meshes(const Device& device, const Scene& scene) : device_(device), scene_(scene) {
        const ComPtr<ID3DBlob> code = compile(kMeshShader, "place", "vs_5_0");
        const D3D11_INPUT_ELEMENT_DESC attributes[] = {
            {"POSITION", 0, DXGI_FORMAT_R32G32B32A32_FLOAT, 0, 0},
            {"NORMAL", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, 16}};
        check(device->CreateInputLayout(attributes, 2, code->GetBufferPointer(),
                                        code->GetBufferSize(), &layout_),
              "lay out vertices");
        shader_ = device.make_vertex_shader(code);
        for (const Mesh& mesh : scene.meshes) {
            vertices_.push_back(upload(mesh.vertices, D3D11_BIND_VERTEX_BUFFER));
            indices_.push_back(upload(mesh.indices, D3D11_BIND_INDEX_BUFFER));
        }
        ID3D11Buffer* const constants[] = {draw_.Get(), nullptr, world_.Get()};
        device.context().VSSetConstantBuffers(0, 3, constants);
        device.context().PSSetConstantBuffers(0, 3, constants);
    }

    void update() const {
        device_.context().UpdateSubresource(world_.Get(), 0, nullptr,
                                            static_cast<const World*>(&scene_), 0, 0);
    }

    // The matrix is 16 column-major floats.
    void draw(uint32_t object, const float* clip_from_world, uint32_t camera = 0) const {
        DrawConstants constants{.object = object, .camera = camera};
        std::copy_n(clip_from_world, 16, constants.clip_from_world);
        const uint32_t mesh = scene_.objects[object].mesh;
        const UINT stride = sizeof(Vertex);
        const UINT offset = 0;
        ID3D11DeviceContext& context = device_.context();
        context.UpdateSubresource(draw_.Get(), 0, nullptr, &constants, 0, 0);
        context.VSSetShader(shader_.Get(), nullptr, 0);
        context.IASetInputLayout(layout_.Get());
        context.IASetVertexBuffers(0, 1, vertices_[mesh].GetAddressOf(), &stride, &offset);
        context.IASetIndexBuffer(indices_[mesh].Get(), DXGI_FORMAT_R32_UINT, 0);
        context.DrawIndexed(UINT(scene_.meshes[mesh].indices.size()), 0, 0);
    }

private:
    struct alignas(16) DrawConstants {
        float clip_from_world[16];
        uint32_t object;
        uint32_t camera;
    };

    template <class T>
    ComPtr<ID3D11Buffer> upload(const std::vector<T>& items, UINT use) const {
        return device_.make_buffer(items.size() * sizeof(T), use, items.data());
    }

    const Device& device_;
    const Scene& scene_;
    ComPtr<ID3D11Buffer> world_ = device_.make_buffer(sizeof(World), D3D11_BIND_CONSTANT_BUFFER);
    ComPtr<ID3D11Buffer> draw_ =
        device_.make_buffer(sizeof(DrawConstants), D3D11_BIND_CONSTANT_BUFFER);
    ComPtr<ID3D11InputLayout> layout_;
    ComPtr<ID3D11VertexShader> shader_;
    std::vector<ComPtr<ID3D11Buffer>> vertices_;
    std::vector<ComPtr<ID3D11Buffer>> indices_;
};

}  // namespace example::d3d11
