#include "reference/material.h"

#include <algorithm>
#include <cmath>

#include <glm/gtc/color_space.hpp>

namespace gnomon::reference {
namespace {

// `texel` is a whole number of any size.
int wrap_texel(double texel, int size, scene::Wrap wrap) {
    if (texel >= 0.0 && texel < size) return static_cast<int>(texel);
    if (!std::isfinite(texel)) return 0;
    if (wrap == scene::Wrap::Clamp) return static_cast<int>(std::clamp(texel, 0.0, size - 1.0));
    const int period = wrap == scene::Wrap::Mirror ? 2 * size : size;
    const int index = (static_cast<int>(std::fmod(texel, period)) + period) % period;
    return index < size ? index : period - 1 - index;
}

// The texture's top level there. `decode` turns a texel's four bytes into what is filtered.
template <typename Decode>
auto sample_map(const scene::Scene& scene, const scene::Texture& texture, const SurfacePoint& point,
                const Decode& decode) {
    const scene::Image& image = scene.images[texture.image];
    const auto wrapped = [&](const glm::dvec2& texel) {
        return glm::ivec2(wrap_texel(texel.x, image.width, texture.wrap_u),
                          wrap_texel(texel.y, image.height, texture.wrap_v));
    };
    const auto at = [&](size_t x, size_t y) {
        return decode(&image.rgba[(y * image.width + x) * 4]);
    };
    const auto& uvs = point.primitive.uvs[texture.uv_set];
    const glm::vec2 uv = uvs.empty() ? glm::vec2(0.0F) : point.interpolate(uvs);
    const glm::dvec2 position =
        glm::dvec2(texture.transform * glm::vec3(uv, 1.0F)) * glm::dvec2(image.width, image.height);
    const glm::dvec2 corner = glm::floor(texture.nearest ? position : position - 0.5);
    const glm::ivec2 low = wrapped(corner);
    if (texture.nearest) return at(low.x, low.y);

    const glm::ivec2 high = wrapped(corner + 1.0);
    const glm::dvec2 share = position - 0.5 - corner;
    // Unlike glm::mix, this is exact between equal texels, which matters at a cut-off of 1.
    const auto blend = [](const auto& a, const auto& b, double t) { return a + (b - a) * t; };
    const auto along_row = [&](int y) { return blend(at(low.x, y), at(high.x, y), share.x); };
    return blend(along_row(low.y), along_row(high.y), share.y);
}

// One linear channel of a texture; 1 where the material has none.
double sample_channel(const scene::Scene& scene, const scene::Texture& texture,
                      const SurfacePoint& point, int channel) {
    if (texture.image == scene::kNone) return 1.0;
    return sample_map(scene, texture, point,
                      [=](const uint8_t* texel) -> double { return texel[channel]; }) /
           255.0;
}

glm::dvec3 base_color(const scene::Scene& scene, const SurfacePoint& point) {
    const scene::Material& material = scene.materials[point.primitive.material];
    glm::dvec3 color(material.base_color);
    const auto& colors = point.primitive.colors;
    if (!colors.empty()) color *= glm::dvec3(point.interpolate(colors));
    if (material.base_color_map.image == scene::kNone) return color;
    return color * sample_map(scene, material.base_color_map, point, [](const uint8_t* texel) {
               return glm::convertSRGBToLinear(glm::dvec3(texel[0], texel[1], texel[2]) / 255.0);
           });
}

}  // namespace

double presence(const scene::Scene& scene, const SurfacePoint& point) {
    const scene::Material& material = scene.materials[point.primitive.material];
    if (material.alpha_mode == scene::AlphaMode::Opaque) return 1.0;

    double alpha = material.base_color.a;
    if (!point.primitive.colors.empty()) alpha *= point.interpolate(point.primitive.colors).a;
    alpha *= sample_channel(scene, material.base_color_map, point, 3);
    if (material.alpha_mode == scene::AlphaMode::Blend) return std::clamp(alpha, 0.0, 1.0);
    return alpha < material.alpha_cutoff ? 0.0 : 1.0;
}

glm::dvec3 transmittance(const scene::Scene& scene, const SurfacePoint& point) {
    const scene::Material& material = scene.materials[point.primitive.material];
    const double alpha = presence(scene, point);
    if (material.transmission <= 0.0F) return glm::dvec3(1.0 - alpha);
    const double transmission =
        material.transmission * sample_channel(scene, material.transmission_map, point, 0);
    return (1.0 - alpha) + alpha * transmission * base_color(scene, point);
}

}  // namespace gnomon::reference
