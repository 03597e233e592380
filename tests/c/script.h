// Reads the C API's arguments from a fuzzer's bytes. Most are sound, so that calls get past the
// checks, and now and then one field is absurd.
#pragma once

#include <cmath>
#include <limits>
#include <span>
#include <type_traits>
#include <vector>

#include "gnomon/gnomon.h"

namespace gnomon::test {

class Script {
public:
    explicit Script(std::span<const uint8_t> bytes) : bytes_(bytes) {}

    bool ended() const { return next_ >= bytes_.size(); }
    uint32_t below(size_t limit) { return ended() ? 0 : bytes_[next_++] % limit; }
    bool one_in(uint32_t odds) { return below(odds) == odds - 1; }
    float share() { return float(below(256)) / 255.0F; }
    float length() { return 16.0F * share() - 8.0F; }
    gnomon_vector place() { return {length(), length(), length()}; }

    template <class T>
    T among(std::initializer_list<T> values) {
        return values.begin()[below(values.size())];
    }

    // One time in eight, one of the fields gets a value from the edge of its type.
    template <class... Fields>
    void spoil(Fields&... fields) {
        if (!one_in(8)) return;
        uint32_t victim = below(sizeof...(fields));
        ((victim-- == 0 ? void(fields = absurd<Fields>()) : void()), ...);
    }

    gnomon_planner_options planner_options() {
        gnomon_planner_options o = gnomon_default_planner_options();
        gnomon_conventions& c = o.conventions;
        c = {below(2), one_in(2), below(3), below(2), below(2)};
        o.methods =
            among<uint32_t>({GNOMON_ALL_METHODS, GNOMON_METHOD_RAYS_BIT, GNOMON_METHOD_ATLAS_BIT});
        o.max_lights = among({16, 2, 64});
        o.memory_budget = among({16, 1, 4}) << 20;
        o.max_buffer_size = among({4096, 64, 256}) << 10;
        o.static_cache = !one_in(4);
        spoil(c.depth_range, c.y_axis, c.handedness, c.front_face, o.methods, o.max_lights,
              o.memory_budget, o.max_buffer_size, o.max_texture_size, o.min_tile, o.eviction_frames,
              o.filters, o.shader_version, o.max_width, o.max_height);
        return o;
    }

    gnomon_light_options light_options() {
        gnomon_light_options o = gnomon_default_light_options();
        o.type = below(3);
        o.position = place();
        o.direction = place();
        o.range = one_in(4) ? INFINITY : 30.0F * share();
        if (one_in(4))
            (o.type == GNOMON_LIGHT_TYPE_SUN ? o.angular_diameter : o.radius) = share() / 2;
        if (one_in(4)) o.method = below(4);
        if (one_in(4)) o.filter.kind = below(5);
        if (one_in(8)) o.update = below(3);
        if (one_in(8)) o.cull = below(3);
        if (one_in(8)) {
            o.shape = below(4);
            o.width = share();
            o.height = share();
        }
        if (one_in(8)) gnomon_apply_preset(&o, below(8));
        if (one_in(16)) gnomon_apply_quality(&o, below(5));
        gnomon_filter_options& f = o.filter;
        spoil(o.type, o.position.x, o.direction.y, o.range, o.cone_angle, o.angular_diameter,
              o.radius, o.layers, o.enabled, o.priority, o.resolution, o.update, o.cull, o.method,
              o.shape, o.width, o.height, o.width_axis.x, o.two_sided, f.kind, f.darkness,
              f.min_visibility, f.edge_falloff, f.square.size, f.square.taps, f.pcss.search_samples,
              f.pcss.pattern, f.pcss.max_radius, f.esm.exponent, f.esm.blur_samples,
              f.esm.blur_scale, o.fit.kind, o.fit.cascades, o.fit.split_weight, o.fit.splits[1],
              o.fit.blend, o.fit.distance, o.fit.has_bounds, o.fit.half_extent, o.fit.near_plane,
              o.fit.far_plane, o.fit.depth_padding, o.fit.field_of_view, o.has_bias,
              o.bias.constant, o.bias.slope);
        return o;
    }

    gnomon_matrix transform() {
        gnomon_matrix m = gnomon_identity_matrix();
        for (int row = 0; row < 3; ++row) m.columns[3][row] = length();
        if (one_in(2)) element(m, 3) = length();
        spoil(element(m, 4));
        return m;
    }

    gnomon_caster_options caster_options() {
        gnomon_caster_options o = gnomon_default_caster_options();
        o.transform = transform();
        o.bounds = {{-share(), -share(), -share()}, {share(), share(), share()}};
        spoil(o.bounds.min.x, o.bounds.max.y, o.layers, o.last_cascade);
        return o;
    }

    gnomon_camera camera(const gnomon_conventions& conventions) {
        const double ahead = conventions.handedness == GNOMON_HANDEDNESS_LEFT ? 1.0 : -1.0;
        const double least = conventions.depth_range == GNOMON_DEPTH_RANGE_ZERO_TO_ONE ? 0.0 : -1.0;
        const double at_near = conventions.reversed_z ? 1.0 : least;  // at 1 m
        const double at_far = conventions.reversed_z ? least : 1.0;   // at infinity
        const double up = conventions.y_axis == GNOMON_Y_AXIS_DOWN ? -1.0 : 1.0;
        gnomon_camera c = gnomon_default_camera();
        for (int row = 0; row < 3; ++row) c.view.columns[3][row] = length();
        c.projection = {{{1, 0, 0, 0},
                         {0, up, 0, 0},
                         {0, 0, ahead * at_far, ahead},
                         {0, 0, at_near - at_far, 0}}};
        c.width = 1 + 4 * below(256);
        c.height = 1 + 4 * below(256);
        spoil(element(c.view, 4), element(c.projection, 4), c.width, c.height, c.visible_near,
              c.visible_far, c.cut);
        return c;
    }

    std::vector<float> floats(size_t count, float scale) {
        std::vector<float> values(count);
        for (float& value : values) value = scale * share();
        if (count > 0) spoil(values[below(count)]);
        return values;
    }

private:
    double& element(gnomon_matrix& matrix, uint32_t side) {
        const uint32_t column = below(side);
        return matrix.columns[column][below(side)];
    }

    template <class T>
    T absurd() {
        using Limits = std::numeric_limits<T>;
        if constexpr (std::is_same_v<T, bool>) {
            return one_in(2);
        } else if constexpr (std::is_floating_point_v<T>) {
            const T size = among<T>({0, 1, Limits::quiet_NaN(), Limits::infinity(), Limits::max(),
                                     Limits::denorm_min(), T(1e-20), T(1e7), T(1e18), T(1e30)});
            return one_in(2) ? -size : size;
        } else {
            return among<T>({0, 1, 2, 3, 5, 255, 256, 4096, Limits::max() / 2 + 1, Limits::max()});
        }
    }

    std::span<const uint8_t> bytes_;
    size_t next_ = 0;
};

}  // namespace gnomon::test
