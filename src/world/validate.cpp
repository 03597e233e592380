#include "world/validate.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/hints.h"
#include "world/reach.h"

namespace gnomon::detail {
namespace {

// NaN fails every comparison, so it fails this too.
bool within(double value, double low, double high) {
    return value >= low && value <= high;
}

bool is_length(double value) {
    return within(value, 0.0, kLargest);
}

bool is_sane(std::span<const double> values) {
    return std::all_of(values.begin(), values.end(),
                       [](double v) { return within(v, -kLargest, kLargest); });
}

// One sum clears nearly every matrix, and thousands may come in a frame.
GNOMON_FLATTEN bool is_sane(const Matrix& matrix) {
    const dmat4 m = to_mat(matrix);
    const double sum = dot(abs(m[0]) + abs(m[1]) + abs(m[2]) + abs(m[3]), dvec4(1.0));
    return sum <= kLargest || is_sane(std::span<const double>(matrix));
}

bool is_sane(const Bounds& b) {
    return is_sane(b.min) && is_sane(b.max) && b.min[0] <= b.max[0] && b.min[1] <= b.max[1] &&
           b.min[2] <= b.max[2];
}

bool is_affine(const Matrix& m) {
    return std::abs(m[3]) + std::abs(m[7]) + std::abs(m[11]) + std::abs(m[15] - 1.0) < 1e-5;
}

template <class Enum>
bool up_to(Enum value, Enum last) {
    return value <= last;
}

Status validate_source(const LightOptions& light) {
    const bool sun = light.type == LightType::Sun;
    return require({
        {up_to(light.type, LightType::Point) && up_to(light.update, Update::EveryFrame) &&
             up_to(light.cull, Cull::Front) && up_to(light.method, Method::Rays) &&
             up_to(light.shape, LightShape::Tube),
         "a light's type, update, cull, method or shape is not one of its enum's values"},
        {is_sane(light.position), "a light's position must be finite and within 1e15"},
        {is_sane(light.direction) &&
             (light.type == LightType::Point || light.direction != Vector{}),
         "a light's direction must be finite and not zero"},
        {light.range > 0.0F, "a light's range must be above 0; use kUnlimited for none"},
        {!sun || light.range == kUnlimited,
         "a sun has no range; to end its shadows, set fit.distance"},
        {within(light.cone_angle, 0.0, 3.1416),
         "cone_angle is the full angle in radians, from 0 to pi"},
        {within(light.angular_diameter, 0.0, 0.5),
         "angular_diameter must be from 0 to 0.5 radians (28 degrees)"},
        {sun || light.angular_diameter == 0.0F,
         "angular_diameter is for suns; give a spot or point a radius"},
        {is_length(light.radius), "a light's radius must be finite and not negative"},
        {!sun || light.radius == 0.0F,
         "radius is for spots and points; give a sun an angular_diameter"},
        {within(light.priority, 0.0, 1.0), "a light's priority must be from 0 to 1"},
    });
}

Status validate_shape(const LightOptions& light) {
    if (light.shape == LightShape::Sphere) {
        return require({{light.width == 0.0F && light.height == 0.0F && !light.two_sided,
                         "width, height and two_sided need a shape that is not the sphere"}});
    }
    const bool flat = light.shape != LightShape::Tube;
    const auto unit = [](const Vector& v) { return unit_or_zero(to_vec(v)); };
    return require({
        {light.type != LightType::Sun,
         "shapes are for spots and points; give a sun an angular_diameter"},
        {light.radius == 0.0F, "a light with a shape has a width and a height, and no radius"},
        {is_length(light.width) && is_length(light.height) && light.width > 0.0F &&
             light.height > 0.0F,
         "a shape's width and height must be finite and above 0"},
        {is_sane(light.width_axis) && light.width_axis != Vector{},
         "a shape's width_axis must be finite and not zero"},
        {!flat || length(cross(unit(light.direction), unit(light.width_axis))) > 1e-4,
         "a rectangle or disc needs a direction to face, and a width_axis across it"},
        {flat || !light.two_sided, "two_sided is for rectangles and discs"},
    });
}

Status validate_filter(const LightOptions& light, const PlannerOptions& planner) {
    const FilterOptions& filter = light.filter;
    const SquareOptions& square = filter.square;
    const PcssOptions& pcss = filter.pcss;
    const EsmOptions& esm = filter.esm;
    const bool sized = is_soft(light);
    const bool known = up_to(filter.kind, Filter::Esm) && up_to(square.taps, SquareTaps::Tent) &&
                       up_to(pcss.pattern, SamplePattern::Grid) &&
                       up_to(pcss.rotation, SampleRotation::PerBlock);
    return require({
        {known, "a filter's kind, taps, pattern or rotation is not one of its enum's values"},
        {known && (planner.filters & filter_bit(filter.kind)) != 0,
         "this filter is not in PlannerOptions::filters, so the shaders do not hold it"},
        {!sized || filter.kind != Filter::Pcf || planner.soft_lights,
         "this light has a size, but PlannerOptions::soft_lights is off, so the shaders cannot "
         "show it"},
        {!sized || filter.kind == Filter::Pcf || filter.kind == Filter::Pcss,
         "the hard, square and ESM filters cannot show a light's size; use PCF or PCSS, or a size "
         "of 0"},
        {filter.kind == Filter::Square || square == SquareOptions{},
         "filter.square needs Filter::Square"},
        {filter.kind == Filter::Pcss || pcss == PcssOptions{}, "filter.pcss needs Filter::Pcss"},
        {filter.kind == Filter::Esm || esm == EsmOptions{}, "filter.esm needs Filter::Esm"},
        {square.size == 3 || square.size == 5 || square.size == 7,
         "a square kernel's size must be 3, 5 or 7"},
        {square.taps != SquareTaps::Tent || square.size == 5,
         "tent taps make only a kernel of size 5"},
        {within(pcss.search_samples, 1, 64), "pcss.search_samples must be from 1 to 64"},
        {within(pcss.filter_samples, 1, 64), "pcss.filter_samples must be from 1 to 64"},
        {within(pcss.min_radius, 0.0, pcss.max_radius) && pcss.max_radius <= 256.0F,
         "PCSS radii must be 0 <= min_radius <= max_radius <= 256 texels"},
        {is_length(pcss.relative_size), "pcss.relative_size must be finite and not negative"},
        {!sized || pcss.relative_size == 0.0F,
         "pcss.relative_size and the light's physical size both set the penumbra; give one"},
        {within(esm.exponent, 1.0, 87.0),
         "esm.exponent must be from 1 to 87, the most that a float holds"},
        {esm.blur_samples % 4 == 1 && esm.blur_samples <= 65,
         "esm.blur_samples must be 1, 5, 9, 13 ... 65"},
        {esm.blur_scale <= 4 && std::has_single_bit(esm.blur_scale),
         "esm.blur_scale must be 1, 2 or 4"},
        {filter.kind != Filter::Esm || planner.static_cache,
         "ESM blurs through the cache texture; turn static_cache on"},
        {within(filter.darkness, 0.0, 1.0), "filter.darkness must be from 0 to 1"},
        {within(filter.min_visibility, 0.0, 1.0), "filter.min_visibility must be from 0 to 1"},
        {within(filter.edge_falloff, 0.0, 1.0), "filter.edge_falloff must be from 0 to 1"},
    });
}

Status validate_fit(const LightOptions& light) {
    const FitOptions& fit = light.fit;
    const FitOptions unset;
    const bool sun = light.type == LightType::Sun;
    const bool sliced = fit.kind == Fit::Slices || fit.kind == Fit::Spheres;
    const bool planes =
        fit.kind == Fit::Casters || fit.kind == Fit::Box || fit.kind == Fit::Frustum;
    const bool one_map = light.type == LightType::Spot
                             ? light.cone_angle <= 1.9198F || fit.field_of_view > 0.0F
                             : sun && planes;
    bool splits_rise = true;
    for (uint32_t i = 0; i < fit.splits.size() && fit.splits != unset.splits; ++i) {
        const bool rises =
            fit.splits[i] > (i > 0 ? fit.splits[i - 1] : 0.0F) && fit.splits[i] < fit.distance;
        splits_rise = splits_rise && (i + 1 < fit.cascades ? rises : fit.splits[i] == 0.0F);
    }
    return require({
        {up_to(fit.kind, Fit::Frustum), "fit.kind is not one of its enum's values"},
        {!sun || fit.kind != Fit::Frustum, "Fit::Frustum is for spots and points"},
        {sun || fit.kind == Fit::Automatic || fit.kind == Fit::Frustum,
         "the slices, spheres, casters and box fits are for suns"},
        {sliced || fit.cascades == unset.cascades, "fit.cascades needs the slices or spheres fit"},
        {sliced || fit.split_weight == unset.split_weight,
         "fit.split_weight needs the slices or spheres fit"},
        {sliced || fit.splits == unset.splits, "fit.splits needs the slices or spheres fit"},
        {sliced || fit.blend == unset.blend, "fit.blend needs the slices or spheres fit"},
        {sliced || fit.depth_padding == 0.0F, "fit.depth_padding needs the slices or spheres fit"},
        {sliced || fit.kind == Fit::Box || fit.snap,
         "fit.snap needs the slices, spheres or box fit"},
        {(sun && !planes) || fit.distance == kUnlimited, "fit.distance is for a sun's cascades"},
        {fit.kind == Fit::Casters || !fit.bounds, "fit.bounds needs the casters fit"},
        {fit.kind == Fit::Box || fit.half_extent == unset.half_extent,
         "fit.half_extent needs the box fit"},
        {fit.kind != Fit::Automatic || fit.near_plane == 0.0F,
         "fit.near_plane needs a fit that is not automatic"},
        {planes || fit.far_plane == 0.0F, "fit.far_plane needs the casters, box or frustum fit"},
        {(fit.kind == Fit::Frustum && light.type == LightType::Spot) || fit.field_of_view == 0.0F,
         "fit.field_of_view needs a spot with the frustum fit"},
        {within(fit.cascades, 1, 4), "fit.cascades must be from 1 to 4"},
        {within(fit.split_weight, 0.0, 1.0), "fit.split_weight must be from 0 to 1"},
        {splits_rise,
         "fit.splits must be one fewer than the cascades, rising, and before fit.distance"},
        {within(fit.blend, 0.0, 1.0), "fit.blend must be from 0 to 1"},
        {fit.distance > 0.0F, "fit.distance must be above 0"},
        {!fit.bounds || is_sane(*fit.bounds),
         "fit.bounds must be finite, with min at or below max"},
        {is_length(fit.half_extent) && fit.half_extent > 0.0F,
         "fit.half_extent must be finite and above 0"},
        {is_length(fit.depth_padding), "fit.depth_padding must be finite and not negative"},
        {is_length(fit.near_plane), "fit.near_plane must be finite and not negative"},
        {!planes || (fit.near_plane < fit.far_plane && is_length(fit.far_plane)),
         "this fit needs a finite fit.far_plane beyond fit.near_plane"},
        {fit.kind != Fit::Frustum || fit.near_plane > 0.0F,
         "the frustum fit needs a fit.near_plane above 0"},
        {within(fit.field_of_view, 0.0, 3.1), "fit.field_of_view must be from 0 to 3.1 radians"},
        {one_map || light.filter.edge_falloff == 0.0F,
         "filter.edge_falloff needs one map with a rim: a spot of up to 110 degrees, or a sun with "
         "the casters or box fit"},
    });
}

Status validate_bias(const LightOptions& light) {
    const BiasOptions bias = light.bias.value_or(BiasOptions{});
    return require({
        {within(bias.constant, 0.0, 1.0) && within(bias.grazing, 0.0, 1.0),
         "bias.constant and bias.grazing must be from 0 to 1"},
        {within(bias.secant_limit, 1.0, kLargest),
         "bias.secant_limit must be finite and at least 1"},
        {is_length(bias.slope) && is_length(bias.normal_metres) && is_length(bias.normal_texels),
         "bias.slope and the normal offsets must be finite and not negative"},
        {light.type == LightType::Sun || light.fit.kind == Fit::Frustum ||
             bias.constant + bias.grazing == 0.0F,
         "bias.constant and bias.grazing are shares of the depth range; give a spot or point "
         "fixed planes with the frustum fit"},
        {!bias.scale_by_cascade || light.type == LightType::Sun,
         "bias.scale_by_cascade is for suns"},
        {!light.filter.esm.receive_only || bias == BiasOptions{.constant = bias.constant},
         "receive-only ESM takes no bias but bias.constant"},
    });
}

}  // namespace

Status validate(const PlannerOptions& options) {
    for (const Status& status :
         {validate_methods(options.methods), validate(options.cpu_allocator)}) {
        if (!status) {
            return status;
        }
    }
    const Conventions& conventions = options.conventions;
    return require({
        {up_to(conventions.depth_range, DepthRange::MinusOneToOne) &&
             up_to(conventions.y_axis, YAxis::Unstated) &&
             up_to(conventions.handedness, Handedness::Left) &&
             up_to(conventions.front_face, Winding::Clockwise),
         "a convention is not one of its enum's values"},
        {(options.methods & kMapMethods) == 0 || conventions.y_axis != YAxis::Unstated,
         "shadow maps need PlannerOptions::conventions; start from kOpenGlConventions, "
         "kDirect3dConventions, kWebGpuConventions or kVulkanConventions"},
        {options.max_buffer_size >= 1 << 20, "max_buffer_size must be at least 1 MiB"},
        {(options.max_width == 0) == (options.max_height == 0) && options.max_width <= 32768 &&
             options.max_height <= 32768,
         "max_width and max_height must both be 0, or both from 1 to 32,768"},
        {within(options.max_lights, 1, 65536), "max_lights must be from 1 to 65,536"},
        {options.memory_budget >= 1 << 20, "memory_budget must be at least 1 MiB"},
        {within(options.max_texture_size, 256, 32768),
         "max_texture_size must be from 256 to 32,768"},
        {std::has_single_bit(options.min_tile) && within(options.min_tile, 16, 256),
         "min_tile must be a power of two from 16 to 256"},
        {(options.filters & ~kAllFilters) == 0,
         "PlannerOptions::filters has a bit that is no filter's"},
        {options.shader_version == kShaderVersion,
         "the shaders are of another version of gnomon; take their text anew from this one, and "
         "compile them again"},
    });
}

Status validate(const LightOptions& light, const PlannerOptions& planner) {
    const bool sized = std::has_single_bit(light.resolution) &&
                       within(light.resolution, planner.min_tile, planner.max_texture_size);
    for (const Status& status :
         {validate_source(light), validate_shape(light), validate_filter(light, planner),
          validate_fit(light), validate_bias(light)}) {
        if (!status) {
            return status;
        }
    }
    return require(
        {{light.resolution == 0 || sized,
          "a light's resolution must be 0, or a power of two from min_tile to max_texture_size"}});
}

Status validate(const CasterOptions& caster) {
    return is_sane(caster.bounds)
               ? validate_transform(caster.transform)
               : invalid("a caster's bounds must be finite, with min at or below max");
}

Status validate_transform(const Matrix& transform) {
    return require({
        {is_sane(transform),
         "a caster's transform holds a NaN, an infinity or a number beyond 1e15"},
        {is_affine(transform),
         "a caster's transform must be affine and column-major; is it transposed?"},
    });
}

Status validate_methods(MethodSet methods) {
    return require(
        {{methods != 0 && (methods & ~kAllMethods) == 0,
          "methods must hold at least one of the atlas, pages and rays, each as its method_bit"}});
}

Status validate(const CpuAllocator& allocator) {
    return require({{(allocator.allocate == nullptr) == (allocator.release == nullptr),
                     "give the CpuAllocator both allocate and release, or neither"}});
}

Status validate(const Camera& camera) {
    return require({
        {is_sane(camera.view) && is_sane(camera.projection),
         "a camera's matrices hold a NaN, an infinity or a number beyond 1e15"},
        {is_affine(camera.view), "Camera::view must be affine and column-major; is it transposed?"},
        {within(camera.width, 1, 32768) && within(camera.height, 1, 32768),
         "a camera's width and height must be from 1 to 32,768 pixels"},
        {within(camera.visible_near, -kLargest, camera.visible_far) &&
             camera.visible_far <= kLargest,
         "a camera's visible depths must be finite, with visible_near at or before visible_far"},
    });
}

Status validate(const Frame& frame) {
    return require({
        {is_length(frame.time_budget_ms) && is_length(frame.measured_ms),
         "time_budget_ms and measured_ms must be finite and not negative"},
        {is_sane(frame.origin), "Frame::origin must be finite and within 1e15"},
        {!frame.receivers || is_sane(*frame.receivers),
         "Frame::receivers must be finite, with min at or below max"},
    });
}

}  // namespace gnomon::detail
