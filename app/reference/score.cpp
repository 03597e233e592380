#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "reference/pixels.h"
#include "reference/reference.h"

namespace gnomon::reference {
namespace {

enum class Verdict { Right, FalseDark, FalseLit };

bool is_lit(float visibility) {
    return visibility >= 0.5F;
}

Verdict verdict(float truth, uint8_t mask) {
    if (is_lit(truth) == is_lit(mask / 255.0F)) return Verdict::Right;
    return is_lit(truth) ? Verdict::FalseDark : Verdict::FalseLit;
}

std::optional<double> ratio_of(double ours, double baseline) {
    return baseline > 0.0 ? std::optional(ours / baseline) : std::nullopt;
}

Pixels common_pixels(const Truth& truth, std::span<const uint8_t> mask) {
    const Pixels pixels{truth.width, truth.height};
    if (mask.size() != pixels.count()) {
        throw std::runtime_error("the mask has " + std::to_string(mask.size()) +
                                 " pixels but the truth has " + std::to_string(pixels.count()));
    }
    return pixels;
}

glm::u8vec3 difference_color(const Truth& truth, size_t i, uint8_t mask) {
    if (!truth.judged[i]) return glm::u8vec3(128);
    const Verdict result = verdict(truth.visibility[i], mask);
    if (result == Verdict::FalseDark) return {255, 0, 0};
    if (result == Verdict::FalseLit) return {0, 64, 255};
    return glm::u8vec3(std::lround(255.0F * truth.visibility[i]));
}

}  // namespace

Score score(const Truth& truth, std::span<const uint8_t> mask) {
    const Pixels pixels = common_pixels(truth, mask);
    Score sum;
    for (int y = 0; y < pixels.height; ++y) {
        for (int x = 0; x < pixels.width; ++x) {
            const size_t i = pixels.index(x, y);
            if (!truth.judged[i]) continue;
            const float visibility = truth.visibility[i];
            ++sum.judged;
            sum.mae += std::abs(mask[i] / 255.0 - visibility);
            sum.hard_mae += std::abs(truth.centre[i] - visibility);
            if (!is_lit(visibility)) ++sum.shadowed;

            const Verdict result = verdict(visibility, mask[i]);
            if (result == Verdict::Right) continue;
            ++(result == Verdict::FalseDark ? sum.false_dark : sum.false_lit);
            const auto alike = [&](size_t n) {
                return is_lit(truth.visibility[n]) == is_lit(visibility);
            };
            if (pixels.all_around(x, y, alike)) ++sum.wrong_interior;
        }
    }
    for (double* figure : {&sum.false_dark, &sum.false_lit, &sum.wrong_interior, &sum.mae,
                           &sum.hard_mae, &sum.shadowed}) {
        *figure = 100.0 * *figure / std::max(sum.judged, 1);
    }
    sum.wrong = sum.false_dark + sum.false_lit;
    return sum;
}

std::optional<double> Score::error_ratio() const {
    return ratio_of(mae, hard_mae);
}

void Flicker::add(const Truth& shares, std::span<const uint8_t> mask) {
    const Pixels pixels = common_pixels(shares, mask);
    for (size_t i = 0; i < std::min(pixels.count(), last_mask_.size()); ++i) {
        if (!shares.judged[i] || !last_.judged[i]) continue;
        const double true_change = shares.visibility[i] - last_.visibility[i];
        mask_change_ += std::abs((mask[i] - last_mask_[i]) / 255.0 - true_change);
        ray_change_ += std::abs(shares.centre[i] - last_.centre[i] - true_change);
    }
    last_ = shares;
    last_mask_.assign(mask.begin(), mask.end());
}

std::optional<double> Flicker::ratio() const {
    return ratio_of(mask_change_, ray_change_);
}

scene::Image difference(const Truth& truth, std::span<const uint8_t> mask) {
    const Pixels pixels = common_pixels(truth, mask);
    scene::Image image{.width = pixels.width, .height = pixels.height};
    image.rgba.reserve(4 * pixels.count());
    for (size_t i = 0; i < pixels.count(); ++i) {
        const glm::u8vec3 color = difference_color(truth, i, mask[i]);
        image.rgba.insert(image.rgba.end(), {color.r, color.g, color.b, 255});
    }
    return image;
}

void add_errors(const Truth& truth, std::span<const uint8_t> mask, scene::Image& difference) {
    const Pixels pixels = common_pixels(truth, mask);
    for (size_t i = 0; i < pixels.count(); ++i) {
        const Verdict result = verdict(truth.visibility[i], mask[i]);
        if (!truth.judged[i] || result == Verdict::Right) continue;
        const glm::u8vec3 color =
            result == Verdict::FalseDark ? glm::u8vec3(255, 160, 0) : glm::u8vec3(0, 220, 220);
        for (int channel = 0; channel < 3; ++channel)
            difference.rgba.at(4 * i + channel) = color[channel];
    }
}

}  // namespace gnomon::reference
