#include "d3d11/device.h"

#include <d3dcompiler.h>

#include <cstring>

#include "common/settings.h"

namespace example::d3d11 {

void check(HRESULT result, const char* what) {
    if (FAILED(result)) fail(std::string("Direct3D 11 could not ") + what);
}

ComPtr<ID3DBlob> compile(const std::string& text, const char* entry, const char* profile) {
    ComPtr<ID3DBlob> code;
    ComPtr<ID3DBlob> log;
    const HRESULT result = D3DCompile(text.data(), text.size(), entry, nullptr, nullptr, entry,
                                      profile, D3DCOMPILE_WARNINGS_ARE_ERRORS, 0, &code, &log);
    if (FAILED(result) && log) fail(static_cast<const char*>(log->GetBufferPointer()));
    check(result, "compile a shader");
    return code;
}

Device::Device(bool front_counter_clockwise) : front_counter_clockwise_(front_counter_clockwise) {
    const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;
    check(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, &level, 1,
                            D3D11_SDK_VERSION, &device_, nullptr, &context_),
          "find a device of feature level 11.0");
    context_->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
}

ComPtr<ID3D11Buffer> Device::make_buffer(size_t bytes, UINT use, const void* data) const {
    const bool rows = use == D3D11_BIND_SHADER_RESOURCE;
    const D3D11_BUFFER_DESC shape{.ByteWidth = UINT(bytes),
                                  .BindFlags = use,
                                  .MiscFlags = rows ? D3D11_RESOURCE_MISC_BUFFER_STRUCTURED : 0U,
                                  .StructureByteStride = rows ? 16U : 0U};
    const D3D11_SUBRESOURCE_DATA contents{data};
    ComPtr<ID3D11Buffer> buffer;
    check(device_->CreateBuffer(&shape, data != nullptr ? &contents : nullptr, &buffer),
          "make a buffer");
    return buffer;
}

RowBuffer Device::make_rows(size_t bytes) const {
    RowBuffer rows{make_buffer(bytes, D3D11_BIND_SHADER_RESOURCE)};
    check(device_->CreateShaderResourceView(rows.buffer.Get(), nullptr, &rows.source),
          "view a buffer");
    return rows;
}

DepthTexture Device::make_depth(uint32_t width, uint32_t height) const {
    const D3D11_TEXTURE2D_DESC shape{width,
                                     height,
                                     1,
                                     1,
                                     DXGI_FORMAT_R32_TYPELESS,
                                     {1, 0},
                                     D3D11_USAGE_DEFAULT,
                                     D3D11_BIND_DEPTH_STENCIL | D3D11_BIND_SHADER_RESOURCE};
    const D3D11_DEPTH_STENCIL_VIEW_DESC target{DXGI_FORMAT_D32_FLOAT,
                                               D3D11_DSV_DIMENSION_TEXTURE2D};
    D3D11_SHADER_RESOURCE_VIEW_DESC source{DXGI_FORMAT_R32_FLOAT, D3D11_SRV_DIMENSION_TEXTURE2D};
    source.Texture2D = {0, 1};
    ComPtr<ID3D11Texture2D> texture;
    DepthTexture depth;
    check(device_->CreateTexture2D(&shape, nullptr, &texture), "make a depth texture");
    check(device_->CreateDepthStencilView(texture.Get(), &target, &depth.target), "draw to depth");
    check(device_->CreateShaderResourceView(texture.Get(), &source, &depth.source), "read depth");
    return depth;
}

ComPtr<ID3D11Texture2D> Device::make_picture(uint32_t width, uint32_t height) const {
    const D3D11_TEXTURE2D_DESC shape{width,
                                     height,
                                     1,
                                     1,
                                     DXGI_FORMAT_R8G8B8A8_UNORM,
                                     {1, 0},
                                     D3D11_USAGE_DEFAULT,
                                     D3D11_BIND_RENDER_TARGET};
    ComPtr<ID3D11Texture2D> picture;
    check(device_->CreateTexture2D(&shape, nullptr, &picture), "make the picture");
    return picture;
}

ComPtr<ID3D11VertexShader> Device::make_vertex_shader(const ComPtr<ID3DBlob>& code) const {
    ComPtr<ID3D11VertexShader> shader;
    check(device_->CreateVertexShader(code->GetBufferPointer(), code->GetBufferSize(), nullptr,
                                      &shader),
          "make a vertex shader");
    return shader;
}

ComPtr<ID3D11PixelShader> Device::make_pixel_shader(const ComPtr<ID3DBlob>& code) const {
    ComPtr<ID3D11PixelShader> shader;
    check(device_->CreatePixelShader(code->GetBufferPointer(), code->GetBufferSize(), nullptr,
                                     &shader),
          "make a pixel shader");
    return shader;
}

void Device::write(const RowBuffer& rows, size_t offset, const void* data, size_t bytes) const {
    const D3D11_BOX range{UINT(offset), 0, 0, UINT(offset + bytes), 1, 1};
    context_->UpdateSubresource(rows.buffer.Get(), 0, &range, data, 0, 0);
}

std::vector<uint32_t> Device::read(ID3D11Texture2D* picture) const {
    D3D11_TEXTURE2D_DESC shape;
    picture->GetDesc(&shape);
    shape.Usage = D3D11_USAGE_STAGING;
    shape.BindFlags = 0;
    shape.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    ComPtr<ID3D11Texture2D> copy;
    check(device_->CreateTexture2D(&shape, nullptr, &copy), "copy the picture");
    context_->CopyResource(copy.Get(), picture);

    D3D11_MAPPED_SUBRESOURCE mapped;
    check(context_->Map(copy.Get(), 0, D3D11_MAP_READ, 0, &mapped), "read the picture");
    std::vector<uint32_t> pixels(shape.Width * shape.Height);
    for (size_t y = 0; y < shape.Height; ++y) {
        std::memcpy(&pixels[y * shape.Width],
                    static_cast<char*>(mapped.pData) + y * mapped.RowPitch, 4 * shape.Width);
    }
    context_->Unmap(copy.Get(), 0);
    return pixels;
}

void Device::set_depth_test(D3D11_COMPARISON_FUNC passes) const {
    const D3D11_DEPTH_STENCIL_DESC wanted{TRUE, D3D11_DEPTH_WRITE_MASK_ALL, passes};
    ComPtr<ID3D11DepthStencilState> state;
    check(device_->CreateDepthStencilState(&wanted, &state), "set the depth test");
    context_->OMSetDepthStencilState(state.Get(), 0);
}

void Device::set_rasteriser(D3D11_CULL_MODE cull, bool scissor) const {
    const D3D11_RASTERIZER_DESC wanted{.FillMode = D3D11_FILL_SOLID,
                                       .CullMode = cull,
                                       .FrontCounterClockwise = front_counter_clockwise_,
                                       .DepthClipEnable = TRUE,
                                       .ScissorEnable = scissor};
    ComPtr<ID3D11RasterizerState> state;
    check(device_->CreateRasterizerState(&wanted, &state), "set the rasteriser");
    context_->RSSetState(state.Get());
}

}  // namespace example::d3d11
