// Any projection that a host can draw with, under any conventions, has its picture covered.
#include "core/shapes.h"

namespace gnomon::test {
namespace {

// Column-major, so [column][row].
void set_row(dmat4& matrix, int row, const dvec4& values) {
    for (int column = 0; column < 4; ++column) {
        matrix[column][row] = values[column];
    }
}

class Lens {
public:
    explicit Lens(uint32_t seed)
        : dice(seed),
          conventions{static_cast<DepthRange>(seed % 2), seed / 2 % 2 == 1,
                      static_cast<YAxis>(seed / 8 % 3), static_cast<Handedness>(seed / 4 % 2)},
          shot{.eye = dice.within(20.0),
               .forward = dice.direction(),
               .orthographic = dice.one_in(3),
               .shift = dvec2(dice.within(dice.one_in(3) ? 1.5 : 0.0)),
               .width = dice.one_in(8) ? 1 : 200 + dice.below(600),
               .height = dice.one_in(8) ? 1 : 200 + dice.below(600)} {
        shot.half_height = (shot.orthographic ? 10.0 : 0.5) * dice.log_between(0.2, 2.0) /
                           std::max(1.0, 0.5 * shot.width / shot.height);
        projection = shot.projection(conventions);
        if (dice.one_in(3)) {
            shear();
        }
        if (dice.one_in(2)) {
            tilt_near_plane();
        }
        if (dice.one_in(4)) {
            set_row(projection, 0, -glm::transpose(projection)[0]);  // a mirror's
        }
        projection *= dice.one_in(4) ? dice.log_between(0.1, 10.0) : 1.0;
    }

    Camera camera() const {
        return {matrix_of(view()), matrix_of(projection), shot.width, shot.height};
    }

    // A place in the world that the GPU would not clip, if this try finds one.
    std::optional<dvec3> visible_point() {
        const double share =
            dice.one_in(2) ? dice.between(0.001, 0.999) : 1.0 - dice.log_between(1e-5, 0.9);
        const dvec2 place = glm::clamp(dvec2(dice.within(1.3)), -0.999, 0.999);
        const dvec4 point = glm::inverse(projection * view()) *
                            dvec4(place, glm::mix(near_z(), far_z(), share), 1.0);
        const bool near_enough = glm::length(dvec3(point)) < 150.0 * point.w;
        return near_enough ? std::optional(dvec3(point) / point.w) : std::nullopt;
    }

    Dice dice;
    Conventions conventions;
    Shot shot;
    dmat4 projection{};

private:
    dmat4 view() const { return shot.view(conventions.handedness); }
    double lowest() const { return conventions.depth_range == DepthRange::ZeroToOne ? 0.0 : -1.0; }
    double near_z() const { return conventions.reversed_z ? 1.0 : lowest(); }
    double far_z() const { return conventions.reversed_z ? lowest() : 1.0; }

    // A cabinet projection, or in perspective an eye set to one side.
    void shear() {
        dmat4 slant(1.0);
        slant[shot.orthographic ? 2 : 3] += dvec4(dvec2(dice.within(1.0)), 0.0, 0.0);
        projection = projection * slant;
    }

    // As for water (Lengyel 2005).
    void tilt_near_plane() {
        const double ahead = conventions.handedness == Handedness::Right ? -1.0 : 1.0;
        const dvec3 normal(dvec2(dice.within(1.0)),
                           ahead * (dice.between(-0.2, 1.0) + (shot.orthographic ? 2.3 : 0.0)));
        const dvec4 plane = dvec4(normal, -dice.between(2.1, 5.0)) * dice.log_between(0.01, 1.0);
        set_row(projection, 2,
                near_z() * glm::transpose(projection)[3] + (far_z() - near_z()) * plane);
    }
};

TEST(Projections, AllHaveEveryVisiblePointInAView) {
    size_t checked = 0;
    for (uint32_t seed = 0; seed < 960; ++seed) {
        SCOPED_TRACE(seed);
        Lens lens(seed);
        Rig rig({.conventions = lens.conventions, .max_lights = 1, .memory_budget = 4 * kMebibyte});
        rig.frame.receivers = bounds_of(dvec3(0.0), dvec3(150.0));
        const bool sun = !lens.dice.one_in(3);
        LightOptions light =
            sun ? sun_along(lens.dice.direction()) : point_at(lens.dice.within(30.0), kUnlimited);
        light.fit.kind = sun && lens.dice.one_in(3) ? Fit::Slices : Fit::Automatic;
        rig.add(light);
        rig.step(lens.camera());
        const std::vector<DrawnView> views = rig.views();
        const double lowest = seed % 2 == 0 ? 0.0 : -1.0;
        for (int i = 0; i < 40; ++i) {
            if (const std::optional<dvec3> point = lens.visible_point()) {
                ++checked;
                ASSERT_TRUE(any_of(views, [&](const DrawnView& view) {
                    const dvec4 c = view.clip(*point);
                    return std::max({std::abs(c.x), std::abs(c.y), c.z}) <= c.w &&
                           c.z >= lowest * c.w;
                }));
            }
        }
    }
    EXPECT_GT(checked, 20'000U);
}

TEST(Projections, ThatAreTransposedOrStartAtTheEyeAreRefusedByName) {
    for (uint32_t seed = 0; seed < 48; ++seed) {
        const Conventions conventions = Lens(seed).conventions;
        for (const MethodSet methods : {kAtlas, kRays}) {
            Rig rig({.conventions = conventions, .memory_budget = kMebibyte, .methods = methods});
            rig.shot.orthographic = seed >= 24;
            Camera camera = rig.shot.camera(conventions);
            camera.projection = matrix_of(glm::transpose(mat_of(camera.projection)));
            EXPECT_TRUE(refuses(rig->plan({.cameras = {&camera, 1}}).status, "transposed"));
            camera = Shot{.near = 1e-300}.camera(conventions);
            EXPECT_TRUE(refuses(rig->plan({.cameras = {&camera, 1}}).status, "at the eye"));
        }
    }
}

}  // namespace
}  // namespace gnomon::test
