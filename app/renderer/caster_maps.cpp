#include "renderer/caster_maps.h"

#include <glm/gtc/color_space.hpp>

namespace gnomon::renderer {
namespace {

glm::vec4 texel_at(const scene::Image& image, const glm::vec2& uv) {
    const glm::ivec2 texel(uv * glm::vec2(image.width, image.height));
    const uint8_t* rgba = &image.rgba[4 * (static_cast<size_t>(texel.y) * image.width + texel.x)];
    return glm::vec4(rgba[0], rgba[1], rgba[2], rgba[3]) / 255.0F;
}

uint8_t mean_red(const scene::Image& image) {
    uint64_t sum = 0;
    for (size_t i = 0; i < image.rgba.size(); i += 4) sum += image.rgba[i];
    return static_cast<uint8_t>(sum / (image.rgba.size() / 4));
}

}  // namespace

scene::Texture caster_texture(const scene::Material& material) {
    const bool glass = material.transmission > 0.0F;
    if (!glass && material.alpha_mode == scene::AlphaMode::Opaque) return {};
    return glass && material.base_color_map.image == scene::kNone ? material.transmission_map
                                                                  : material.base_color_map;
}

scene::Image tint_map(const scene::Scene& scene, const scene::Material& material) {
    const scene::Image white{1, 1, {255, 255, 255, 255}};
    const auto image_of = [&](const scene::Texture& texture) -> const scene::Image& {
        return texture.image == scene::kNone ? white : scene.images[texture.image];
    };
    const scene::Texture lie = caster_texture(material);
    const scene::Texture& own = material.transmission_map;
    const scene::Image mean{1, 1, {mean_red(image_of(own)), 0, 0, 0}};
    const scene::Image& color = image_of(material.base_color_map);
    const scene::Image& transmission =
        own.uv_set == lie.uv_set && own.transform == lie.transform ? image_of(own) : mean;

    scene::Image map{std::max(color.width, transmission.width),
                     std::max(color.height, transmission.height)};
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; ++x) {
            const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / glm::vec2(map.width, map.height);
            const float passed = texel_at(transmission, uv).r;
            glm::vec4 texel = texel_at(color, uv);
            if (passed < 1.0F) {
                texel = glm::convertLinearToSRGB(glm::convertSRGBToLinear(texel) *
                                                 glm::vec4(glm::vec3(passed), 1.0F));
            }
            const glm::u8vec4 bytes(texel * 255.0F + 0.5F);
            map.rgba.insert(map.rgba.end(), {bytes.r, bytes.g, bytes.b, bytes.a});
        }
    }
    return map;
}

}  // namespace gnomon::renderer
