#include "viewer/fields.h"

#include <algorithm>

namespace gnomon::viewer {
namespace {

template <class Enum>
Choice choice(Enum& value, const char* type, std::vector<const char*> names) {
    static_assert(sizeof(Enum) == sizeof(uint8_t));
    return {reinterpret_cast<uint8_t*>(&value), type, std::move(names)};
}

bool has_planes(Fit fit) {
    return fit == Fit::Casters || fit == Fit::Box || fit == Fit::Frustum;
}

template <class Value>
auto* target_of(const Value& value) {
    if constexpr (std::is_pointer_v<Value>) {
        return value;
    } else {
        return value.value;
    }
}

}  // namespace

double Field::get() const {
    return std::visit([](const auto& held) -> double { return *target_of(held); }, value);
}

void Field::set(double number) const {
    const auto store = [number]<class T>(T* target) { *target = static_cast<T>(number); };
    std::visit([&](const auto& held) { store(target_of(held)); }, value);
}

std::vector<Field> fields_of(LightOptions& light, float size) {
    const bool sun = light.type == LightType::Sun;
    const bool spot = light.type == LightType::Spot;
    const bool shaped = light.shape != LightShape::Sphere;
    const Filter filter = light.filter.kind;
    const bool square = filter == Filter::Square;
    const bool pcss = filter == Filter::Pcss;
    const bool esm = filter == Filter::Esm;
    const bool physical =
        filter == Filter::Pcf || (pcss && light.filter.pcss.relative_size == 0.0F);
    const Fit fit = light.fit.kind;
    const bool sliced = fit == Fit::Slices || fit == Fit::Spheres;
    const bool planes = has_planes(fit);
    const bool has_rim = spot || (sun && planes);
    const bool fixed_depths = sun || planes;
    const bool per_pixel_bias = !(esm && light.filter.esm.receive_only);
    const uint32_t splits = sliced ? light.fit.cascades - 1 : 0;
    const float far = std::max(10.0F * size, 10000.0F);
    using enum Scale;

#define FIELD(group, label, path, applies, Kind, ...) \
    Field {                                           \
        Group::group, label, #path, applies, Kind {   \
            &light.path, __VA_ARGS__                  \
        }                                             \
    }
#define CHOICE(group, label, path, applies, Type, ...)                                \
    Field {                                                                           \
        Group::group, label, #path, applies, choice(light.path, #Type, {__VA_ARGS__}) \
    }
#define SWITCH(group, label, path, applies)              \
    Field {                                              \
        Group::group, label, #path, applies, &light.path \
    }
    // clang-format off
    std::vector<Field> fields{
        SWITCH(Light, "Casts a shadow", enabled, true),
        FIELD(Light, "Angular size", angular_diameter, sun && physical, Number, 0, 0.5F, Angle),
        CHOICE(Light, "Shape", shape, !sun && physical, LightShape, "Sphere", "Rectangle", "Disc", "Tube"),
        FIELD(Light, "Radius", radius, !sun && physical && !shaped, Number, 0, 0.1F * size, Logarithmic),
        FIELD(Light, "Width", width, shaped, Number, 0, 0.2F * size, Logarithmic),
        FIELD(Light, "Height", height, shaped, Number, 0, 0.2F * size, Logarithmic),
        SWITCH(Light, "Two-sided", two_sided, shaped && light.shape != LightShape::Tube),

        CHOICE(Filter, "Method", method, can_serve(Method::Rays, light), Method, "Automatic", "Atlas", "Pages", "Rays"),
        CHOICE(Filter, "Filter", filter.kind, true, Filter, "Pcf", "Hard", "Square", "Pcss", "Esm"),
        CHOICE(Filter, "Taps", filter.square.taps, square, SquareTaps, "Bilinear", "Nearest", "Tent"),
        FIELD(Filter, "Kernel", filter.square.size, square && light.filter.square.taps != SquareTaps::Tent, Steps, {3, 5, 7}),
        FIELD(Filter, "Search samples", filter.pcss.search_samples, pcss, Count, 1, 64),
        FIELD(Filter, "Filter samples", filter.pcss.filter_samples, pcss, Count, 1, 64),
        CHOICE(Filter, "Pattern", filter.pcss.pattern, pcss, SamplePattern, "Spiral", "Poisson", "Grid"),
        CHOICE(Filter, "Rotation", filter.pcss.rotation, pcss, SampleRotation, "None", "PerPixel", "PerBlock"),
        FIELD(Filter, "Least radius", filter.pcss.min_radius, pcss, Number, 0, 32),
        FIELD(Filter, "Most radius", filter.pcss.max_radius, pcss, Number, 1, 256, Logarithmic),
        FIELD(Filter, "Relative size", filter.pcss.relative_size, pcss, Number, 0, 4, Logarithmic),
        FIELD(Filter, "Exponent", filter.esm.exponent, esm, Number, 1, 87),
        FIELD(Filter, "Blur samples", filter.esm.blur_samples, esm, Steps, {1, 5, 9, 13, 17, 25, 33, 49, 65}),
        FIELD(Filter, "Blur scale", filter.esm.blur_scale, esm, Steps, {1, 2, 4}),
        SWITCH(Filter, "Receive only", filter.esm.receive_only, esm),
        FIELD(Filter, "Darkness", filter.darkness, true, Number, 0, 1),
        FIELD(Filter, "Least visibility", filter.min_visibility, true, Number, 0, 1),
        FIELD(Filter, "Edge falloff", filter.edge_falloff, has_rim, Number, 0, 1),

        CHOICE(Fit, "Fit", fit.kind, true, Fit, "Automatic", "Slices", "Spheres", "Casters", "Box", "Frustum"),
        FIELD(Fit, "Cascades", fit.cascades, sliced, Count, 1, 4),
        FIELD(Fit, "Split weight", fit.split_weight, sliced, Number, 0, 1),
        FIELD(Fit, "Split 1", fit.splits[0], splits > 0, Number, 0, size, Logarithmic),
        FIELD(Fit, "Split 2", fit.splits[1], splits > 1, Number, 0, size, Logarithmic),
        FIELD(Fit, "Split 3", fit.splits[2], splits > 2, Number, 0, size, Logarithmic),
        FIELD(Fit, "Blend", fit.blend, sliced, Number, 0, 1),
        SWITCH(Fit, "Snap to texels", fit.snap, sliced || fit == Fit::Box),
        FIELD(Fit, "Distance", fit.distance, sun && !planes, Number, 0.01F * size, 4 * size, Distance),
        FIELD(Fit, "Half extent", fit.half_extent, fit == Fit::Box, Number, 0.01F * size, size, Logarithmic),
        FIELD(Fit, "Near plane", fit.near_plane, fit != Fit::Automatic, Number, 0, size, Logarithmic),
        FIELD(Fit, "Far plane", fit.far_plane, planes, Number, 0.01F * size, far, Logarithmic),
        FIELD(Fit, "Depth padding", fit.depth_padding, sliced, Number, 0, size, Logarithmic),
        FIELD(Fit, "Field of view", fit.field_of_view, spot && fit == Fit::Frustum, Number, 0, 3.1F, Angle),

        FIELD(Map, "Resolution", resolution, true, Steps, {0, 128, 256, 512, 1024, 2048, 4096, 8192}),
        FIELD(Map, "Priority", priority, true, Number, 0, 1),
        CHOICE(Map, "Update", update, true, Update, "OnChange", "OnRequest", "EveryFrame"),
        CHOICE(Map, "Cull", cull, true, Cull, "None", "Back", "Front"),
    };
    if (light.bias) fields.insert(fields.end(), {
        FIELD(Bias, "Constant", bias->constant, fixed_depths, Number, 0, 0.05F, Logarithmic),
        FIELD(Bias, "Secant limit", bias->secant_limit, per_pixel_bias, Number, 1, 20),
        FIELD(Bias, "Grazing", bias->grazing, fixed_depths && per_pixel_bias, Number, 0, 0.05F, Logarithmic),
        FIELD(Bias, "Slope", bias->slope, per_pixel_bias, Number, 0, 8),
        FIELD(Bias, "Normal, metres", bias->normal_metres, per_pixel_bias, Number, 0, 0.02F * size, Logarithmic),
        FIELD(Bias, "Normal, texels", bias->normal_texels, per_pixel_bias, Number, 0, 8),
        SWITCH(Bias, "Scale by cascade", bias->scale_by_cascade, sun && per_pixel_bias),
    });
        // clang-format on
#undef FIELD
#undef CHOICE
#undef SWITCH
    return fields;
}

void tidy(LightOptions& light, float size) {
    FitOptions& fit = light.fit;
    if ((fit.kind == Fit::Frustum) == (light.type == LightType::Sun)) fit.kind = Fit::Automatic;
    if (fit.kind != Fit::Casters) fit.bounds.reset();

    LightOptions plain{.bias = BiasOptions{}};
    const std::vector<Field> defaults = fields_of(plain);
    // Twice, as a field that goes may decide whether another applies.
    for (int pass = 0; pass < 2; ++pass) {
        const std::vector<Field> fields = fields_of(light);
        for (size_t i = 0; i < fields.size(); ++i) {
            if (!fields[i].applies) fields[i].set(defaults[i].get());
        }
    }
    if (!can_serve(light.method, light)) light.method = Method::Automatic;
    if (light.shape != LightShape::Sphere) {
        for (float* side : {&light.width, &light.height}) {
            if (*side == 0.0F) *side = 0.02F * size;
        }
    }
    if (has_planes(fit.kind) && fit.far_plane == 0.0F) {
        fit.far_plane = std::min(4.0F * size, light.range);
        fit.near_plane = 0.002F * fit.far_plane;
    }
}

void repeat_edit(LightOptions before, LightOptions after, LightOptions& light, float size) {
    if (before.bias.has_value() != after.bias.has_value()) light.bias = after.bias;
    if (!before.bias) before.bias = after.bias;
    const bool alike = (light.type == LightType::Sun) == (after.type == LightType::Sun);
    if (alike && before.fit.bounds != after.fit.bounds) light.fit.bounds = after.fit.bounds;
    const std::vector<Field> old = fields_of(before);
    const std::vector<Field> now = fields_of(after);
    const std::vector<Field> fields = fields_of(light);
    for (size_t i = 0; i < std::min(now.size(), fields.size()); ++i) {
        if (old[i].get() == now[i].get() || (now[i].group == Group::Fit && !alike)) continue;
        fields[i].set(now[i].get());
    }
    tidy(light, size);
}

}  // namespace gnomon::viewer
