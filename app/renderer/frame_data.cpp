#include "renderer/frame_data.h"

#include <algorithm>

namespace gnomon::renderer {
namespace {

// These two mirror frame.glsl.
struct FrameBlock {
    glm::mat4 clip_from_origin;
    glm::vec3 right;
    float half_width;
    glm::vec3 up;
    float half_height;
    glm::vec3 forward;
    uint32_t orthographic;
    glm::vec3 to_sun{0.0F, 1.0F, 0.0F};
    float sun_intensity = 0.0F;
    glm::vec3 sun_color{1.0F};
    float grid_depth;
    glm::vec2 size;
    glm::vec2 depth_terms;
    uint32_t light_count;
    uint32_t mask_light;
    uint32_t transparent;
    int32_t catcher;
    glm::vec3 fog_min;
    float fog_density;
    glm::vec3 fog_max;
    uint32_t veiled;
    uint32_t mask_blended;
    float gain;
};

struct alignas(16) LightRecord {
    glm::vec3 position;
    float inverse_range;
    glm::vec3 direction;
    float cone_scale = 0.0F;
    glm::vec3 intensity;
    float cone_offset = 1.0F;
    glm::vec3 width_axis;
    scene::LightShape shape;
    glm::vec2 half_size;
    uint32_t type;
    uint32_t shadow;
    uint32_t two_sided;
};

// A disc is shaded as the rectangle of its area.
glm::dvec2 half_size_of(const scene::PosedLight& posed) {
    const scene::Light& light = posed.light;
    if (light.shape == scene::LightShape::Sphere) return {posed.radius, 0.0};
    const double scale =
        light.shape == scene::LightShape::Disc ? 0.25 * glm::root_pi<double>() : 0.5;
    return scale * glm::dvec2(light.width, light.height);
}

LightRecord light_record(const scene::PosedLight& posed, const glm::dvec3& origin,
                         uint32_t shadow) {
    const scene::Light& light = posed.light;
    LightRecord record{.position = posed.position - origin,
                       .inverse_range = static_cast<float>(1.0 / light.range),
                       .direction = posed.direction,
                       .intensity = light.color * light.intensity,
                       .width_axis = posed.width_axis,
                       .shape = light.shape,
                       .half_size = half_size_of(posed),
                       .type = static_cast<uint32_t>(light.type),
                       .shadow = shadow,
                       .two_sided = light.two_sided};
    if (light.type == scene::LightType::Spot) {
        const double rim = std::cos(light.outer_cone);
        const double scale = 1.0 / std::max(std::cos(light.inner_cone) - rim, 1e-5);
        record.cone_scale = static_cast<float>(scale);
        record.cone_offset = static_cast<float>(-rim * scale);
    }
    return record;
}

// The sky follows the brightest sun.
void set_sun(FrameBlock& block, const std::vector<scene::PosedLight>& lights) {
    for (const scene::PosedLight& posed : lights) {
        const glm::vec3 intensity = posed.light.color * posed.light.intensity;
        const float peak = std::max({intensity.r, intensity.g, intensity.b});
        if (posed.light.type != scene::LightType::Sun || peak <= block.sun_intensity) continue;
        block.to_sun = -posed.direction;
        block.sun_intensity = peak;
        block.sun_color = intensity / peak;
    }
}

// For position_at: view depth is x + y * depth, or y / (depth + x) in perspective.
glm::vec2 depth_terms(const View& view) {
    return view.parallel ? glm::dvec2(view.far, view.near - view.far)
                         : glm::dvec2(view.projection[2][2], view.projection[3][2]);
}

}  // namespace

FrameData::FrameData(const gpu::Device& device, size_t light_count)
    : light_count_(light_count),
      exposure_(device, sizeof(glm::vec2), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, gpu::Memory::Device),
      sampler_(gpu::make_sampler(device, {})),
      sets_(device,
            {gpu::kUniformBuffer, gpu::kStorageBuffer, gpu::kStorageBuffer, gpu::kStorageBuffer,
             gpu::kTexture, gpu::kTexture, gpu::kTexture, gpu::kStorageImage, gpu::kTexture,
             gpu::kTexture, gpu::kStorageImage},
            kFramesInFlight) {
    constexpr VkBufferUsageFlags kStorage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    constexpr gpu::Memory kStream = gpu::Memory::Stream;
    for (Slot& slot : slots_) {
        slot.constants = {device, sizeof(FrameBlock), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, kStream};
        slot.lights = {device, light_count * sizeof(LightRecord), kStorage, kStream};
        slot.grid = {device, LightGrid::words_for(light_count) * sizeof(uint32_t), kStorage,
                     kStream};
    }
}

void FrameData::attach(const Targets& targets) {
    const auto image = [&](const gpu::Image& target, const gpu::Use& use) {
        return VkDescriptorImageInfo{sampler_, target.view(), use.layout};
    };
    for (size_t i = 0; i < slots_.size(); ++i) {
        sets_.write(i,
                    {gpu::whole_buffer(slots_[i].constants), gpu::whole_buffer(slots_[i].lights),
                     gpu::whole_buffer(slots_[i].grid), gpu::whole_buffer(exposure_),
                     image(targets.depth, gpu::kDepthRead), image(targets.surface, gpu::kSampled),
                     image(targets.more_surface, gpu::kSampled),
                     image(targets.radiance, gpu::kComputeWrite),
                     image(targets.veil_depth, gpu::kDepthRead), image(targets.veil, gpu::kSampled),
                     image(targets.fog, gpu::kComputeWrite)});
    }
}

void FrameData::write(const FrameInput& frame, const Shadows& shadows,
                      const scene::Bounds& contents, bool veiled) {
    const View& view = frame.view;
    const std::vector<scene::PosedLight>& lights = frame.pose.lights;
    const Slot& slot = slots_[frame.slot];
    for (size_t i = 0; i < lights.size(); ++i) {
        slot.lights.mapped<LightRecord>()[i] =
            light_record(lights[i], view.origin, shadows.shader_index(i));
    }
    grid_.build(view, lights);
    std::ranges::copy(grid_.bits, slot.grid.mapped<uint32_t>().data());

    FrameBlock block{.clip_from_origin = view.projection * view.view_from_origin,
                     .right = view.right,
                     .half_width = static_cast<float>(view.half_size.x),
                     .up = view.up,
                     .half_height = static_cast<float>(view.half_size.y),
                     .forward = view.forward,
                     .orthographic = view.parallel,
                     .grid_depth = static_cast<float>(grid_.depth),
                     .size = {view.extent.width, view.extent.height},
                     .depth_terms = depth_terms(view),
                     .light_count = static_cast<uint32_t>(lights.size()),
                     .mask_light = frame.settings.mask_light.value_or(UINT32_MAX),
                     .transparent = frame.settings.catcher.has_value(),
                     .catcher = frame.settings.catcher.value_or(scene::kNone),
                     .fog_min = contents.min - view.origin,
                     .fog_density = contents.empty() ? 0.0F : frame.settings.fog,
                     .fog_max = contents.max - view.origin,
                     .veiled = veiled,
                     .mask_blended = frame.settings.mask_blended,
                     .gain = static_cast<float>(std::exp2(view.exposure))};
    set_sun(block, lights);
    slot.constants.mapped<FrameBlock>()[0] = block;
}

}  // namespace gnomon::renderer
