// A sun's automatic cascades: one rectangle for each slice, packed into one tile for each camera.
//
// Texels lie on a grid fixed in the world, and their size comes from a ladder, so shadows do not
// crawl. A cascade stays where it is, and cached, for as long as it still covers its slice.
#include "atlas/skyline.h"
#include "atlas/texel_ladder.h"

namespace gnomon::detail {
namespace {

// Texels shrink again only when they can do so by this many rungs, since each change shows.
constexpr int kRungsWorthRegridding = 3;
constexpr double kGuardShare = 1.0 / 8.0;  // of the tile's side

// So few that they always pack, once their texels are coarse enough.
uint32_t most_slices(const Rect& tile) {
    return std::min(tile.width / 8 + 1, kMaxCascades);
}

class CascadeFit {
public:
    CascadeFit(AtlasLight& light, uint32_t camera, const SunScene& scene, const FitContext& context)
        : audience_(audience_of(light, camera, context.eyes)),
          finest_(finest_level(context.eyes[camera])),
          scene_(scene),
          tile_index_(camera * kMaxManualCascades),
          tile_(light.tiles[tile_index_].rect),
          slices_(slice_view(audience_, scene, most_slices(tile_))),
          reach_(std::min(filter_reach(light.options.filter), tile_.width / 64.0)),
          caps_matter_(context.any_capped),
          grid_(light.grids[camera]),
          views_(std::span(light.views).subspan(camera * kMaxCascades, kMaxCascades)),
          cascades_(std::span(light.cascades).subspan(camera * kMaxCascades, kMaxCascades)) {}

    void run() {
        bool cut = false;
        bool measured = true;
        for (const Eye* eye : audience_.all()) {
            cut = cut || eye->cut;
            measured = measured && eye->measured;
        }
        if (cut || (measured && !grid_.measured)) {
            grid_.level.reset();
        }
        grid_.measured = measured || (grid_.measured && !cut);
        if (!grid_.level || worth_refining(*grid_.level)) {
            repack(level_by_area(slices_, 1.0));
        } else if (!reuse_places(*grid_.level)) {
            repack(*grid_.level);
        }
        describe_views();
    }

private:
    int level_by_area(const Slices& slices, double efficiency) const {
        const double excess =
            texels_at(slices, finest_) / (efficiency * static_cast<double>(area(tile_)));
        return finest_ +
               (excess > 1.0 ? static_cast<int>(std::ceil(0.5 * kRungs * std::log2(excess))) : 0);
    }

    // What cropping to the footprint saves swings widely as the camera moves. Counting on it here
    // would have texels shrink and grow by turns.
    bool worth_refining(int level) const {
        const int finer = level - kRungsWorthRegridding;
        const auto would_fit = [&](const Slices& slices) {
            std::array<Rect, kMaxCascades> rects;
            return level_by_area(slices, kPackingEfficiency) <= finer && pack(slices, finer, rects);
        };
        SunScene uncropped = scene_;
        uncropped.footprint = {};
        const bool too_fine = level + kRungsWorthRegridding <= finest_;
        return too_fine || (would_fit(slices_) &&
                            would_fit(slice_view(audience_, uncropped, most_slices(tile_))));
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
        region.min.z = std::min(slice.top, region.min.z);
        return region;
    }

    bool covers(size_t view, const Slice& slice, double texel) const {
        const Projection& held = cascades_[view].wanted;
        return held.rotation == scene_.rotation && std::abs(held.scale.x * texel - 1.0) < 1e-6 &&
               held.region().contains(needs(slice, texel));
    }

    // Two more than it needs, since snapping to the grid may move it by one.
    dvec2 least_size(const Slice& slice, double texel) const {
        return dvec2(needs(slice, texel).size()) / texel + 2.0;
    }

    void aim(size_t view, const Slice& slice, double texel) const {
        const uvec2 size(views_[view].rect.width, views_[view].rect.height);
        const Box needed = needs(slice, texel);
        const dvec2 low = (round(dvec2(needed.centre()) / texel) - dvec2(size / 2U)) * texel;
        const double front = needed.min.z - 0.05 * needed.size().z;
        const double back = needed.max.z + 0.1 * max_component(slice.region.size());
        cascades_[view].wanted = Projection::orthographic(
            scene_.rotation, {{low, front}, {low + dvec2(size) * texel, back}}, size);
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
                if (!matched[candidate] && suits(candidate)) {
                    std::swap(views_[i], views_[candidate]);
                    std::swap(cascades_[i], cascades_[candidate]);
                    matched[i] = true;
                }
            }
            return matched[i];
        };
        for (size_t i = 0; i < slices_.count; ++i) {
            const Slice& slice = slices_.items[i];
            match(i, [&](size_t view) { return covers(view, slice, texel_of(slice, level)); });
        }
        for (size_t i = 0; i < slices_.count; ++i) {
            if (matched[i]) {
                continue;
            }
            const Slice& slice = slices_.items[i];
            const double texel = texel_of(slice, level);
            const dvec2 least = least_size(slice, texel);
            if (!match(i, [&](size_t view) {
                    return views_[view].rect.width >= least.x &&
                           views_[view].rect.height >= least.y;
                })) {
                return false;
            }
            aim(i, slice, texel);
        }
        return true;
    }

    bool pack(const Slices& slices, int level, std::array<Rect, kMaxCascades>& rects) const {
        for (size_t i = 0; i < slices.count; ++i) {
            const Slice& slice = slices.items[i];
            const dvec2 size = least_size(slice, texel_of(slice, level)) * kSlack;
            // Multiples of four, for the reduced maps of ESM.
            const uvec2 rounded(ceil(min(size, 2.0 * tile_.width) / 4.0) * 4.0);
            rects[i] = {0, 0, rounded.x, rounded.y};
        }
        return pack_skyline(rects, slices.count, tile_.width);
    }

    void repack(int level) {
        std::array<Rect, kMaxCascades> rects;
        level = std::max(level, level_by_area(slices_, 1.0));
        while (!pack(slices_, level, rects)) {
            ++level;
        }
        grid_.level = level;
        grid_.count = static_cast<uint32_t>(slices_.count);
        for (size_t i = 0; i < views_.size(); ++i) {
            views_[i].drawn = false;
            if (i < slices_.count) {
                views_[i].rect = placed(rects[i], tile_);
                aim(i, slices_.items[i], texel_of(slices_.items[i], level));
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
            cascades_[i].split = slice.split;
            cascades_[i].band = slice.band;
            view.outdated = view.outdated || (caps_matter_ && view.cascade != cascade);
            view.cascade = cascade;
            cascade += slice.guard ? 0 : 1;
        }
    }

    Audience audience_;
    int finest_;
    const SunScene& scene_;
    uint32_t tile_index_;
    Rect tile_;
    Slices slices_;
    double reach_;  // texels
    bool caps_matter_;
    CascadeGrid& grid_;
    std::span<View> views_;
    std::span<Cascade> cascades_;
};

}  // namespace

void fit_cascades(AtlasLight& light, const FitContext& context) {
    const SunScene scene(light, context);
    for (uint32_t camera = 0; camera < context.eyes.size(); ++camera) {
        const Tile& tile = light.tiles[camera * kMaxManualCascades];
        if (tile.needed && tile.rect.width != 0) {
            CascadeFit(light, camera, scene, context).run();
        }
    }
}

}  // namespace gnomon::detail
