// Small scenes, each of which provokes one kind of shadow fault. Each has a camera and one light.
#pragma once

#include <cmath>

#include "builtin/builder.h"
#include "builtin/random.h"

namespace gnomon::test {

struct HardScene {
    std::string name;
    scene::Scene scene;
    double time = 0.0;  // seconds; where to pose it
};

namespace hard {

using namespace builtin;

constexpr int kGrey = 0;

inline Builder empty_set() {
    Builder builder;
    builder.material(glm::vec3(0.7F));
    return builder;
}

// Curved, flat, thin and floating casters within 3 m of the origin.
inline Shape props() {
    Shape shape;
    append(shape, box({1.0, 1.6, 1.0}), {{-1.7, 0.8, -0.6}, turn(25.0)});
    append(shape, sphere(0.7), at(0.2, 0.7, 0.9));
    append(shape, torus(0.8, 0.15), {{1.7, 0.95, -0.8}, turn(90.0, kX)});
    append(shape, cylinder(0.04, 2.5), at(-0.9, 1.25, 1.8));
    append(shape, box({1.6, 0.03, 1.0}), at(0.0, 1.8, -1.2));
    return shape;
}

// The props on a floor, `scale` times their usual size.
inline Builder still_life(double scale = 1.0) {
    Builder builder = empty_set();
    Shape scaled;
    append(scaled, props(), {.scale = glm::dvec3(scale)});
    builder.add(scaled, kGrey);
    builder.add(quad(16.0 * scale, 16.0 * scale), kGrey);
    return builder;
}

inline scene::Scene shoot(Builder builder, const scene::Light& light, const Placement& placement,
                          double scale = 1.0) {
    builder.light(light, placement);
    builder.camera({.near = 0.1 * scale},
                   aim(scale * glm::dvec3(1.5, 3.5, 5.5), scale * glm::dvec3(0.0, 0.3, 0.0)));
    return builder.finish();
}

inline Placement low_sun() {
    return sun_from(-75.0, 32.0);
}

inline scene::Scene orthographic() {
    Builder builder = still_life();
    builder.light(sun(), low_sun());
    builder.camera({.orthographic = true, .ymag = 2.4, .far = 100.0},
                   aim({12.0, 20.0, 30.0}, {0.6, 0.4, 0.0}));
    return builder.finish();
}

inline scene::Scene telephoto() {
    const auto height = [](double x, double z) {
        return 9.0 * std::sin(0.011 * x) * std::cos(0.008 * z) +
               1.5 * std::sin(0.05 * x + 0.04 * z);
    };
    Builder builder = empty_set();
    builder.add(terrain(3000.0, 150, height), kGrey);
    const int group = builder.mesh(props(), kGrey);
    Random random(2);
    for (int i = 0; i < 40; ++i) {
        const glm::dvec2 site{random.between(-40.0, 40.0), random.between(-90.0, 90.0)};
        builder.place(
            group,
            {{site.x, height(site.x, site.y) - 0.2, site.y}, random.heading(), glm::dvec3(2.5)});
    }
    builder.light(sun(), low_sun());
    builder.camera({.yfov = glm::radians(2.0)}, aim({0.0, 280.0, 1100.0}, {}));
    return builder.finish();
}

// Wires 4 km long pass over the props, which stand far from the middle of a two-triangle ground.
inline scene::Scene long_triangles() {
    Builder builder = empty_set();
    builder.add(quad(20000.0, 20000.0), kGrey, {{3000.0, 0.0, -2000.0}, turn(20.0)});
    builder.add(props(), kGrey);
    const int wire = builder.mesh(rod(-2000.0 * kZ, 2000.0 * kZ, 0.04, 3), kGrey);
    for (int i = 0; i < 6; ++i)
        builder.place(wire, {{-5.5 + i, 2.2 + 0.1 * i, 0.0}, turn(-35.0 + 9.0 * i)});
    return shoot(std::move(builder), sun(), low_sun());
}

inline scene::Scene mirrored() {
    Builder builder = empty_set();
    builder.add(quad(16.0, 16.0), kGrey, {.scale = {-1.0, 1.0, 1.0}});
    builder.add(props(), kGrey, {.scale = {1.0, 1.0, -1.0}});
    const int sheet = builder.mesh(quad(1.2, 1.2), kGrey);
    builder.place(sheet, {.position = {-2.5, 1.5, 2.2}, .scale = {1.0, -1.0, 1.0}});
    builder.place(sheet, {{2.0, 0.6, 1.5}, turn(-90.0, kZ)});
    return shoot(std::move(builder), sun(), low_sun());
}

inline scene::Scene pencil_spot() {
    return shoot(still_life(), spot(1.5e5F, 0.8, 1.0), aim({-170.0, 125.0, 60.0}, {}));
}

inline scene::Scene hemisphere_spot() {
    const glm::dvec3 lamp{-0.6, 2.3, 0.2};
    return shoot(still_life(), spot(20.0F, 80.0, 90.0), aim(lamp, lamp - kY));
}

inline scene::Scene all_moving(const scene::Light& light, const Motion& motion) {
    Builder builder = still_life();
    builder.track(builder.light(light, {}), motion);
    builder.track(builder.camera({}, {}), [](double time) {
        return aim(on_circle(0.3 * time, 6.0 + std::sin(time), 3.5), 0.3 * kY);
    });
    return builder.finish();
}

}  // namespace hard

inline std::vector<HardScene> hard_scenes() {
    using namespace hard;
    const auto turning = [](double time) { return sun_from(-125.0 + 12.0 * time, 27.0); };
    const auto circling = [](double time) {
        return Placement{on_circle(0.8 * time - 2.0, 3.2, 2.8)};
    };
    return {{"orthographic", orthographic()},
            {"telephoto", telephoto()},
            {"tiny", shoot(still_life(1e-3), sun(), low_sun(), 1e-3)},
            {"huge", shoot(still_life(1e4), sun(), low_sun(), 1e4)},
            {"long_triangles", long_triangles()},
            {"mirrored", mirrored()},
            {"pencil_spot", pencil_spot()},
            {"hemisphere_spot", hemisphere_spot()},
            {"moving_sun", all_moving(sun(), turning), 1.0},
            {"moving_point", all_moving(point(30.0F), circling), 1.0}};
}

}  // namespace gnomon::test
