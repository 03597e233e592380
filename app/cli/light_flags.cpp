#include "cli/light_flags.h"

#include <algorithm>
#include <numbers>

namespace gnomon::cli {
namespace {

using Light = LightOptions;
using Parse = decltype(LightFlag::parse);

// A flag that stores its value in one field: a number, a choice among the hint's names, or, for a
// switch, the opposite of the field's default.
template <class Field>
Parse sets(Field field) {
    return [field](const Value& value, const char* hint) -> LightEdit {
        Light defaults;
        auto parsed = field(defaults);
        using T = decltype(parsed);
        if constexpr (std::is_same_v<T, bool>) {
            parsed = !parsed;
        } else if constexpr (std::is_enum_v<T>) {
            parsed = static_cast<T>(value.choice(hint));
        } else if constexpr (std::is_integral_v<T>) {
            parsed = value.whole();
        } else {
            const double unit = std::string_view(hint) == "DEG" ? std::numbers::pi / 180.0 : 1.0;
            parsed = static_cast<float>(value.number(0.0) * unit);
        }
        return [field, parsed](Light& light, size_t) { field(light) = parsed; };
    };
}

BiasOptions& manual_bias(Light& light) {
    return light.bias ? *light.bias : light.bias.emplace();
}

#define FIELD(expression) sets([](Light & light) -> auto& { return (expression); })

LightEdit parse_preset(const Value& value, const char* hint) {
    const auto preset = static_cast<Preset>(value.choice(hint));
    return [preset](Light& light, size_t) { light = with_preset(light, preset); };
}

LightEdit parse_quality(const Value& value, const char* hint) {
    const auto quality = static_cast<Quality>(value.choice(hint));
    return [quality](Light& light, size_t) { light = with_quality(light, quality); };
}

void set_filter(FilterOptions& filter, Filter kind) {
    if (filter.kind == kind) return;
    filter = {.kind = kind,
              .darkness = filter.darkness,
              .min_visibility = filter.min_visibility,
              .edge_falloff = filter.edge_falloff};
}

LightEdit parse_filter(const Value& value, const char* hint) {
    constexpr std::array kKinds{Filter::Hard, Filter::Pcf, Filter::Pcss, Filter::Esm};
    std::vector<Filter> kinds;
    for (const Value& name : value.split(',')) kinds.push_back(kKinds[name.choice(hint)]);
    return [kinds](Light& light, size_t index) {
        set_filter(light.filter, kinds[index % kinds.size()]);
    };
}

// The same flag, on the square filter.
Parse squared(const Parse& parse) {
    return [parse](const Value& value, const char* hint) -> LightEdit {
        return [edit = parse(value, hint)](Light& light, size_t index) {
            set_filter(light.filter, Filter::Square);
            edit(light, index);
        };
    };
}

LightEdit parse_fit(const Value& value, const char* hint) {
    const auto kind = static_cast<Fit>(value.choice(hint));
    return [kind](Light& light, size_t) {
        const bool suits =
            kind == Fit::Automatic || (kind == Fit::Frustum) != (light.type == LightType::Sun);
        if (suits && light.fit.kind != kind) light.fit = {.kind = kind};
    };
}

LightEdit parse_splits(const Value& value, const char* /*hint*/) {
    const std::vector<Value> parts = value.split(',');
    std::array<float, 3> splits{};
    if (parts.size() > splits.size()) value.refuse("one to three distances");
    for (size_t i = 0; i < parts.size(); ++i) splits[i] = static_cast<float>(parts[i].number(0.0));
    return [splits, count = static_cast<uint32_t>(parts.size())](Light& light, size_t) {
        light.fit.splits = splits;
        light.fit.cascades = count + 1;
    };
}

LightEdit parse_bounds(const Value& value, const char* /*hint*/) {
    const std::vector<Value> parts = value.split(',');
    if (parts.size() != 6) value.refuse("six numbers: the least x,y,z, then the greatest");
    Bounds bounds;
    for (size_t i = 0; i < 3; ++i) {
        bounds.min[i] = parts[i].number();
        bounds.max[i] = parts[i + 3].number();
    }
    return [bounds](Light& light, size_t) { light.fit.bounds = bounds; };
}

LightEdit parse_no_cache(const Value& /*value*/, const char* /*hint*/) {
    return [](Light& light, size_t) { light.update = Update::EveryFrame; };
}

Scope with_filter(const char* needs, FilterSet filters) {
    return {needs, [filters](const Light& light) {
                return (filters & filter_bit(light.filter.kind)) != 0;
            }};
}

Scope with_fit(const char* needs, const std::vector<Fit>& fits) {
    return {needs,
            [fits](const Light& light) { return std::ranges::count(fits, light.fit.kind) > 0; }};
}

std::vector<LightFlag> make_light_flags() {
    using enum Fit;
    const Scope any{"a light that casts shadows", [](const Light&) { return true; }, true};
    const Scope sun{"a sun", [](const Light& light) { return light.type == LightType::Sun; }, true};
    const Scope lamp{"a spot or a point light",
                     [](const Light& light) {
                         return light.type != LightType::Sun && light.shape == LightShape::Sphere;
                     },
                     true};
    const Scope pcf =
        with_filter("--filter pcf", filter_bit(Filter::Pcf) | filter_bit(Filter::Square));
    const Scope pcss = with_filter("--filter pcss", filter_bit(Filter::Pcss));
    const Scope esm = with_filter("--filter esm", filter_bit(Filter::Esm));
    const Scope sliced = with_fit("a sun with --fit slices or spheres", {Slices, Spheres});
    const Scope snapped =
        with_fit("a sun with --fit slices, spheres or box", {Slices, Spheres, Box});
    const Scope planes = with_fit("--fit casters, box or frustum", {Casters, Box, Frustum});
    const Scope manual =
        with_fit("a --fit other than auto", {Slices, Spheres, Casters, Box, Frustum});
    const Scope cascaded{"a sun with cascades", [=](const Light& light) {
                             return sun.holds(light) && !planes.holds(light);
                         }};
    const Scope fixed_spot{"a spot with --fit frustum", [](const Light& light) {
                               return light.type == LightType::Spot && light.fit.kind == Frustum;
                           }};
    // clang-format off
    return {
        {"Look", "--preset", "babylon-pcf|babylon-esm|babylon-cascades|wgpu|idgameengine|ogpu|spark",
         "Another system's sizes, fit, filter and bias", any, parse_preset},
        {"Look", "--quality", "low|medium|high|ultra", "A fixed resolution and kernel", any, parse_quality},
        {"Look", "--sun-angle", "DEG", "The sun's angular diameter", sun, FIELD(light.angular_diameter)},
        {"Look", "--light-radius", "M", "The radius of spots and points", lamp, FIELD(light.radius)},
        {"Look", "--darkness", "0..1", "Visibility in full shadow", any, FIELD(light.filter.darkness)},
        {"Look", "--min-visibility", "0..1", "A floor on visibility", any, FIELD(light.filter.min_visibility)},
        {"Look", "--edge-falloff", "0..1", "Fade to lit at the map's rim", any, FIELD(light.filter.edge_falloff)},

        {"Filter", "--filter", "hard|pcf|pcss|esm", "A comma list gives the lights one each, in turn", any, parse_filter},
        {"Filter", "--kernel", "3|5|7", "A square of this many texels", pcf, squared(FIELD(light.filter.square.size))},
        {"Filter", "--taps", "bilinear|nearest|tent", "How the square is read", pcf, squared(FIELD(light.filter.square.taps))},
        {"Filter", "--pcss-search-samples", "N", "Taps that look for blockers", pcss, FIELD(light.filter.pcss.search_samples)},
        {"Filter", "--pcss-filter-samples", "N", "Taps that filter", pcss, FIELD(light.filter.pcss.filter_samples)},
        {"Filter", "--pcss-pattern", "spiral|poisson|grid", "Where the taps lie", pcss, FIELD(light.filter.pcss.pattern)},
        {"Filter", "--pcss-rotation", "none|pixel|block", "How often the pattern turns", pcss, FIELD(light.filter.pcss.rotation)},
        {"Filter", "--pcss-min-radius", "TEXELS", "The narrowest penumbra", pcss, FIELD(light.filter.pcss.min_radius)},
        {"Filter", "--pcss-max-radius", "TEXELS", "The widest penumbra", pcss, FIELD(light.filter.pcss.max_radius)},
        {"Filter", "--pcss-relative-size", "X", "The light's size as a share of the map", pcss, FIELD(light.filter.pcss.relative_size)},
        {"Filter", "--esm-exponent", "K", "Over the map's depth range", esm, FIELD(light.filter.esm.exponent)},
        {"Filter", "--esm-blur-samples", "N", "1, 5, 9 ... 65", esm, FIELD(light.filter.esm.blur_samples)},
        {"Filter", "--esm-blur-scale", "1|2|4", "How much smaller the blurred map is", esm, FIELD(light.filter.esm.blur_scale)},
        {"Filter", "--esm-receive-only", "", "The form for ground that casts nothing", esm, FIELD(light.filter.esm.receive_only)},

        {"Fit", "--fit", "auto|slices|spheres|casters|box|frustum", "frustum is for lamps; the rest for suns", any, parse_fit},
        {"Fit", "--splits", "M,M,M", "View depths between cascades", sliced, parse_splits},
        {"Fit", "--cascades", "1..4", "How many", sliced, FIELD(light.fit.cascades)},
        {"Fit", "--split-weight", "0..1", "0 even, 1 logarithmic", sliced, FIELD(light.fit.split_weight)},
        {"Fit", "--blend", "0..1", "The share of a cascade that fades into the next", sliced, FIELD(light.fit.blend)},
        {"Fit", "--depth-padding", "M", "Added to each end of a cascade", sliced, FIELD(light.fit.depth_padding)},
        {"Fit", "--no-snap", "", "Do not move by whole texels", snapped, FIELD(light.fit.snap)},
        {"Fit", "--distance", "M", "The view depth at which shadows end", cascaded, FIELD(light.fit.distance)},
        {"Fit", "--bounds", "X,Y,Z,X,Y,Z", "The box to cover", with_fit("a sun with --fit casters", {Casters}), parse_bounds},
        {"Fit", "--half-extent", "M", "Half the box's width", with_fit("a sun with --fit box", {Box}), FIELD(light.fit.half_extent)},
        {"Fit", "--near-plane", "M", "The map's near plane", manual, FIELD(light.fit.near_plane)},
        {"Fit", "--far-plane", "M", "The map's far plane", planes, FIELD(light.fit.far_plane)},
        {"Fit", "--field-of-view", "DEG", "A spot's map, in full", fixed_spot, FIELD(light.fit.field_of_view)},

        {"Bias", "--bias-constant", "X", "A share of the depth range", any, FIELD(manual_bias(light).constant)},
        {"Bias", "--bias-secant-limit", "X", "The most that 1 / N.L multiplies it", any, FIELD(manual_bias(light).secant_limit)},
        {"Bias", "--bias-grazing", "X", "Times 1 - N.L", any, FIELD(manual_bias(light).grazing)},
        {"Bias", "--bias-slope", "X", "Times the depth change over a texel", any, FIELD(manual_bias(light).slope)},
        {"Bias", "--bias-normal-metres", "M", "An offset along the normal", any, FIELD(manual_bias(light).normal_metres)},
        {"Bias", "--bias-normal-texels", "TEXELS", "The same, in texels", any, FIELD(manual_bias(light).normal_texels)},
        {"Bias", "--bias-scale-by-cascade", "", "Grow with each cascade's texels", sun, FIELD(manual_bias(light).scale_by_cascade)},

        {"Maps", "--resolution", "TEXELS", "A power of two; 0 follows the screen", any, FIELD(light.resolution)},
        {"Maps", "--cull", "none|back|front", "Faces of casters to leave out", any, FIELD(light.cull)},
        {"Maps", "--no-cache", "", "Redraw every view each frame", any, parse_no_cache},
    };
    // clang-format on
}

#undef FIELD

}  // namespace

std::span<const LightFlag> light_flags() {
    static const std::vector<LightFlag> flags = make_light_flags();
    return flags;
}

}  // namespace gnomon::cli
