// Carries out the planner's plans in Direct3D 11: uploads for rays, and commands for the atlas.
// SHADOWS BEGIN
#pragma once

#include "d3d11/meshes.h"
#include "d3d11/shadow_world.h"

namespace example::d3d11 {

class Shadows {
public:
    Shadows(const Device& device, const Scene& scene, Settings& settings)
        : device_(device), world_(scene, settings) {
        if (world_.planner->atlas().width != 0) make_atlas();
    }

    // It declares its own resources, from t0 on.
    std::string receiver_text() const {
        return gnomon::shaders::receiver_library(kLanguage, world_.receiver).or_else(fail);
    }

    void draw(const Meshes& meshes, const Settings& settings) {
        const gnomon::Plan plan = world_.plan(settings.width, settings.height);
        if (plan.resized) ray_words_ = device_.make_rows(plan.buffer_size);
        for (const gnomon::Upload& upload : plan.uploads) {
            device_.write(ray_words_, upload.offset, upload.bytes.data(), upload.bytes.size());
        }
        for (const gnomon::Command& command : plan.commands) run(command, meshes);
        if (map_rows_.buffer) {
            device_.write(map_rows_, 0, plan.receiver_bytes.data(), plan.receiver_bytes.size());
        }
        world_.planner->commit().or_else(fail);
        bind_for_receivers();
    }

private:
    static constexpr auto kLanguage = gnomon::shaders::Language::Hlsl;

    void make_atlas() {
        const gnomon::Rect size = world_.planner->atlas();
        for (DepthTexture& texture : textures_)
            texture = device_.make_depth(size.width, size.height);
        map_rows_ = device_.make_rows(world_.planner->receiver_capacity());
        constants_ =
            device_.make_buffer(sizeof(gnomon::Command::constants), D3D11_BIND_CONSTANT_BUFFER);

        using enum gnomon::shaders::CommandShader;
        const auto code = [](gnomon::shaders::CommandShader shader) {
            return compile(gnomon::shaders::command_shader(kLanguage, shader).or_else(fail), "main",
                           shader == Cover ? "vs_5_0" : "ps_5_0");
        };
        cover_ = device_.make_vertex_shader(code(Cover));
        shaders_ = {device_.make_pixel_shader(code(Clear)), device_.make_pixel_shader(code(Copy)),
                    nullptr, device_.make_pixel_shader(code(Blur))};
    }

    void run(const gnomon::Command& command, const Meshes& meshes) const {
        constexpr D3D11_CULL_MODE kCulls[] = {D3D11_CULL_NONE, D3D11_CULL_BACK, D3D11_CULL_FRONT};
        const gnomon::Rect& view = command.viewport;
        const gnomon::Rect& part = command.scissor;
        const D3D11_VIEWPORT viewport{
            float(view.x), float(view.y), float(view.width), float(view.height), 0, 1};
        const D3D11_RECT scissor{LONG(part.x), LONG(part.y), LONG(part.x + part.width),
                                 LONG(part.y + part.height)};
        ID3D11ShaderResourceView* const none[3] = {};  // a texture cannot be read while drawn to
        ID3D11DeviceContext& context = device_.context();
        context.PSSetShaderResources(0, 3, none);
        context.OMSetRenderTargets(0, nullptr, textures_[size_t(command.target)].target.Get());
        context.RSSetViewports(1, &viewport);
        context.RSSetScissorRects(1, &scissor);
        context.PSSetShader(shaders_[size_t(command.kind)].Get(), nullptr, 0);
        device_.set_rasteriser(kCulls[size_t(command.cull)], true);
        if (command.kind == gnomon::CommandKind::Draw) {
            device_.set_depth_test(D3D11_COMPARISON_GREATER);
            for (const gnomon::CasterId caster : command.casters) {
                meshes.draw(caster.index, command.clip_from_origin.data());
            }
        } else {
            device_.set_depth_test(D3D11_COMPARISON_ALWAYS);
            context.UpdateSubresource(constants_.Get(), 0, nullptr, command.constants.data(), 0, 0);
            context.PSSetConstantBuffers(1, 1, constants_.GetAddressOf());
            context.PSSetShaderResources(
                0, 1, textures_[1 - size_t(command.target)].source.GetAddressOf());
            context.VSSetShader(cover_.Get(), nullptr, 0);
            context.IASetInputLayout(nullptr);
            context.Draw(3, 0);
        }
    }

    // Those of the methods held, in the text's order. An unset sampler clamps, as the text wants.
    void bind_for_receivers() const {
        device_.context().OMSetRenderTargets(0, nullptr, nullptr);
        UINT slot = 0;
        for (const auto& source : {ray_words_.source, map_rows_.source, textures_[0].source}) {
            if (source) device_.context().PSSetShaderResources(slot++, 1, source.GetAddressOf());
        }
    }

    const Device& device_;
    ShadowWorld world_;
    RowBuffer ray_words_;
    RowBuffer map_rows_;
    std::array<DepthTexture, 2> textures_;              // by gnomon::Target
    std::array<ComPtr<ID3D11PixelShader>, 4> shaders_;  // by gnomon::CommandKind
    ComPtr<ID3D11VertexShader> cover_;
    ComPtr<ID3D11Buffer> constants_;
};

}  // namespace example::d3d11
// SHADOWS END
