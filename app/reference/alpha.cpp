#include "reference/alpha.h"

#include <algorithm>
#include <cmath>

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

double sample_alpha(const scene::Image& image, const scene::Texture& texture, const glm::vec2& uv) {
    const auto wrapped = [&](const glm::dvec2& texel) {
        return glm::ivec2(wrap_texel(texel.x, image.width, texture.wrap_u),
                          wrap_texel(texel.y, image.height, texture.wrap_v));
    };
    const auto alpha = [&](size_t x, size_t y) -> double {
        return image.rgba[(y * image.width + x) * 4 + 3];
    };
    const glm::dvec2 position =
        glm::dvec2(texture.transform * glm::vec3(uv, 1.0F)) * glm::dvec2(image.width, image.height);
    const glm::dvec2 corner = glm::floor(texture.nearest ? position : position - 0.5);
    const glm::ivec2 low = wrapped(corner);
    if (texture.nearest) return alpha(low.x, low.y) / 255.0;

    const glm::ivec2 high = wrapped(corner + 1.0);
    const glm::dvec2 share = position - 0.5 - corner;
    // Unlike glm::mix, this is exact between equal texels, which matters at a cut-off of 1.
    const auto blend = [](double a, double b, double t) { return a + (b - a) * t; };
    const auto along_row = [&](int y) { return blend(alpha(low.x, y), alpha(high.x, y), share.x); };
    return blend(along_row(low.y), along_row(high.y), share.y) / 255.0;
}

}  // namespace

bool is_cut_out(const scene::Scene& scene, const scene::Primitive& primitive, uint32_t triangle,
                const glm::vec2& weights) {
    const scene::Material& material = scene.materials[primitive.material];
    if (material.alpha_mode != scene::AlphaMode::Mask) return false;

    const uint32_t* corners = &primitive.indices[size_t{triangle} * 3];
    double alpha = material.base_color.a;
    if (!primitive.colors.empty()) alpha *= interpolate(primitive.colors, corners, weights).a;
    if (const scene::Texture& map = material.base_color_map; map.image != scene::kNone) {
        const auto& uvs = primitive.uvs[map.uv_set];
        const glm::vec2 uv = uvs.empty() ? glm::vec2(0.0F) : interpolate(uvs, corners, weights);
        alpha *= sample_alpha(scene.images[map.image], map, uv);
    }
    return alpha < material.alpha_cutoff;
}

}  // namespace gnomon::reference
