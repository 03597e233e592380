// A forward renderer on WebGPU, with instancing and an image-lit material. Its shadows are traced,
// unless --maps asks for the atlas.
#include <glm/packing.hpp>
// SHADOWS BEGIN
#include <gnomon/planner.h>
#include <gnomon/shaders.h>
// SHADOWS END

#include "common/run.h"
#include "webgpu/atlas.h"  // ATLAS
#include "webgpu/meshes.h"

namespace example::webgpu {

// SHADOWS BEGIN
using namespace gnomon;
constexpr shaders::ReceiverOptions kRays{
    .methods = method_bit(Method::Rays), .accessors = shaders::Accessors::Buffer, .group = 2};
// SHADOWS END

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
        add_scene();

        PipelineOptions options = meshes_.pipeline(
            settings.axes.reversed_z ? WGPUCompareFunction_Greater : WGPUCompareFunction_Less,
            WGPUCullMode_None);
        options.colour = true;
        options.layouts.push_back(image_light_.layout);
        // SHADOWS BEGIN
        options.layouts.push_back(words_.layout);
        options.fragment = shaders::receiver_library(shaders::Language::Wgsl, kRays).or_else(fail);
        // SHADOWS END
        // ATLAS BEGIN
        if (settings.choice("--maps", {"rays", "atlas"}) == 1) {
            options.fragment = atlas_.emplace(device_, meshes_, scene, settings).library;
            options.layouts.back() = atlas_->receiver.layout;
        }
        // ATLAS END
        options.fragment += options.vertex +
#include "materials.wgsl.inc"
            ;
        pipeline_ = device_.make_pipeline(options);
    }

    void draw() {
        update_scene();
        shade(device_.begin_pass(depth_, colour_, settings_.axes.reversed_z ? 0.0F : 1.0F).get());
        device_.submit();
    }

    std::vector<uint32_t> read() {
        return device_.read(colour_);
    }

private:
    void add_scene() {
        std::vector<MeshId> copies;  // SHADOWS
        for (const Mesh& mesh : scene_.meshes) {
            meshes_.add(mesh);
            // SHADOWS BEGIN
            const MeshData data{mesh.indices, mesh.count(), mesh.positions(), sizeof(Vertex)};
            copies.push_back(planner_->add_mesh(data).or_else(fail));
            // SHADOWS END
        }
        for (const Object& object : scene_.objects) {
            draw_list_.push_back(uint32_t(&object - scene_.objects.data()));
            // SHADOWS BEGIN
            ids_.push_back(planner_->add_caster({}, {copies[object.mesh]}).or_else(fail));
            // SHADOWS END
        }
        // SHADOWS BEGIN
        for (const Light& light : scene_.lights) {
            const LightOptions lamp{gnomon::LightType(light.type), vector_from(light.position),
                                    vector_from(light.direction), light.range, light.cone_angle};
            planner_->add_light(lamp).or_else(fail);
        }
        // SHADOWS END
    }

    void update_scene() {
        meshes_.update_globals();
        for (uint32_t i = 0; i < scene_.objects.size(); ++i) {
            const Object& object = scene_.objects[i];
            meshes_.update(i, object);
            // SHADOWS BEGIN
            planner_->move_caster(ids_[i], matrix_from(&object.model[0][0])).or_else(fail);
            if (object.deforms()) planner_->set_pose(ids_[i], scene_.posed(i).data()).or_else(fail);
            // SHADOWS END
        }
        if (atlas_) return atlas_->draw(device_, meshes_);  // ATLAS
        // SHADOWS BEGIN
        const Plan plan = planner_->plan({}).or_else(fail);
        if (plan.resized) words_.resize(plan.buffer_size);
        for (const Upload& upload : plan.uploads) words_.write(upload.offset, upload.bytes);
        planner_->commit().or_else(fail);
        // SHADOWS END
    }

    void shade(WGPURenderPassEncoder pass) const {
        wgpuRenderPassEncoderSetPipeline(pass, pipeline_);
        wgpuRenderPassEncoderSetBindGroup(pass, 1, image_light_.group, 0, nullptr);
        wgpuRenderPassEncoderSetBindGroup(pass, 2, words_.group, 0, nullptr);  // SHADOWS
        // ATLAS BEGIN
        if (atlas_) wgpuRenderPassEncoderSetBindGroup(pass, 2, atlas_->receiver.group, 0, nullptr);
        // ATLAS END
        for (uint32_t index = 0; index < scene_.cameras.size(); ++index) {
            const Camera& camera = scene_.cameras[index];
            const glm::mat4 clip_from_world = camera.projection * camera.view;
            wgpuRenderPassEncoderSetViewport(pass, camera.left, 0, settings_.width,
                                             settings_.height, 0, 1);
            meshes_.draw(pass, draw_list_, &clip_from_world[0][0], index);
        }
    }

    const Scene& scene_;
    Settings& settings_;
    Device device_;
    Meshes meshes_{device_, scene_};
    std::vector<uint32_t> draw_list_;
    // SHADOWS BEGIN
    std::unique_ptr<Planner> planner_ = Planner::create({.methods = kRays.methods}).or_else(fail);
    std::vector<CasterId> ids_;
    StorageBuffer words_{device_};
    // SHADOWS END
    std::optional<Atlas> atlas_;  // ATLAS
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
