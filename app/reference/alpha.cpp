#include "reference/alpha.h"

#include <algorithm>
#include <cmath>

namespace gnomon::reference {
namespace {

// `texel` is a whole number of any size.
int wrap_texel(double texel, int size, scene::Wrap wrap) {
    if (!std::isfinite(texel)) return 0;
    if (wrap == scene::Wrap::Clamp) return static_cast<int>(std::clamp(texel, 0.0, size - 1.0));
    const int period = wrap == scene::Wrap::Mirror ? 2 * size : size;
    const int index = (static_cast<int>(std::fmod(texel, period)) + period) % period;
    return index < size ? index : period - 1 - index;
}

double sample_alpha(const scene::Image& image, const scene::Texture& texture, const glm::vec2& uv) {
    const auto alpha = [&](double x, double y) {
        const size_t column = wrap_texel(x, image.width, texture.wrap_u);
        const size_t row = wrap_texel(y, image.height, texture.wrap_v);
        return image.rgba[(row * image.width + column) * 4 + 3] / 255.0;
    };
    const glm::dvec2 position =
        glm::dvec2(texture.transform * glm::vec3(uv, 1.0F)) * glm::dvec2(image.width, image.height);
    if (texture.nearest) return alpha(std::floor(position.x), std::floor(position.y));

    const glm::dvec2 low = glm::floor(position - 0.5);
    const glm::dvec2 share = position - 0.5 - low;
    const auto along_row = [&](double y) {
        return std::lerp(alpha(low.x, y), alpha(low.x + 1.0, y), share.x);
    };
    return std::lerp(along_row(low.y), along_row(low.y + 1.0), share.y);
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
