#include "builtin/stained_glass.h"

#include <array>

#include "builtin/textures.h"

namespace gnomon::builtin {
namespace {

// In sRGB.
constexpr glm::dvec3 kRuby{1.0, 0.2, 0.22};
constexpr glm::dvec3 kAmber{1.0, 0.74, 0.22};
constexpr glm::dvec3 kEmerald{0.3, 0.9, 0.55};
constexpr glm::dvec3 kSapphire{0.25, 0.52, 1.0};
constexpr glm::dvec3 kViolet{0.78, 0.38, 1.0};
constexpr glm::dvec3 kStraw{1.0, 0.95, 0.78};
constexpr std::array kJewels{kRuby, kSapphire, kAmber, kViolet, kEmerald};

// A piece of glass, and how far a point of it is from the lead, in half widths of the pane.
struct Piece {
    glm::dvec3 color;
    double margin;
};

double from_whole(double value) {
    return std::abs(value - std::round(value));
}

// Round `point`'s zero: a boss, then a ring of petals out to `radius`.
Piece flower(const glm::dvec2& point, double radius, int petals,
             const std::array<glm::dvec3, 3>& colors) {
    const double r = glm::length(point);
    const double turns = std::atan2(point.x, point.y) / kTau * petals;
    const double boss = 0.26 * radius;
    if (r < boss) return {colors[0], boss - r};
    const double aside = from_whole(turns + 0.5) * kTau * r / petals;  // from the petals' parting
    const double tip = radius * (0.7 + 0.3 * std::sqrt(std::abs(std::cos(kPi * turns))));
    if (r > tip) return {colors[0], std::min(r - tip, radius - r)};
    return {colors[std::lround(turns) % 2 == 0 ? 1 : 2], std::min({r - boss, tip - r, aside})};
}

int glass_material(Builder& builder, const std::function<Piece(glm::dvec2)>& piece_at,
                   double lead) {
    const scene::Texture map = paint(builder, 512, 1.0F, [&](glm::dvec2 uv) {
        const Piece piece = piece_at(uv);
        return glm::dvec4(piece.color * glm::smoothstep(0.6 * lead, 1.4 * lead, piece.margin), 1.0);
    });
    // The glow stands for the sunlight that old glass scatters.
    return builder.material({.metallic = 0.0F,
                             .roughness = 0.3F,
                             .emissive = glm::vec3(1.3F),
                             .base_color_map = map,
                             .emissive_map = map,
                             .double_sided = true,
                             .transmission = 1.0F});
}

}  // namespace

int lancet_material(Builder& builder, double aspect, int turn) {
    const auto piece_at = [=](glm::dvec2 uv) -> Piece {
        constexpr double kBorder = 0.84;
        constexpr double kMedallion = 0.76;
        constexpr double kPitch = 1.8;
        const glm::dvec2 point{2.0 * uv.x - 1.0, 2.0 * aspect * (1.0 - uv.y)};
        const int row = static_cast<int>(point.y / kPitch);
        const auto jewel = [&](int step) { return kJewels[(turn + row + step) % kJewels.size()]; };
        const double inside = kBorder - std::abs(point.x);
        if (inside < 0.0) return {kAmber, std::min(-inside, 0.45 * from_whole(point.y / 0.45))};
        const glm::dvec2 local{point.x, point.y - (row + 0.5) * kPitch};
        const double outside = glm::length(local) - kMedallion;
        if (outside < 0.0)
            return flower(local, kMedallion, 8,
                          {kStraw, jewel(0), glm::mix(jewel(0), kStraw, 0.25)});
        const glm::dvec2 trellis = glm::dvec2(point.x + point.y, point.x - point.y) / 0.45;
        const double bar = 0.32 * std::min(from_whole(trellis.x), from_whole(trellis.y));
        return {kJewels[(turn + 1) % kJewels.size()], std::min({inside, outside, bar})};
    };
    return glass_material(builder, piece_at, 0.02);
}

int rose_material(Builder& builder) {
    const auto piece_at = [](glm::dvec2 uv) -> Piece {
        constexpr double kHeart = 0.28;
        constexpr double kPetals = 0.72;
        constexpr double kRoundel = 0.135;
        const glm::dvec2 point = 2.0 * uv - 1.0;
        const double r = glm::length(point);
        if (r < kHeart) return flower(point, kHeart, 6, {kStraw, kAmber, kAmber});
        if (r < kPetals) return flower(point, kPetals, 12, {kAmber, kRuby, kViolet});
        const double angle = std::round(std::atan2(point.x, point.y) / kTau * 12.0) * kTau / 12.0;
        const glm::dvec2 local = point - 0.86 * glm::dvec2(std::sin(angle), std::cos(angle));
        const double outside = glm::length(local) - kRoundel;
        if (outside < 0.0) return flower(local, kRoundel, 4, {kRuby, kStraw, kStraw});
        return {kSapphire, std::min(outside, r - kPetals)};
    };
    return glass_material(builder, piece_at, 0.007);
}

}  // namespace gnomon::builtin
