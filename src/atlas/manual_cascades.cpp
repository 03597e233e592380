// A sun's maps as other systems fit them: a fixed number of square tiles of a fixed resolution.
#include "atlas/footprint.h"

namespace gnomon::detail {
namespace {

constexpr double kDefaultResolution = 2048.0;
// Short, since these fits' biases are shares of the depth range. See top_over.
constexpr double kManualReach = 16.0;

bool is_sliced(const FitOptions& fit) {
    return fit.kind == Fit::Slices || fit.kind == Fit::Spheres;
}

// The view depths that bound the cascades: one more than there are cascades.
std::array<double, kMaxManualCascades + 1> split_depths(const FitOptions& fit, const Eye& eye,
                                                        const Receivers& receivers) {
    const double near =
        fit.near_plane > 0.0F ? std::max<double>(eye.near, fit.near_plane) : eye.near;
    double far = std::min<double>(eye.far, fit.distance);
    if (!std::isfinite(far)) {
        far = round_up_log(receivers.likely_depth(eye), 1.0);
    }
    far = std::max(far, near + eye.pixel_at(near));
    std::array<double, kMaxManualCascades + 1> depths{eye.near};
    for (uint32_t i = 1; i <= fit.cascades; ++i) {
        const double t = static_cast<double>(i) / fit.cascades;
        const double even = near + (far - near) * t;
        const double logarithmic = near > 0.0 ? near * std::pow(far / near, t) : even;
        const bool given = i < fit.cascades && fit.splits[0] > 0.0F;
        depths[i] = given ? std::clamp<double>(fit.splits[i - 1], depths[i - 1], far)
                          : std::lerp(even, logarithmic, static_cast<double>(fit.split_weight));
    }
    return depths;
}

// Moves a region onto its own texel grid, growing it by a texel on each side to keep it covered.
Box snapped(const Box& region, uint32_t size) {
    const dvec2 texel = dvec2(region.size()) / (size - 2.0);
    const dvec2 low = floor(dvec2(region.min) / texel) * texel;
    return {{low, region.min.z}, {low + texel * static_cast<double>(size), region.max.z}};
}

Box slice_region(const Corners& corners, const FitOptions& fit, const dmat3& rotation) {
    Box region;
    dvec3 centre(0.0);
    for (const dvec3& corner : corners) {
        region.add(rotation * corner);
        centre += corner / 8.0;
    }
    if (fit.kind == Fit::Spheres) {
        double radius = 0.0;
        for (const dvec3& corner : corners) {
            radius = std::max(radius, distance(corner, centre));
        }
        // Rounded, or its last bits would change as the camera turns.
        region = Box{rotation * centre, rotation * centre}.grown(dvec3(round_up_log(radius, 64.0)));
    }
    return region.grown({0.0, 0.0, fit.depth_padding});
}

// Draws the near plane back to the casters, in steps, so that one that moves does not refit it.
Box reaching_casters(Box region, const dmat3& rotation, const FitContext& context) {
    const double top = top_over(region, rotation, kManualReach, context);
    if (top < region.min.z) {
        region.min.z = region.max.z - round_up_log(region.max.z - top, 4.0);
    }
    return region;
}

Box casters_region(const AtlasLight& light, const dmat3& rotation, const FitContext& context) {
    const auto rotated = [&](const Box& box) {
        return box.mapped(rotation, dvec3(0.0), dvec3(0.0));
    };
    const FitOptions& fit = light.options.fit;
    Box region;
    if (fit.bounds) {
        region = rotated(to_box(*fit.bounds));
    } else {
        for (const IndexedCaster& caster : context.casters.all()) {
            if ((caster.layers & light.options.layers) != 0) {
                region = region.joined(rotated(caster.box));
            }
        }
        region =
            region.empty() ? rotated(context.receivers.known) : region.grown(0.1 * region.size());
    }
    // Seen edge-on, a flat caster has no width.
    region = region.grown(dvec3(1e-9 * fit.far_plane + grain_at(region.centre())));
    const double eye = (rotation * to_vec(light.options.position)).z;
    region.min.z = eye + fit.near_plane;
    region.max.z = eye + fit.far_plane;
    return region;
}

Box following_region(const FitOptions& fit, const dvec3& camera, uint32_t size) {
    const double texel = 2.0 * fit.half_extent / size;
    const dvec3 centre = fit.snap ? round(camera / texel) * texel : camera;
    const double eye = centre.z - 0.5 * fit.far_plane;
    return {{dvec2(centre) - static_cast<double>(fit.half_extent), eye + fit.near_plane},
            {dvec2(centre) + static_cast<double>(fit.half_extent), eye + fit.far_plane}};
}

}  // namespace

void request_manual_cascades(AtlasLight& light, const FitContext& context) {
    const FitOptions& fit = light.options.fit;
    for (size_t camera = 0; camera < context.eyes.size(); ++camera) {
        if (fit.kind == Fit::Casters && camera > 0) {
            light.grids[camera].borrowed = 0;  // no camera has a part in this fit
            continue;
        }
        for (uint32_t i = 0; i < (is_sliced(fit) ? fit.cascades : 1); ++i) {
            request_tile(light.tiles[camera * kMaxManualCascades + i], light, kDefaultResolution);
        }
    }
}

void fit_manual_cascades(AtlasLight& light, const FitContext& context) {
    const FitOptions& fit = light.options.fit;
    const dmat3 rotation = look_along(light.direction, context.conventions);
    for (uint32_t index = 0; index < light.tiles.size(); ++index) {
        const Tile& tile = light.tiles[index];
        if (!tile.needed || tile.rect.width == 0) {
            continue;
        }
        const uint32_t size = tile.rect.width;
        const uint32_t cascade = index % kMaxManualCascades;
        const Eye& eye = context.eyes[index / kMaxManualCascades];
        const uint32_t place = index / kMaxManualCascades * kMaxCascades + cascade;
        View& view = light.views[place];
        Cascade& own = light.cascades[place];
        Box region;
        if (is_sliced(fit)) {
            const auto depths = split_depths(fit, eye, context.receivers);
            const auto band = [&](uint32_t i) { return fit.blend * (depths[i + 1] - depths[i]); };
            own.split = depths[cascade + 1];
            own.band = cascade + 1 < fit.cascades || fit.distance < eye.far ? band(cascade) : 0.0;
            const double from = depths[cascade] - (cascade > 0 ? band(cascade - 1) : 0.0);
            region = slice_region(eye.slice(from, own.split), fit, rotation);
            region =
                region.grown(dvec3(0.0, 0.0, eye.pixel_at(own.split)) + grain_at(eye.position));
            region = reaching_casters(fit.snap ? snapped(region, size) : region, rotation, context);
        } else if (fit.kind == Fit::Casters) {
            region = casters_region(light, rotation, context);
        } else {
            region = following_region(fit, rotation * eye.position, size);
        }
        view.needed = true;
        view.tile = index;
        view.cascade = cascade;
        view.rect = tile.rect;
        own.wanted = Projection::orthographic(rotation, region, uvec2(size));
    }
}

}  // namespace gnomon::detail
