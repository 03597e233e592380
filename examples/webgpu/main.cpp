// A forward renderer on WebGPU, with instancing and an image-lit material.
#include <numeric>

#include <glm/packing.hpp>

#include "common/run.h"
#include "webgpu/meshes.h"
#include "webgpu/shadows.h"  // SHADOWS

namespace example::webgpu {

// The irradiance of a blue sky over brown earth with a glow on one side, by longitude and latitude.
Group make_image_light(Device& device) {
    constexpr uint32_t kSize = 16;
    std::vector<uint32_t> texels;
    for (uint32_t y = 0; y < kSize; ++y) {
        for (uint32_t x = 0; x < kSize; ++x) {
            const glm::vec2 angles = (glm::vec2(x, y) + 0.5F) * (3.14159265F / kSize);
            const float glow = std::sin(angles.y) * (0.5F - 0.5F * std::sin(2 * angles.x));
            const glm::vec3 sky =
                glm::mix(glm::vec3(0.1F, 0.06F, 0.03F), glm::vec3(0.1F, 0.2F, 0.45F),
                         0.5F + 0.5F * std::cos(angles.y));
            texels.push_back(glm::packUnorm4x8({sky + glow * glm::vec3(0.3F, 0.08F, 0.1F), 1}));
        }
    }
    const Texture image = device.make_texture(WGPUTextureFormat_RGBA8Unorm, kSize, kSize);
    device.write(image, texels);
    return device.make_group(
        {Binding::Texture, Binding::Sampler},
        {{.textureView = image.view}, {.sampler = device.make_sampler(WGPUFilterMode_Linear)}});
}

class Renderer {
public:
    Renderer(const Scene& scene, Settings& settings) : scene_(scene), settings_(settings) {
        if (settings.axes.minus_one_to_one || settings.axes.y != YAxis::UpFromTop) {
            fail("WebGPU has only --depth 0..1 and --y up-from-top");
        }
        const uint32_t width = settings.picture_width();
        colour_ = device_.make_texture(WGPUTextureFormat_RGBA8Unorm, width, settings.height);
        depth_ = device_.make_texture(WGPUTextureFormat_Depth32Float, width, settings.height);

        PipelineOptions options = meshes_.pipeline(
            settings.axes.reversed_z ? WGPUCompareFunction_Greater : WGPUCompareFunction_Less,
            WGPUCullMode_None);
        options.colour = true;
        options.layouts.push_back(image_light_.layout);
        options.fragment = options.vertex +
#include "materials.wgsl.inc"
            ;
        // SHADOWS BEGIN
        options.layouts.push_back(shadows_.receiver.layout);
        options.fragment += shadows_.library;
        // SHADOWS END
        pipeline_ = device_.make_pipeline(options);
    }

    void draw() {
        meshes_.update();
        shadows_.draw(device_, meshes_, settings_);  // SHADOWS
        shade(device_.begin_pass(depth_, colour_, settings_.axes.reversed_z ? 0.0F : 1.0F).get());
        device_.submit();
        shadows_.scene.planner->commit().or_else(fail);  // SHADOWS
    }

    std::vector<uint32_t> read() {
        return device_.read(colour_);
    }

private:
    void shade(WGPURenderPassEncoder pass) const {
        wgpuRenderPassEncoderSetPipeline(pass, pipeline_);
        wgpuRenderPassEncoderSetBindGroup(pass, 1, image_light_.group, 0, nullptr);
        wgpuRenderPassEncoderSetBindGroup(pass, 2, shadows_.receiver.group, 0, nullptr);  // SHADOWS
        std::vector<uint32_t> everything(scene_.objects.size());
        std::iota(everything.begin(), everything.end(), 0);
        for (uint32_t index = 0; index < scene_.cameras.size(); ++index) {
            const Camera& camera = scene_.cameras[index];
            const glm::mat4 clip_from_world = camera.projection * camera.view;
            wgpuRenderPassEncoderSetViewport(pass, camera.left, 0, settings_.width,
                                             settings_.height, 0, 1);
            meshes_.draw(pass, everything, &clip_from_world[0][0], index);
        }
    }

    const Scene& scene_;
    Settings& settings_;
    Device device_;
    Meshes meshes_{device_, scene_};
    Shadows shadows_{device_, meshes_, scene_, settings_};  // SHADOWS
    Group image_light_ = make_image_light(device_);
    Texture colour_;
    Texture depth_;
    WGPURenderPipeline pipeline_ = nullptr;
};

}  // namespace example::webgpu

int main(int count, char** words) {
    using namespace example;
    return run<webgpu::Renderer>(count, words, {.y = YAxis::UpFromTop});
}
