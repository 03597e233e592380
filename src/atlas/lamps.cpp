// Spot and point lights. A narrow spot has one view. A wide one, like a point, has the faces of a
// cube that is aligned with the world, so turning it redraws nothing.
#include "atlas/fitting.h"
#include "world/validate.h"

namespace gnomon::detail {
namespace {

// Past this, one map spends most of its texels on the rim.
constexpr double kWidestSingleView = 110.0 * kPi / 180.0;
constexpr double kNarrowestView = 1e-4;
constexpr double kTexelsPerPixel = 2.0;
// A soft light's views are wider, so that a penumbra need not cross faces. In tangents, a penumbra
// is at most the light's radius over the blocker's distance.
constexpr double kMostSoftMargin = 0.4;
constexpr double kNearestBlocker = 1.0 / 30.0;  // of the light's locale
// A locale is so many times the way to the nearest camera, or that camera's own near distance.
constexpr double kLocaleOverCamera = 3.0;
constexpr double kLocaleOverNearPlane = 200.0;

// Follows `wanted` in steps, and down only reluctantly, since each step redraws.
void follow_scale(double& scale, double wanted) {
    if (wanted > scale || wanted < 0.25 * scale) {
        scale = round_up_log(wanted, 2.0);
    }
}

// How large a lamp's surroundings are to those who look at it. Its near plane follows this, so that
// nothing far away can push the plane past a shade or a cage.
double locale_of(const dvec3& lamp, std::span<const Eye> eyes) {
    double locale = kInfinity;
    for (const Eye& eye : eyes) {
        locale = std::min(locale, eye.pixel_per_depth == 0.0
                                      ? eye.pixel_at_zero * eye.diagonal_pixels
                                      : std::max(kLocaleOverCamera * distance(eye.position, lamp),
                                                 kLocaleOverNearPlane * eye.near));
    }
    return locale;
}

// In the order that the shaders expect: +X, -X, +Y, -Y, +Z, -Z.
dvec3 view_axis(const AtlasLight& light, size_t view) {
    if (light.shape == Shape::Frustum) {
        return light.direction;
    }
    dvec3 axis(0.0);
    axis[static_cast<int>(view / 2)] = view % 2 == 0 ? 1.0 : -1.0;
    return axis;
}

// Of the part that receivers use, without margins.
double tan_half_angle(const AtlasLight& light) {
    const LightOptions& options = light.options;
    const double angle =
        options.fit.field_of_view > 0.0F ? options.fit.field_of_view : options.cone_angle;
    return light.shape == Shape::Cube ? 1.0 : std::tan(0.5 * std::max(angle, kNarrowestView));
}

bool cone_meets_face(const AtlasLight& light, size_t face) {
    if (light.options.type == LightType::Point || light.shape == Shape::Frustum) {
        return true;
    }
    const int axis = static_cast<int>(face / 2);
    const double along = dot(view_axis(light, face), light.direction);
    const double across = std::max(std::abs(light.direction[(axis + 1) % 3]),
                                   std::abs(light.direction[(axis + 2) % 3]));
    // The sine of the angle by which the cone's axis lies outside the face's nearest side.
    return (across - along) * std::sqrt(0.5) < std::sin(0.5 * light.options.cone_angle) - 1e-6;
}

// The pyramid that one view lights.
struct Beam {
    dvec3 apex;
    dvec3 axis;
    double tangent;
    double length;  // from the apex
    double depth;   // along the axis, to where the scene ends
    bool square;    // aligned with the world; otherwise a cone

    bool reaches_above(const dvec4& plane) const {
        const dvec3 normal(plane);
        const double along = dot(normal, axis);
        const double across =
            square ? std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z) - std::abs(along)
                   : std::sqrt(2.0 * std::max(1.0 - along * along, 0.0));
        const double rise = std::clamp((along + tangent * across) * depth, 0.0, length);
        return dot(normal, apex) + plane.w + rise >= 0.0;
    }

    bool seen_by(const Eye& eye) const {
        return std::all_of(eye.planes.begin(), eye.planes.end(),
                           [&](const dvec4& plane) { return reaches_above(plane); });
    }

    // How many pixels wide the beam looks where it looks widest. Where its receivers are is not
    // known, so a few places along it stand in for them.
    double pixels_across(const Eye& eye) const {
        // A wide beam is dim and sparse by its end; a pencil is aimed at what it finds there.
        const double farthest = std::max(0.6, 1.0 - tangent) * length;
        const double nearest = std::clamp(dot(eye.position - apex, axis), 0.0, farthest);
        double widest = 0.0;
        for (const double along : {0.2 * length, 0.6 * length, nearest}) {
            const double t = std::min(along, depth);
            const double radius = t * tangent;
            const double away = std::max(
                {distance(eye.position, apex + axis * t), radius, eye.visible_near, eye.near});
            widest = std::max(widest, 2.0 * radius / eye.pixel_at(away));
        }
        return widest;
    }
};

// Shrinks the faces that point away from what the camera looks at until the light is within its
// allowance of texels.
void limit_texels(AtlasLight& light, const FitContext& context) {
    const Eye& eye = context.eyes[0];
    const dvec3 position = to_vec(light.options.position);
    while (true) {
        uint64_t total = 0;
        for (const Tile& tile : light.tiles) {
            const uint64_t size = tile.needed ? context.atlas.natural_size(tile) : 0;
            total += size * size;
        }
        if (total <= uint64_t{kMaxAutomaticSize} * kMaxAutomaticSize) {
            return;
        }
        const double depth = eye.measured ? eye.visible_far : light.extent;
        const dvec3 towards = eye.position + eye.forward * (0.7 * depth) - position;
        const auto claim = [&](const Tile& tile) {
            const uint32_t size = tile.needed ? context.atlas.natural_size(tile) : 0;
            const double facing =
                dot(view_axis(light, static_cast<size_t>(&tile - light.tiles.data())), towards);
            return std::pair{size,
                             -facing - (tile.rect.width == size ? 0.3 * length(towards) : 0.0)};
        };
        Tile& victim =
            *std::max_element(light.tiles.begin(), light.tiles.end(),
                              [&](const Tile& a, const Tile& b) { return claim(a) < claim(b); });
        victim.max_size = context.atlas.natural_size(victim) / 2;
    }
}

}  // namespace

Projection lamp_projection(const AtlasLight& light, size_t view, const Conventions& conventions) {
    const uint32_t size = light.views[view].rect.width;
    const LightOptions& options = light.options;
    const bool manual = options.fit.kind == Fit::Frustum;
    double tangent = tan_half_angle(light);
    const double penumbra = std::min(kMostSoftMargin * std::min(tangent, 1.0),
                                     sphere_radius(options) / (kNearestBlocker * light.locale));
    if (!manual || light.shape == Shape::Cube) {
        const double filter = std::min(filter_reach(options.filter) / size, 0.125);
        tangent = std::max(tangent + penumbra, tangent / (1.0 - 2.0 * filter));
    } else {
        tangent += penumbra;
    }
    // Reversed float depth is as precise with any near plane, so it can all but touch the light.
    // A depth range of -1 to 1 spoils that.
    const bool exact = conventions.depth_range == DepthRange::ZeroToOne;
    const double near =
        manual ? options.fit.near_plane : light.locale * (exact ? 0x1p-20 : 0x1p-11);
    // ESM spreads its precision over a finite range.
    const double end = options.filter.kind == Filter::Esm
                           ? std::min<double>(light.extent, options.range)
                           : kInfinity;
    Projection projection = Projection::frustum(
        to_vec(options.position), look_along(view_axis(light, view), conventions), tangent, near,
        manual ? options.fit.far_plane : end, size);
    projection.range = options.range;
    return projection;
}

Shape lamp_shape(const LightOptions& options) {
    const bool single =
        options.type == LightType::Spot &&
        (options.cone_angle <= kWidestSingleView || options.fit.field_of_view > 0.0F);
    return single ? Shape::Frustum : Shape::Cube;
}

void request_lamp(AtlasLight& light, const FitContext& context) {
    const LightOptions& options = light.options;
    const dvec3 position = to_vec(options.position);
    const Box& scene = context.receivers.known;
    // Texels are sized for where receivers are likely, but a face is kept if any could be seen.
    double likely = scene.farthest_from(position);
    for (const Eye& eye : context.eyes) {
        likely = std::max(likely, context.receivers.open ? distance(eye.position, position) : 0.0);
    }
    const double length = std::min<double>(options.range, likely);
    const double reach = std::min(context.receivers.reach_of(options), kLargest);
    follow_scale(light.extent, length);
    follow_scale(light.locale, std::min(length, locale_of(position, context.eyes)));

    const double tangent = tan_half_angle(light);
    std::array<double, 6> pixels{};
    for (size_t view = 0; view < light.views.size(); ++view) {
        const dvec3 axis = view_axis(light, view);
        const double depth = std::min(
            length, dot(scene.centre() - position, axis) + 0.5 * dot(scene.size(), abs(axis)));
        if (depth < 0.0 || !cone_meets_face(light, view)) {
            continue;
        }
        const bool square = light.shape == Shape::Cube;
        const bool open = context.receivers.open;
        const Beam beam{position, axis, tangent, length, open ? length : depth, square};
        const Beam whole{position, axis, tangent, reach, open ? reach : depth, square};
        for (const Eye& eye : context.eyes) {
            if (whole.seen_by(eye)) {
                pixels[view] = std::max({pixels[view], beam.pixels_across(eye), 1.0});
            }
        }
    }
    const double widest =
        std::min<double>(*std::max_element(pixels.begin(), pixels.end()), kMaxAutomaticSize);
    light.importance = static_cast<float>(widest * widest) * options.priority;
    for (size_t view = 0; view < light.views.size(); ++view) {
        if (pixels[view] > 0.0) {
            request_tile(light.tiles[view], light, kTexelsPerPixel * pixels[view]);
        }
    }
    if (options.resolution == 0 && light.shape == Shape::Cube) {
        limit_texels(light, context);
    }
}

void fit_lamp(AtlasLight& light, const FitContext& context) {
    const dvec2 scales(light.extent, light.locale);
    for (uint32_t index = 0; index < light.views.size(); ++index) {
        const Tile& tile = light.tiles[index];
        View& view = light.views[index];
        view.needed = tile.needed && tile.rect.width != 0;
        if (!view.needed) {
            continue;
        }
        view.tile = index;
        view.rect = tile.rect;
        // Any change of the light's options or tile marks its views, so only scales need a look.
        if (std::exchange(view.scales, scales) != scales && view.drawn && !view.outdated) {
            view.outdated = lamp_projection(light, index, context.conventions) != view.held;
        }
    }
}

}  // namespace gnomon::detail
