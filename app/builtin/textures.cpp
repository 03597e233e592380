#include "builtin/textures.h"

#include <algorithm>
#include <array>

#include "builtin/random.h"

namespace gnomon::builtin {
namespace {

int cut_out_material(Builder& builder, const glm::vec3& color, const scene::Texture& map) {
    return builder.material({.base_color = {color, 1.0F},
                             .metallic = 0.0F,
                             .roughness = 0.65F,
                             .base_color_map = map,
                             .alpha_mode = scene::AlphaMode::Mask,
                             .double_sided = true});
}

// Courses of flagstones that tile the unit square.
class Flags {
public:
    Flags() {
        Random random(11);
        for (double& value : values_) value = random.between(-1.0, 1.0);
    }

    double height(const glm::dvec2& uv) const {
        return 0.0016 * face(uv) + 0.0012 * noise(uv, 16) + 0.0004 * noise(uv, kPeriod);
    }

    glm::dvec3 color(const glm::dvec2& uv) const {
        const glm::ivec2 flag(glm::floor(grid(uv)));
        const glm::ivec2 cell{flag.x % kAcross, flag.y};
        const glm::dvec3 stone = glm::dvec3(0.76, 0.70, 0.61) + 0.045 * value(cell) +
                                 glm::dvec3(0.015, 0.0, -0.015) * value(cell + 9) +
                                 0.025 * noise(uv, 8) + 0.015 * noise(uv, kPeriod);
        return glm::mix(glm::dvec3(0.5, 0.45, 0.38), stone, face(uv));
    }

private:
    static constexpr int kAcross = 4;
    static constexpr int kCourses = 6;
    static constexpr int kPeriod = 64;

    static glm::dvec2 grid(const glm::dvec2& uv) {
        const glm::dvec2 scaled = glm::fract(uv) * glm::dvec2(kAcross, kCourses);
        return {scaled.x + 0.5 * std::floor(scaled.y), scaled.y};
    }

    // 0 in a joint, rising over the worn edge to 1.
    static double face(const glm::dvec2& uv) {
        const glm::dvec2 to_edge =
            (0.5 - glm::abs(glm::fract(grid(uv)) - 0.5)) / glm::dvec2(kAcross, kCourses);
        return glm::smoothstep(0.0005, 0.005, std::min(to_edge.x, to_edge.y));
    }

    double value(const glm::ivec2& cell) const { return values_[cell.y * kPeriod + cell.x]; }

    double noise(const glm::dvec2& uv, int cells) const {
        const glm::dvec2 position = glm::fract(uv) * static_cast<double>(cells);
        const glm::dvec2 share = glm::smoothstep(0.0, 1.0, glm::fract(position));
        const auto corner = [&](int x, int y) {
            return value((glm::ivec2(position) + glm::ivec2(x, y)) % cells);
        };
        return glm::mix(glm::mix(corner(0, 0), corner(1, 0), share.x),
                        glm::mix(corner(0, 1), corner(1, 1), share.x), share.y);
    }

    std::array<double, size_t{kPeriod} * kPeriod> values_{};
};

// Positive inside a pointed leaf whose stalk is at zero; roughly the distance to its edge.
double inside_leaf(const glm::dvec2& point, const glm::dvec2& direction) {
    constexpr double kLength = 0.36;
    const double along = glm::dot(point, direction) / kLength;
    const double across = std::abs(point.x * direction.y - point.y * direction.x);
    return 0.26 * along * (1.0 - along) - across;
}

glm::dvec4 sprig_texel(const glm::dvec2& uv) {
    const glm::dvec2 point{std::abs(uv.x - 0.5), 1.0 - uv.y};
    double inside = std::min(0.008 - point.x, 0.65 - point.y);
    inside = std::max(inside, inside_leaf(point - glm::dvec2(0.0, 0.62), {0.0, 1.0}));
    for (int pair = 0; pair < 3; ++pair) {
        const double angle = 1.25 - 0.17 * pair;
        inside = std::max(inside, inside_leaf(point - glm::dvec2(0.0, 0.12 + 0.21 * pair),
                                              {std::sin(angle), std::cos(angle)}));
    }
    const double shade = 0.8 + 0.2 * point.y - 1.2 * std::max(inside, 0.0);
    return {shade, shade, shade, 0.5 + 60.0 * inside};
}

}  // namespace

scene::Texture paint(Builder& builder, int size, float repeats,
                     const std::function<glm::dvec4(glm::dvec2)>& texel) {
    scene::Image image{.width = size, .height = size};
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            const glm::dvec4 value = texel((glm::dvec2(x, y) + 0.5) / static_cast<double>(size));
            const glm::u8vec4 bytes(glm::clamp(value, 0.0, 1.0) * 255.0 + 0.5);
            image.rgba.insert(image.rgba.end(), {bytes.r, bytes.g, bytes.b, bytes.a});
        }
    }
    return {.image = builder.image(std::move(image)), .transform = glm::mat3x2(repeats)};
}

int chequer_material(Builder& builder, float repeats) {
    const scene::Texture map = paint(builder, 256, repeats, [](const glm::dvec2& uv) {
        return glm::dvec4(glm::dvec3((uv.x < 0.5) == (uv.y < 0.5) ? 0.85 : 0.6), 1.0);
    });
    return builder.material({.metallic = 0.0F, .roughness = 0.6F, .base_color_map = map});
}

int paving_material(Builder& builder, float repeats) {
    constexpr int kSize = 512;
    const Flags flags;
    const auto color = [&](const glm::dvec2& uv) { return glm::dvec4(flags.color(uv), 1.0); };
    const auto normal = [&](const glm::dvec2& uv) {
        const auto slope = [&](const glm::dvec2& step) {
            return (flags.height(uv + step) - flags.height(uv - step)) * kSize;
        };
        // A normal map's green points up the image, against v.
        const glm::dvec3 tilted{-slope({0.5 / kSize, 0.0}), slope({0.0, 0.5 / kSize}), 1.0};
        return glm::dvec4(0.5 + 0.5 * glm::normalize(tilted), 1.0);
    };
    return builder.material({.metallic = 0.0F,
                             .roughness = 0.8F,
                             .base_color_map = paint(builder, kSize, repeats, color),
                             .normal_map = paint(builder, kSize, repeats, normal)});
}

int leaf_material(Builder& builder, const glm::vec3& color) {
    scene::Texture map = paint(builder, 128, 1.0F, sprig_texel);
    map.wrap_u = map.wrap_v = scene::Wrap::Clamp;
    return cut_out_material(builder, color, map);
}

int lattice_material(Builder& builder, const glm::vec3& color, float repeats) {
    const auto texel = [](const glm::dvec2& uv) {
        const double from_lath = std::abs(std::abs(uv.x - 0.5) - std::abs(uv.y - 0.5));
        return glm::dvec4(1.0, 1.0, 1.0, 0.5 + 16.0 * (0.15 - from_lath));
    };
    return cut_out_material(builder, color, paint(builder, 64, repeats, texel));
}

}  // namespace gnomon::builtin
