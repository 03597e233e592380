// A sun's automatic cascades: one rectangle for each slice, packed into one tile for each camera.
//
// Texels lie on a grid fixed in the world, and their size comes from a ladder, so shadows do not
// crawl. A cascade stays where it is, and cached, for as long as it still covers its slice.
#include "core/skyline.h"
#include "core/slicing.h"

namespace gnomon::detail {
namespace {

constexpr int kRungs = 4;  // texel sizes for each doubling
// Texels across a pixel at the near end of a slice. More would cost time and show nothing.
constexpr double kMostTexelsPerPixel = 2.0;
// A cascade is this much wider than its slice, to ride out some camera motion.
constexpr double kSlack = 1.08;
constexpr double kPackingEfficiency = 0.75;
// Texels shrink again only when they can do so by this many rungs, since each change shows.
constexpr int kRungsWorthRegridding = 3;
constexpr double kGuardShare = 1.0 / 8.0;  // of the tile's side

double texel_size(int level) {
    return std::exp2(static_cast<double>(level) / kRungs);
}

int finest_level(const Eye& eye) {
    return static_cast<int>(
        std::lround(kRungs * std::log2(eye.pixel_at(1.0) / kMostTexelsPerPixel)));
}

// The texels that the slices would take at a level, guards aside.
double texels_at(const Slices& slices, int level) {
    double total = 0.0;
    for (const Slice& slice : slices.all()) {
        const dvec2 side =
            dvec2(slice.region.size()) * kSlack / texel_size(level + kRungs * slice.octave);
        total += slice.guard ? 0.0 : side.x * side.y;
    }
    return total;
}

class CascadeFit {
public:
    CascadeFit(Light& light, size_t camera, const FitContext& context)
        : eye_(context.eyes[camera]),
          rotation_(look_along(light.direction, context.conventions)),
          slices_(slice_view(eye_, light.options, rotation_, context.receivers)),
          tile_index_(static_cast<uint32_t>(camera) * kMaxManualCascades),
          tile_(light.tiles[tile_index_].rect),
          reach_(std::min(filter_reach(light.options.filter), tile_.width / 64.0)),
          top_(context.receivers.mapped(rotation_, dvec3(0.0), dvec3(0.0)).min.z),
          caps_matter_(context.casters.any_capped()),
          grid_(light.grids[camera]),
          views_(light.cascades(camera)) {}

    void run() {
        if (eye_.cut || (eye_.measured && !grid_.measured)) {
            grid_.level.reset();
        }
        grid_.measured = eye_.measured || (grid_.measured && !eye_.cut);
        if (!grid_.level || worth_refining(*grid_.level)) {
            repack(level_by_area(1.0));
        } else if (!reuse_places(*grid_.level)) {
            repack(*grid_.level);
        }
        describe_views();
    }

private:
    int level_by_area(double efficiency) const {
        const int finest = finest_level(eye_);
        const double excess =
            texels_at(slices_, finest) / (efficiency * static_cast<double>(area(tile_)));
        return finest +
               (excess > 1.0 ? static_cast<int>(std::ceil(0.5 * kRungs * std::log2(excess))) : 0);
    }

    bool worth_refining(int level) const {
        std::array<Rect, kMaxCascades> rects;
        const int finer = level - kRungsWorthRegridding;
        const bool too_fine = level + kRungsWorthRegridding <= finest_level(eye_);
        return too_fine || (level_by_area(kPackingEfficiency) <= finer && pack(finer, rects));
    }

    double texel_of(const Slice& slice, int level) const {
        const dvec3 size = slice.region.size();
        const double texel = texel_size(level + kRungs * slice.octave);
        return slice.guard
                   ? round_up_log(std::max(size.x, size.y) / (kGuardShare * tile_.width), 1.0)
                   : texel;
    }

    // What a cascade must cover: its slice, the filter's reach, and every caster towards the sun.
    Box needs(const Slice& slice, double texel) const {
        Box region = slice.region.grown(dvec3(reach_ * texel));
        region.min.z = std::min(top_, region.min.z);
        return region;
    }

    bool covers(const View& view, const Slice& slice, double texel) const {
        const Projection& held = view.wanted;
        return held.rotation == rotation_ && std::abs(held.scale.x * texel - 1.0) < 1e-6 &&
               held.region().contains(needs(slice, texel));
    }

    // Two more than it needs, since snapping to the grid may move it by one.
    dvec2 least_size(const Slice& slice, double texel) const {
        return dvec2(needs(slice, texel).size()) / texel + 2.0;
    }

    void aim(View& view, const Slice& slice, double texel) const {
        const uvec2 size(view.rect.width, view.rect.height);
        const Box needed = needs(slice, texel);
        const dvec2 low = (glm::round(dvec2(needed.centre()) / texel) - dvec2(size / 2U)) * texel;
        const double front = needed.min.z - 0.05 * needed.size().z;
        const double back = needed.max.z + 0.1 * max_component(slice.region.size());
        view.wanted = Projection::orthographic(
            rotation_, {{low, front}, {low + dvec2(size) * texel, back}}, size);
    }

    // Gives slice i view i, without moving any view in the atlas. Views that still cover a slice
    // are matched first, since they need no drawing.
    bool reuse_places(int level) {
        if (slices_.count > grid_.count) {
            return false;
        }
        std::array<bool, kMaxCascades> matched{};
        const auto match = [&](size_t i, const auto& suits) {
            for (size_t j = 0; j < grid_.count && !matched[i]; ++j) {
                const size_t candidate = (i + j) % grid_.count;
                if (!matched[candidate] && suits(views_[candidate])) {
                    std::swap(views_[i], views_[candidate]);
                    matched[i] = true;
                }
            }
            return matched[i];
        };
        for (size_t i = 0; i < slices_.count; ++i) {
            const Slice& slice = slices_.items[i];
            match(i, [&](const View& view) { return covers(view, slice, texel_of(slice, level)); });
        }
        for (size_t i = 0; i < slices_.count; ++i) {
            if (matched[i]) {
                continue;
            }
            const Slice& slice = slices_.items[i];
            const double texel = texel_of(slice, level);
            const dvec2 least = least_size(slice, texel);
            if (!match(i, [&](const View& view) {
                    return view.rect.width >= least.x && view.rect.height >= least.y;
                })) {
                return false;
            }
            aim(views_[i], slice, texel);
        }
        return true;
    }

    bool pack(int level, std::array<Rect, kMaxCascades>& rects) const {
        for (size_t i = 0; i < slices_.count; ++i) {
            const Slice& slice = slices_.items[i];
            const dvec2 size = least_size(slice, texel_of(slice, level)) * kSlack;
            // Multiples of four, for the reduced maps of ESM.
            const uvec2 rounded(glm::ceil(glm::min(size, 2.0 * tile_.width) / 4.0) * 4.0);
            rects[i] = {0, 0, rounded.x, rounded.y};
        }
        return pack_skyline(rects, slices_.count, tile_.width);
    }

    void repack(int level) {
        std::array<Rect, kMaxCascades> rects;
        level = std::max(level, level_by_area(1.0));
        // Coarse enough texels make each rectangle 8x8 at most. In the smallest tiles even those
        // may not fit, and the farthest slices go.
        for (int tries = 1; !pack(level, rects); ++tries) {
            if (tries > 16 * kRungs) {
                --slices_.count;
            } else {
                ++level;
            }
        }
        grid_.level = level;
        grid_.count = static_cast<uint32_t>(slices_.count);
        for (size_t i = 0; i < views_.size(); ++i) {
            views_[i].drawn = false;
            if (i < slices_.count) {
                views_[i].rect = placed(rects[i], tile_);
                aim(views_[i], slices_.items[i], texel_of(slices_.items[i], level));
            }
        }
    }

    void describe_views() {
        uint32_t cascade = 0;
        for (size_t i = 0; i < slices_.count; ++i) {
            const Slice& slice = slices_.items[i];
            View& view = views_[i];
            view.needed = true;
            view.tile = tile_index_;
            view.split = slice.split;
            view.band = slice.band;
            view.soft_reach = slice.penumbra * view.wanted.scale.x;
            view.outdated = view.outdated || (caps_matter_ && view.cascade != cascade);
            view.cascade = cascade;
            cascade += slice.guard ? 0 : 1;
        }
    }

    const Eye& eye_;
    dmat3 rotation_;
    Slices slices_;
    uint32_t tile_index_;
    Rect tile_;
    double reach_;  // texels
    double top_;    // the scene's nearest point to the sun
    bool caps_matter_;
    CascadeGrid& grid_;
    std::span<View> views_;
};

}  // namespace

void request_cascades(Light& light, const FitContext& context) {
    const dmat3 rotation = look_along(light.direction, context.conventions);
    for (size_t camera = 0; camera < context.eyes.size(); ++camera) {
        const Eye& eye = context.eyes[camera];
        const Slices slices = slice_view(eye, light.options, rotation, context.receivers);
        if (slices.count > 0) {
            // Room to spare costs no drawing, so the request leans large.
            const double ideal =
                1.5 * std::sqrt(texels_at(slices, finest_level(eye)) / kPackingEfficiency);
            request_tile(light.tiles[camera * kMaxManualCascades], light, ideal);
        }
    }
}

void fit_cascades(Light& light, const FitContext& context) {
    for (size_t camera = 0; camera < context.eyes.size(); ++camera) {
        const Tile& tile = light.tiles[camera * kMaxManualCascades];
        if (tile.needed && tile.rect.width != 0) {
            CascadeFit(light, camera, context).run();
        }
    }
}

}  // namespace gnomon::detail
