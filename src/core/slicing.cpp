#include "core/slicing.h"

namespace gnomon::detail {
namespace {

constexpr int kMaxOctaves = 16;  // anything nearer shares the first
constexpr int kGuards = 2;
constexpr double kBlend = 0.1;  // of the view depth
// The next three are shares of the picture's diagonal, so they suit any lens.
constexpr double kMaxBand = 0.25;
constexpr double kDepthAllowance = 0.04;  // around the visible depths
constexpr double kMaxPenumbra = 0.1;

class Slicer {
public:
    Slicer(const Eye& eye, const LightOptions& sun, const dmat3& rotation, const Box& receivers)
        : eye_(eye), sun_(sun), rotation_(rotation), receivers_(receivers) {}

    Slices run() {
        dvec2 span = eye_.depth_span(receivers_);
        span.y = std::min<double>(span.y, sun_.fit.distance);
        if (span.x > span.y) {
            return slices_;
        }
        const dvec2 seen = seen_within(span);
        if (span.x < seen.x) {
            add(span.x, {.split = seen.x, .guard = true});
        }
        add_octaves(seen);
        if (seen.y < span.y) {
            add(seen.y, {.split = span.y, .guard = true});
        }
        if (slices_.count > 0) {
            Slice& last = slices_.items[slices_.count - 1];
            last.split = sun_.fit.distance;
            last.band = std::isfinite(last.split) ? band_at(last.split) : 0.0;
        }
        return slices_;
    }

private:
    double diagonal_at(double depth) const { return eye_.pixel_at(depth) * eye_.diagonal_pixels; }
    double band_at(double depth) const {
        return std::min(kBlend * depth, kMaxBand * diagonal_at(depth));
    }

    dvec2 seen_within(const dvec2& span) const {
        const dvec2 seen(eye_.visible_near - kDepthAllowance * diagonal_at(eye_.visible_near),
                         eye_.visible_far + kDepthAllowance * diagonal_at(eye_.visible_far));
        const dvec2 both(std::max(seen.x, span.x), std::min(seen.y, span.y));
        return eye_.measured && both.x < both.y ? both : span;
    }

    void add_octaves(const dvec2& seen) {
        if (eye_.pixel_per_depth == 0.0) {
            add_parts(seen.x, {.split = seen.y}, kMaxCascades - kGuards);
            return;
        }
        const int last = std::ilogb(seen.y);
        const int first = std::max(std::ilogb(seen.x), last + 1 - kMaxOctaves);
        const int most_parts = (static_cast<int>(kMaxCascades) - kGuards) / (last + 1 - first);
        double from = seen.x;
        for (int octave = first; octave <= last; ++octave) {
            const double split = octave == last ? seen.y : std::ldexp(2.0, octave);
            const double band = octave == last ? 0.0 : band_at(split);
            add_parts(from, {.split = split, .band = band, .octave = octave}, most_parts);
            from = std::max(seen.x, split - band);
        }
    }

    // Through a long lens a slice is a needle, whose bounding rectangle is mostly empty. Its parts
    // share one texel grid, so they meet without a seam.
    void add_parts(double from, const Slice& whole, int most_parts) {
        const double length = whole.split - from;
        const double slenderness = length / diagonal_at(whole.split);
        const auto parts =
            static_cast<int>(std::clamp<double>(std::ceil(slenderness), 1.0, most_parts));
        for (int part = 0; part < parts; ++part) {
            Slice slice = whole;
            if (part + 1 < parts) {
                slice.split = from + length * (part + 1) / parts;
                slice.band = 0.0;
            }
            add(from + length * part / parts, slice);
        }
    }

    void add(double from, Slice slice) {
        // A hair of overlap, for the rounding of the shaders' view depth.
        const double pixel = eye_.pixel_at(slice.split);
        slice.region = eye_.visible_part(receivers_, from - pixel, slice.split + pixel, rotation_);
        if (slice.region.empty()) {
            return;
        }
        const double top = receivers_.mapped(rotation_, dvec3(0.0), dvec3(0.0)).min.z;
        const double widest = std::tan(0.5 * sun_.angular_diameter) * (slice.region.max.z - top);
        if (widest > 0.0) {
            const double depth = slice.guard ? slice.split : std::ldexp(2.0, slice.octave);
            slice.penumbra = std::min(round_up_log(widest, 1.0), kMaxPenumbra * diagonal_at(depth));
        }
        slice.region = slice.region.grown({slice.penumbra + pixel, slice.penumbra + pixel, pixel});
        slices_.items[slices_.count++] = slice;
    }

    const Eye& eye_;
    const LightOptions& sun_;
    const dmat3& rotation_;
    const Box& receivers_;
    Slices slices_;
};

}  // namespace

Slices slice_view(const Eye& eye, const LightOptions& sun, const dmat3& rotation,
                  const Box& receivers) {
    return Slicer(eye, sun, rotation, receivers).run();
}

}  // namespace gnomon::detail
