// A Direct3D 11 device with no window, and short ways to make what a renderer needs.
#pragma once

#include <d3d11.h>
#include <wrl/client.h>

#include <cstdint>
#include <string>
#include <vector>

namespace example::d3d11 {

using Microsoft::WRL::ComPtr;

// 32-bit float depth that shaders can read too.
struct DepthTexture {
    ComPtr<ID3D11DepthStencilView> target;
    ComPtr<ID3D11ShaderResourceView> source;
};

// A StructuredBuffer<uint4>.
struct RowBuffer {
    ComPtr<ID3D11Buffer> buffer;
    ComPtr<ID3D11ShaderResourceView> source;
};

// Throws unless the call succeeded.
void check(HRESULT result, const char* what);

// With FXC, for shader model 5.0. Warnings are errors.
ComPtr<ID3DBlob> compile(const std::string& text, const char* entry, const char* profile);

class Device {
public:
    // `front_counter_clockwise` is the rule of every pass.
    explicit Device(bool front_counter_clockwise);

    ID3D11Device* operator->() const { return device_.Get(); }
    ID3D11DeviceContext& context() const { return *context_.Get(); }

    ComPtr<ID3D11Buffer> make_buffer(size_t bytes, UINT use, const void* data = nullptr) const;
    RowBuffer make_rows(size_t bytes) const;
    DepthTexture make_depth(uint32_t width, uint32_t height) const;
    ComPtr<ID3D11Texture2D> make_picture(uint32_t width, uint32_t height) const;
    ComPtr<ID3D11VertexShader> make_vertex_shader(const ComPtr<ID3DBlob>& code) const;
    ComPtr<ID3D11PixelShader> make_pixel_shader(const ComPtr<ID3DBlob>& code) const;

    void write(const RowBuffer& rows, size_t offset, const void* data, size_t bytes) const;
    std::vector<uint32_t> read(ID3D11Texture2D* picture) const;

    // Both ask the device each time, which hands back the state object that it already has.
    void set_depth_test(D3D11_COMPARISON_FUNC passes) const;
    void set_rasteriser(D3D11_CULL_MODE cull, bool scissor) const;

private:
    bool front_counter_clockwise_;
    ComPtr<ID3D11Device> device_;
    ComPtr<ID3D11DeviceContext> context_;
};

}  // namespace example::d3d11
