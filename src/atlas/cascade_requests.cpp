// Which cameras share a sun's automatic cascades, and how large a tile each set asks for.
#include <utility>

#include "atlas/texel_ladder.h"

namespace gnomon::detail {
namespace {

// A camera borrows another's cascades if they grow by at most this share of what its own would
// take.
constexpr double kCostToShare = 0.5;
constexpr double kCostToKeepSharing = 0.75;

// What one tile is asked to hold, at the finest level.
struct Demand {
    double texels = 0.0;
    double longest_side = 0.0;
};

Demand demand_of(const Audience& audience, const SunScene& scene) {
    const Slices slices = slice_view(audience, scene);
    const int level = finest_level(*audience.eyes[0]);
    Demand demand{texels_at(slices, level)};
    for (const Slice& slice : slices.all()) {
        const dvec2 sides = sides_at(slice, level);
        demand.longest_side = std::max({demand.longest_side, sides.x, sides.y, 1.0});
    }
    return demand;
}

// Whether the two need texels of about one size at each view depth, and face about the same way.
bool look_alike(const Eye& a, const Eye& b) {
    return (a.pixel_per_depth == 0.0) == (b.pixel_per_depth == 0.0) &&
           std::abs(std::log2(a.pixel_at(1.0) / b.pixel_at(1.0))) < 1.0 / kRungs &&
           dot(a.forward, b.forward) > 0.85;
}

}  // namespace

void request_cascades(AtlasLight& light, const FitContext& context) {
    const SunScene scene(light, context);
    std::array<Demand, kMaxCameras> demands;
    for (uint32_t camera = 0; camera < context.eyes.size(); ++camera) {
        const Eye& eye = context.eyes[camera];
        std::optional<uint32_t>& borrowed = light.grids[camera].borrowed;
        const std::optional<uint32_t> before = std::exchange(borrowed, std::nullopt);
        demands[camera] = demand_of({{&eye}, 1}, scene);
        for (uint32_t lender = 0; lender < camera && !borrowed; ++lender) {
            if (demands[lender].texels == 0.0 || !look_alike(context.eyes[lender], eye)) {
                continue;
            }
            Audience audience = audience_of(light, lender, context.eyes.first(camera));
            audience.add(eye);
            const Demand together = demand_of(audience, scene);
            const double allowed = before == lender ? kCostToKeepSharing : kCostToShare;
            if (together.texels <= demands[lender].texels + allowed * demands[camera].texels) {
                borrowed = lender;
                demands[lender] = together;
                demands[camera] = {};
            }
        }
    }
    for (size_t camera = 0; camera < context.eyes.size(); ++camera) {
        if (const Demand& demand = demands[camera]; demand.longest_side > 0.0) {
            // Room to spare costs no drawing, so the request leans large.
            const double side =
                std::max(std::sqrt(demand.texels / kPackingEfficiency), demand.longest_side);
            Tile& tile = light.tiles[camera * kMaxManualCascades];
            request_tile(tile, light, 1.5 * side);
            tile.subdivided = true;
        }
    }
}

}  // namespace gnomon::detail
