#include "atlas/slicing.h"

#include "atlas/footprint.h"
#include "atlas/texel_ladder.h"

namespace gnomon::detail {
namespace {

constexpr int kMaxOctaves = 16;
// With more than that, so many next to the near plane share a slice, and then the farthest pair up.
constexpr int kSharedOctaves = 4;
// A view's depth is then rounded by under a tenth of a texel, even on OpenGL. See top_over.
constexpr double kFreeReach = 128.0;
constexpr int kGuards = 2;
constexpr double kBlend = 0.1;  // of the view depth
// The next three are shares of the picture's diagonal, so they suit any lens.
constexpr double kMaxBand = 0.25;
constexpr double kDepthAllowance = 0.04;  // around the visible depths
constexpr double kMaxPenumbra = 0.1;

dvec2 hull(const dvec2& a, const dvec2& b) {
    return {std::min(a.x, b.x), std::max(a.y, b.y)};
}

class Slicer {
public:
    Slicer(const Audience& audience, const SunScene& scene, uint32_t most)
        : audience_(audience),
          eye_(*audience.eyes[0]),
          scene_(scene),
          // Grown by a hair, so that rounding cannot lose a box that is flat or a point.
          receivers_(scene.shaded.grown(
              dvec3(1e-7 * scene.context.receivers.known.farthest_from(eye_.position)))),
          most_seen_(static_cast<int>(most) - kGuards) {}

    Slices run() {
        dvec2 span(kInfinity, -kInfinity);
        dvec2 likely = span;
        dvec2 seen = span;
        for (const Eye* eye : audience_.all()) {
            // Far from the origin, rounding can put a depth before the near plane.
            dvec2 own = max(eye->depth_span(receivers_), eye->near);
            own.y = std::min<double>(own.y, scene_.sun.fit.distance);
            if (own.x <= own.y) {
                span = hull(span, own);
                likely = hull(likely, likely_within(*eye, own));
                seen = hull(seen, seen_within(*eye, own));
            }
        }
        if (span.x > span.y) {
            return slices_;
        }
        if (span.x < seen.x) {
            add(span.x, {.split = seen.x, .guard = true});
        }
        const double end = add_octaves(seen, std::max(seen.y, likely.y));
        if (end < span.y) {
            add(end, {.split = span.y, .guard = true});
        }
        thin_hidden_slices();
        if (slices_.count > 0) {
            Slice& last = slices_.items[slices_.count - 1];
            last.split = scene_.sun.fit.distance;
            last.band = std::isfinite(last.split) ? band_at(last.split) : 0.0;
        }
        return slices_;
    }

private:
    double diagonal_at(double depth) const { return eye_.pixel_at(depth) * eye_.diagonal_pixels; }
    double band_at(double depth) const {
        return std::min(kBlend * depth, kMaxBand * diagonal_at(depth));
    }

    dvec2 seen_within(const Eye& eye, const dvec2& span) const {
        const dvec2 seen(eye.visible_near - kDepthAllowance * diagonal_at(eye.visible_near),
                         eye.visible_far + kDepthAllowance * diagonal_at(eye.visible_far));
        const dvec2 both(std::max(seen.x, span.x), std::min(seen.y, span.y));
        return eye.measured && both.x < both.y ? both : likely_within(eye, span);
    }

    dvec2 likely_within(const Eye& eye, const dvec2& span) const {
        const Receivers& receivers = scene_.context.receivers;
        const double likely = receivers.likely_depth(eye);
        return receivers.open && span.x < likely ? dvec2(span.x, std::min(span.y, likely)) : span;
    }

    // Returns the depth that the slices reach. Whatever hides the distance may slide away at any
    // moment, so past what was seen they go on to `end`.
    double add_octaves(const dvec2& seen, double end) {
        if (eye_.pixel_per_depth == 0.0) {
            add_parts(seen.x, {.split = seen.y}, most_seen_);
            return seen.y;
        }
        const int most = std::min(kMaxOctaves, most_seen_);
        const int last = std::ilogb(seen.y);
        const int shared = std::min(last + 1 - most, std::ilogb(eye_.near) + kSharedOctaves);
        const int first = std::max({std::ilogb(seen.x), shared, last + 1 - 2 * most});
        const int count = std::min(last + 1 - first, most);
        const int first_pair = last + 1 - 2 * (last + 1 - first - count);
        const int unseen = std::min(std::ilogb(end) - last, most - count);
        const int most_parts = (most_seen_ - unseen) / count;
        double from = seen.x;
        double reached = from;
        for (int octave = first; octave <= last + unseen; ++octave) {
            octave += octave >= first_pair && octave <= last ? 1 : 0;
            const bool hidden = octave > last;
            const bool final = octave == last + unseen;
            reached = std::min(std::ldexp(2.0, octave), end);
            const double band = final ? 0.0 : band_at(reached);
            add_parts(from, {.split = reached, .band = band, .octave = octave, .hidden = hidden},
                      hidden ? 1 : most_parts);
            from = std::max(seen.x, reached - band);
        }
        return reached;
    }

    // Unless there are texels to spare, what is hidden takes a quarter of its share.
    void thin_hidden_slices() {
        const Rect atlas = scene_.context.atlas.rect();
        const double side =
            std::bit_floor(std::min({atlas.width, atlas.height, kMaxAutomaticSize}));
        if (texels_at(slices_, finest_level(eye_)) > 0.5 * side * side) {
            for (Slice& slice : slices_.items) {
                slice.octave += slice.hidden ? 1 : 0;
            }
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
        const double pixel = eye_.pixel_at(slice.split) + grain_at(eye_.position);
        for (const Eye* eye : audience_.all()) {
            slice.region = slice.region.joined(
                eye->visible_part(receivers_, from - pixel, slice.split + pixel, scene_.rotation));
        }
        if (slice.region.empty()) {
            return;
        }
        slice.top = top_over(slice.region, scene_.rotation, kFreeReach, scene_.context);
        const double widest =
            std::tan(0.5 * scene_.sun.angular_diameter) * (slice.region.max.z - slice.top);
        if (widest > 0.0) {
            const double depth = slice.guard ? slice.split : std::ldexp(2.0, slice.octave);
            slice.penumbra = std::min(round_up_log(widest, 1.0), kMaxPenumbra * diagonal_at(depth));
        }
        const double margin = slice.penumbra + pixel;
        if (!scene_.footprint.empty()) {
            const Box shadowed = scene_.footprint.grown({margin, margin, kInfinity});
            if (!slice.region.overlaps(shadowed)) {
                return;
            }
            slice.region = slice.region.within(shadowed);
        }
        slice.region = slice.region.grown({margin, margin, pixel});
        slices_.items[slices_.count++] = slice;
    }

    const Audience& audience_;
    const Eye& eye_;  // the first, whose lens stands for all
    const SunScene& scene_;
    Box receivers_;
    int most_seen_;  // slices that are not guards
    Slices slices_;
};

}  // namespace

Audience audience_of(const AtlasLight& light, uint32_t camera, std::span<const Eye> eyes) {
    Audience audience;
    for (uint32_t i = camera; i < eyes.size(); ++i) {
        if (i == camera || light.grids[i].borrowed == camera) {
            audience.add(eyes[i]);
        }
    }
    return audience;
}

SunScene::SunScene(const AtlasLight& light, const FitContext& fit_context)
    : sun(light.options),
      rotation(look_along(light.direction, fit_context.conventions)),
      context(fit_context),
      shaded(context.receivers.under_sun(light.direction, context.eyes)),
      footprint(shadow_footprint(light.direction, rotation, context)) {}

Slices slice_view(const Audience& audience, const SunScene& scene, uint32_t most) {
    return Slicer(audience, scene, most).run();
}

}  // namespace gnomon::detail
