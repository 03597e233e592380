#include "renderer/classic_shadows.h"

#include <glm/ext/matrix_transform.hpp>

#include "renderer/spirv.h"

namespace gnomon::renderer {
namespace {

// Mirrors classic.glsl.
struct ClassicRecord {
    glm::mat4 clip_from_origin;
    float texel;
    float far_depth;
    float layer;
    uint32_t cube;
};

constexpr size_t kLampLayers = 448;  // before `more_lamps_`; also in classic.glsl
constexpr float kSlopeBias = -1.5F;  // depth is reversed

}  // namespace

ClassicShadows::ClassicShadows(const gpu::Device& device, const GpuScene& scene, size_t light_count)
    : device_(device),
      scene_(scene),
      sampler_(gpu::make_sampler(device, {.magFilter = VK_FILTER_LINEAR,
                                          .minFilter = VK_FILTER_LINEAR,
                                          .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                          .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                          .compareEnable = VK_TRUE,
                                          .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL})),
      sets_(device, {gpu::kStorageBuffer, gpu::kTexture, gpu::kTexture, gpu::kTexture},
            kFramesInFlight),
      // Set 0 only holds the place before the materials'.
      layout_(gpu::make_pipeline_layout(device, {sets_.layout(), scene.materials.layout()})),
      shadowed_(light_count) {
    for (gpu::Buffer& buffer : records_) {
        buffer = {device, light_count * kClassicViewsPerLight * sizeof(ClassicRecord),
                  VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, gpu::Memory::Stream};
    }
}

ShadowBinding ClassicShadows::record(VkCommandBuffer commands, const FrameInput& frame) {
    stats_ = {};
    const Stopwatch stopwatch(stats_.shadow_cpu_ms);
    fit(frame);
    casters_.clear();
    for (const uint32_t index : scene_.placements.draw_order()) {
        const Placement& placement = scene_.placements.all()[index];
        if (placement.casts) casters_.emplace_back(placement.world_bounds, index);
    }
    scene_.bind_indices(commands);
    instances_.clear();
    for (Maps* maps : {&suns_, &lamps_, &more_lamps_}) cull(*maps);
    bind_instances(commands, frame.slot);
    for (Maps* maps : {&suns_, &lamps_, &more_lamps_}) draw(commands, *maps);

    const auto texture = [&](const Maps& maps) {
        return VkDescriptorImageInfo{sampler_, maps.image.view(), gpu::kSampled.layout};
    };
    sets_.write(frame.slot, {gpu::whole_buffer(records_[frame.slot]), texture(suns_),
                             texture(lamps_), texture(more_lamps_)});
    return {sets_[frame.slot]};
}

uint32_t ClassicShadows::shader_index(size_t light) const {
    return shadowed_[light] ? static_cast<uint32_t>(light) * kClassicViewsPerLight : kNoShadow;
}

void ClassicShadows::fit(const FrameInput& frame) {
    suns_.views.clear();
    lamps_.views.clear();
    ClassicRecord* record = records_[frame.slot].mapped<ClassicRecord>().data();
    for (size_t i = 0; i < shadowed_.size(); ++i) {
        const scene::PosedLight& posed = frame.pose.lights[i];
        Maps& maps = posed.light.type == scene::LightType::Sun ? suns_ : lamps_;
        const size_t before = maps.views.size();
        const ClassicViews views = posed.light.casts_shadow
                                       ? fit_classic(posed, frame.view, scene_.placements.bounds(),
                                                     scene_.placements.caster_bounds())
                                       : ClassicViews{};
        for (const ClassicView& view : views) {
            *record++ = {
                .clip_from_origin = glm::translate(view.clip_from_world, frame.view.origin),
                .texel = static_cast<float>(view.texel),
                .far_depth = static_cast<float>(view.far_depth),
                .layer = view.needed ? static_cast<float>(maps.views.size()) : -1.0F,
                .cube = uses_cube(posed.light)};
            if (view.needed) maps.views.push_back(view.clip_from_world);
        }
        shadowed_[i] = maps.views.size() > before;
        if (shadowed_[i]) ++stats_.shadows.lights_visible;
    }
    const size_t kept = std::min(lamps_.views.size(), kLampLayers);
    more_lamps_.views.assign(lamps_.views.begin() + static_cast<ptrdiff_t>(kept),
                             lamps_.views.end());
    lamps_.views.resize(kept);
}

void ClassicShadows::cull(Maps& maps) {
    maps.batches.resize(maps.views.size());
    for (size_t layer = 0; layer < maps.views.size(); ++layer) {
        const Frustum frustum(maps.views[layer]);
        std::vector<Batch>& batches = maps.batches[layer];
        batches.clear();
        for (const auto& [bounds, index] : casters_) {
            if (!frustum.touches(bounds)) continue;
            const scene::Instance& instance = scene_.placements.all()[index].instance;
            if (batches.empty() || batches.back().instance->primitive != instance.primitive ||
                batches.back().instance->deformation != instance.deformation) {
                batches.push_back({&instance, static_cast<uint32_t>(instances_.size()), 0});
            }
            ++batches.back().count;
            instances_.emplace_back(maps.views[layer] * instance.world);
        }
    }
}

void ClassicShadows::bind_instances(VkCommandBuffer commands, uint32_t slot) {
    if (instances_.empty()) return;
    gpu::Buffer& buffer = instance_buffers_[slot];
    if (buffer.mapped<glm::mat4>().size() < instances_.size()) {
        buffer = {device_, 2 * instances_.size() * sizeof(glm::mat4),
                  VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, gpu::Memory::Stream};
    }
    std::ranges::copy(instances_, buffer.mapped<glm::mat4>().data());
    VkBuffer handle = buffer;
    const VkDeviceSize start = 0;
    vkCmdBindVertexBuffers(commands, 0, 1, &handle, &start);
}

void ClassicShadows::reserve(Maps& maps) {
    const auto needed = static_cast<uint32_t>(maps.views.size());
    if (maps.image.view() != VK_NULL_HANDLE && needed <= maps.layers.size()) return;
    device_.wait_idle();
    maps.layers.clear();
    maps.image = {};
    const uint32_t size = needed == 0 ? 1 : maps.size;  // a descriptor needs some image
    const uint32_t count = needed + needed / 8;
    maps.image = {
        device_,
        {.format = gpu::kDepthFormat,
         .extent = {size, size},
         .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
         .layers = std::max(count, 1U)}};
    for (uint32_t i = 0; i < count; ++i)
        maps.layers.push_back(maps.image.make_layer_view(device_, i));
}

void ClassicShadows::draw(VkCommandBuffer commands, Maps& maps) {
    reserve(maps);
    maps.image.overwrite(commands, gpu::kDepthTarget);
    for (size_t layer = 0; layer < maps.views.size(); ++layer) {
        const gpu::Rendering rendering(commands, maps.image.extent(), {}, {maps.layers[layer]});
        draw_casters(commands, maps.batches[layer]);
    }
    maps.image.use(commands, gpu::kSampled);

    const uint64_t texels = uint64_t{maps.size} * maps.size;
    Stats& stats = stats_.shadows;
    stats.passes = stats.views_drawn += static_cast<uint32_t>(maps.views.size());
    stats.resident_texels = stats.texels_drawn += texels * maps.views.size();
    stats.atlas_texels += texels * maps.layers.size();
    stats_.shadow_gpu.memory_bytes = stats.atlas_texels * sizeof(float);
}

void ClassicShadows::draw_casters(VkCommandBuffer commands, std::span<const Batch> batches) {
    vkCmdSetCullMode(commands, VK_CULL_MODE_NONE);
    vkCmdSetFrontFace(commands, VK_FRONT_FACE_COUNTER_CLOCKWISE);
    VkPipeline bound = VK_NULL_HANDLE;
    for (const auto& [instance, first, count] : batches) {
        const scene::Primitive& primitive = scene_.source.primitives[instance->primitive];
        const uint32_t features = depth_features_of(scene_.source.materials[primitive.material]);
        if (VkPipeline wanted = pipeline(features); std::exchange(bound, wanted) != wanted) {
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, wanted);
        }
        if (features != 0) {
            gpu::bind_set(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, kMaterialSet,
                          scene_.materials.set(primitive.material));
        }
        scene_.bind_vertices(commands, 1, *instance);
        scene_.draw(commands, instance->primitive, first, count);
        stats_.shadow_gpu.casters_drawn += count;
        stats_.shadow_gpu.triangles_drawn += count * (primitive.indices.size() / 3);
    }
}

VkPipeline ClassicShadows::pipeline(uint32_t features) {
    gpu::Owned<VkPipeline>& entry = pipelines_[features];
    if (entry != VK_NULL_HANDLE) return entry;
    constexpr gpu::VertexStream::Attribute kColumn{VK_FORMAT_R32G32B32A32_SFLOAT, 16};
    const gpu::VertexStream matrices{{kColumn, kColumn, kColumn, kColumn},
                                     VK_VERTEX_INPUT_RATE_INSTANCE};
    gpu::GraphicsOptions options{.layout = layout_,
                                 .vertex = spirv::kClassicPosition,
                                 .constants = {features},
                                 .streams = {matrices, kPositionStream},
                                 .depth = gpu::Depth::Write,
                                 .slope_bias = kSlopeBias};
    if (features != 0) {
        options.vertex = spirv::kClassic;
        options.fragment = spirv::kCutOut;
        options.streams.push_back(kUvColorStream);
    }
    entry = gpu::make_graphics_pipeline(device_, options);
    return entry;
}

}  // namespace gnomon::renderer
