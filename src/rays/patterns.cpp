#include "rays/patterns.h"

namespace gnomon::detail::rays {
namespace {

using Pattern = std::array<vec2, GNOMON_SAMPLES>;

constexpr uint32_t kStrata = GNOMON_SAMPLES / 4;

// Vogel's spiral, which has no rows for an edge to cross all at once.
Pattern disc_samples() {
    Pattern samples;
    for (uint32_t i = 0; i < GNOMON_SAMPLES; ++i) {
        const double angle = i * kPi * (3.0 - std::sqrt(5.0));
        samples[i] =
            dvec2(std::cos(angle), std::sin(angle)) * std::sqrt((i + 0.5) / GNOMON_SAMPLES);
    }
    return samples;
}

// No two share a row or a column, so a long thin light has every sample along its length.
Pattern square_samples() {
    Pattern samples;
    for (uint32_t i = 0; i < GNOMON_SAMPLES; ++i) {
        samples[i] = (dvec2(i, i * 49 % GNOMON_SAMPLES) + 0.5) * (2.0 / GNOMON_SAMPLES) - 1.0;
    }
    return samples;
}

// Halves the samples along their longer side, again and again, so that each four are neighbours.
void gather_strata(std::span<vec2> samples) {
    vec2 low(1.0F);
    vec2 high(-1.0F);
    for (const vec2& sample : samples) {
        low = min(low, sample);
        high = max(high, sample);
    }
    const int axis = high.x - low.x > high.y - low.y ? 0 : 1;
    std::sort(samples.begin(), samples.end(),
              [axis](const vec2& a, const vec2& b) { return a[axis] < b[axis]; });
    if (samples.size() > 2) {
        gather_strata(samples.first(samples.size() / 2));
        gather_strata(samples.last(samples.size() / 2));
    }
}

// The same bit of the four words is one stratum, so any one word covers the whole light.
Pattern by_word(Pattern samples) {
    gather_strata(samples);
    Pattern sorted;
    for (uint32_t i = 0; i < GNOMON_SAMPLES; ++i) {
        const uint32_t stratum = i / 4;
        sorted[(i + stratum + stratum / 4) % 4 * kStrata + stratum] = samples[i];
    }
    return sorted;
}

// A half-plane is dot(n, sample) + offset > 0, where |n.x| + |n.y| = 1. Its angle's index counts
// n.x from -1 to 1, first with n.y positive and then negative.
void append_table(const Pattern& samples, List<Row>& rows) {
    constexpr uint32_t kHalf = GNOMON_TABLE_SIDE / 2;
    for (uint32_t angle = 0; angle < GNOMON_TABLE_SIDE; ++angle) {
        const auto normal = [&](uint32_t end) {
            const float x = static_cast<float>(angle % kHalf + end) * 2.0F / kHalf - 1.0F;
            return vec2(x, (1.0F - std::abs(x)) * (angle < kHalf ? 1.0F : -1.0F));
        };
        std::array<std::array<uint32_t, 4>, GNOMON_TABLE_SIDE> entering{};
        for (uint32_t i = 0; i < GNOMON_SAMPLES; ++i) {
            const float most = std::max(dot(normal(0), samples[i]), dot(normal(1), samples[i]));
            const auto offset = static_cast<uint32_t>(std::max((0.9999F - most) * kHalf, 0.0F));
            entering[offset][i / kStrata] |= 1U << i % kStrata;
        }
        Row inside;
        for (const std::array<uint32_t, 4>& bits : entering) {
            inside = {inside.x | bits[0], inside.y | bits[1], inside.z | bits[2],
                      inside.w | bits[3]};
            rows.push_back(inside);
        }
    }
}

}  // namespace

void append_patterns(List<Row>& rows) {
    for (const Pattern& samples : {by_word(disc_samples()), by_word(square_samples())}) {
        append_table(samples, rows);
        for (uint32_t i = 0; i < GNOMON_SAMPLES; i += 2) {
            rows.push_back(row_of({samples[i], samples[i + 1].x}, samples[i + 1].y));
        }
    }
}

}  // namespace gnomon::detail::rays
