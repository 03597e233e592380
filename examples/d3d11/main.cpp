// A forward renderer on Direct3D 11.
#include "common/run.h"
#include "d3d11/meshes.h"
#include "d3d11/shadows.h"  // SHADOWS

namespace example::d3d11 {

class Renderer {
public:
    Renderer(const Scene& scene, Settings& settings) : scene_(scene), settings_(settings) {
        if (settings.axes.minus_one_to_one || settings.axes.y != YAxis::UpFromTop) {
            fail("Direct3D has only --depth 0..1 and --y up-from-top");
        }
        check(device_->CreateRenderTargetView(picture_.Get(), nullptr, &target_),
              "draw to the picture");
        std::string text = std::string(kMeshShader) +
#include "shade.hlsl.inc"
            ;
        text.insert(0, shadows_.receiver_text());  // SHADOWS
        shader_ = device_.make_pixel_shader(compile(text, "shade", "ps_5_0"));
    }

    void draw() {
        meshes_.update();
        shadows_.draw(meshes_, settings_);  // SHADOWS

        const bool reversed = settings_.axes.reversed_z;
        const float sky[] = {0.45F, 0.6F, 0.8F, 1.0F};
        ID3D11DeviceContext& context = device_.context();
        context.OMSetRenderTargets(1, target_.GetAddressOf(), depth_.target.Get());
        context.ClearRenderTargetView(target_.Get(), sky);
        context.ClearDepthStencilView(depth_.target.Get(), D3D11_CLEAR_DEPTH,
                                      reversed ? 0.0F : 1.0F, 0);
        context.PSSetShader(shader_.Get(), nullptr, 0);
        device_.set_depth_test(reversed ? D3D11_COMPARISON_GREATER : D3D11_COMPARISON_LESS);
        for (uint32_t index = 0; index < scene_.cameras.size(); ++index) {
            const Camera& camera = scene_.cameras[index];
            const glm::mat4 clip_from_world = camera.projection * camera.view;
            const D3D11_VIEWPORT viewport{float(camera.left),      0, float(settings_.width),
                                          float(settings_.height), 0, 1};
            context.RSSetViewports(1, &viewport);
            for (uint32_t object = 0; object < scene_.objects.size(); ++object) {
                const bool two_sided = scene_.objects[object].motion == Motion::Displaced;
                device_.set_rasteriser(two_sided ? D3D11_CULL_NONE : D3D11_CULL_BACK, false);
                meshes_.draw(object, &clip_from_world[0][0], index);
            }
        }
    }

    std::vector<uint32_t> read() const {
        return device_.read(picture_.Get());
    }

private:
    const Scene& scene_;
    Settings& settings_;
    Device device_{/*front_counter_clockwise=*/true};
    Meshes meshes_{device_, scene_};
    Shadows shadows_{device_, scene_, settings_};  // SHADOWS
    ComPtr<ID3D11Texture2D> picture_ =
        device_.make_picture(settings_.picture_width(), settings_.height);
    DepthTexture depth_ = device_.make_depth(settings_.picture_width(), settings_.height);
    ComPtr<ID3D11RenderTargetView> target_;
    ComPtr<ID3D11PixelShader> shader_;
};

}  // namespace example::d3d11

int main(int count, char** words) {
    using namespace example;
    return run<d3d11::Renderer>(count, words, {.y = YAxis::UpFromTop, .left_handed = true});
}
