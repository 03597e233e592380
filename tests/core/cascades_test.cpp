// A sun's automatic cascades as the shaders find them: cropped to the shadows, and shared between
// cameras.
#include <cstring>

#include "core/rig.h"
#include "receiver/receiver_data.h"

namespace gnomon::test {
namespace {

using namespace detail::layout;

// Reads the first light's cascades from the receiver bytes. The frame's origin must be zero.
class SunReader {
public:
    explicit SunReader(const Plan& plan) : rows_(plan.receiver_bytes.size() / sizeof(glm::vec4)) {
        std::memcpy(rows_.data(), plan.receiver_bytes.data(), plan.receiver_bytes.size());
    }

    // The texels for a metre in the cascade that a camera picks by view depth; 0 if that does not
    // hold the point.
    double density(int camera, const Shot& shot, const dvec3& point) const {
        const auto light = static_cast<size_t>(rows_[GNOMON_LIGHTS].x);
        auto view = static_cast<size_t>(rows_[light + GNOMON_LIGHT_CASCADES][camera]);
        auto left = light == 0 ? 0.0F : rows_[light + GNOMON_LIGHT_CASCADES + 1][camera];
        for (; left > 0 && shot.depth_of(point) > rows_[view + GNOMON_VIEW_SPLIT].x; --left) {
            view += GNOMON_VIEW_ROWS;
        }
        if (left == 0) {
            return 0.0;
        }
        dvec3 local;
        for (int axis = 0; axis < 3; ++axis) {
            local[axis] = glm::dot(dvec4(rows_[view + GNOMON_VIEW_AXES + axis]), dvec4(point, 1.0));
        }
        const dvec4 scale(rows_[view + GNOMON_VIEW_SCALE]);
        const glm::vec4& rect = rows_[view + GNOMON_VIEW_RECT];
        const bool held = 2.0 * std::abs(local.x * scale.x) < rect.z &&
                          2.0 * std::abs(local.y * scale.y) < rect.w &&
                          scale.z + scale.w * local.z >= 0.0;
        return held ? scale.x : 0.0;
    }

private:
    std::vector<glm::vec4> rows_;
};

constexpr Bounds kFloor{{-200, 0, -200}, {200, 0, 200}};

// Where the ray from a point along a direction meets a level plane.
dvec3 cast_onto(double height, const dvec3& point, const dvec3& direction) {
    return point + direction * ((height - point.y) / direction.y);
}

TEST(Footprint, CascadesHoldEveryShadowThatCanBeSeen) {
    size_t checked = 0;
    for (uint32_t seed = 0; seed < 300; ++seed) {
        Dice dice(seed);
        Rig rig({.max_lights = 1, .memory_budget = 32 * kMebibyte});
        rig.frame.receivers.reset();
        const dvec3 direction = dice.within(1.0) * dvec3(2, 0, 2) - dvec3(0, 1, 0);
        rig.add(sun_along(direction));
        rig.add({.bounds = kFloor});
        std::vector<std::pair<CasterId, dvec3>> cubes(1 + dice.below(4));
        for (auto& [id, place] : cubes) {
            place = dice.within(10.0) + dvec3(0, 8, 0);
            id = rig.add(cube(place, 2.0));
        }
        for (int frame = 0; frame < 6; ++frame) {
            auto& [id, place] = dice.among(cubes);
            must(rig->move_caster(id, at(place += dice.within(0.5))));
            rig.shot.eye = dice.within(20.0) + dvec3(0, 18, 0);
            rig.shot.forward = glm::normalize(dice.within(5.0) - rig.shot.eye);
            rig.step();
            const SunReader reader(rig.plan);
            for (int i = 0; i < 30; ++i) {
                const dvec3 solid = dice.among(cubes).second + glm::clamp(dice.within(4), -2., 2.);
                for (const dvec3& point : {solid, cast_onto(0.0, solid, direction)}) {
                    checked += rig.shot.sees(point) ? 1 : 0;
                    ASSERT_TRUE(!rig.shot.sees(point) || reader.density(0, rig.shot, point) > 0.0)
                        << "seed " << seed << ", frame " << frame;
                }
            }
        }
    }
    EXPECT_GT(checked, 50'000U);
}

TEST(Footprint, OpenGroundTakesNoTexels) {
    const auto density_with = [](const Bounds& ground, bool casts) {
        Rig rig({.memory_budget = 8 * kMebibyte});
        rig.frame.receivers = ground;
        rig.add(sun_along({1, -2, 1}));
        rig.add({.bounds = ground, .layers = casts ? kAllLayers : 0});
        rig.add(cube({0, 0.4, 0}));
        rig.step();
        return SunReader(rig.plan).density(0, rig.shot, dvec3(0.0));
    };
    const double hilly = density_with({{-200, -1, -200}, {200, 0, 200}}, true);
    EXPECT_GT(hilly, 0.0);
    EXPECT_GT(density_with(kFloor, true), 4.0 * hilly);
    EXPECT_GT(density_with(kFloor, false), 4.0 * hilly);
}

TEST(Footprint, AFlatCasterStillShadesWhatIsUnderIt) {
    for (const bool camera_under : {false, true}) {
        Rig rig;
        rig.frame.receivers = camera_under ? std::nullopt : std::optional(kFloor);
        rig.add(sun_along({0, -1, 0}));
        rig.add({.bounds = {{-150, 0, -150}, {150, 0, 150}},
                 .transform = at({0, camera_under ? 3 : 1, 0})});
        rig.add(cube({90, 0, -90}));
        rig.step();
        EXPECT_GT(SunReader(rig.plan).density(0, rig.shot, dvec3(0.0)), 0.0);
    }
}

TEST(Footprint, TexelsSettleOnOneSizeAsTheCameraCircles) {
    Dice dice(1);
    Rig rig;
    rig.frame.receivers.reset();
    rig.add(sun_along({1, -2, 0.7}));
    rig.add({.bounds = kFloor});
    for (int i = 0; i < 20; ++i) {
        rig.add(cube(dice.within(8.0) * dvec3(1, 0, 1) + dvec3(0, 1, 0), 1.0));
    }
    double settled = 0.0;
    for (int degrees = 0; degrees < 720; ++degrees) {
        const double angle = glm::radians<double>(degrees);
        rig.shot.eye = {14.0 * std::cos(angle), 3.0, 14.0 * std::sin(angle)};
        rig.shot.forward = -glm::normalize(rig.shot.eye);
        rig.step();
        const double density = SunReader(rig.plan).density(0, rig.shot, dvec3(0.0));
        settled = degrees <= 360 ? density : settled;
        ASSERT_NEAR(density, settled, 1e-3 * settled) << degrees;
    }
    EXPECT_GT(settled, 0.0);
}

class TwoCameras : public testing::Test {
public:
    void SetUp() override {
        rig.frame.receivers = Bounds{{-200, 0, -200}, {200, 10, 200}};
        rig.add(sun_along({1, -2, 1}));
    }

    // Returns the tiles in use, having checked that each camera finds all that it sees.
    uint32_t step() {
        rig.step(std::array{shots[0].camera(), shots[1].camera()});
        const SunReader reader(rig.plan);
        for (int camera = 0; camera < 2; ++camera) {
            for (int i = 0; i < 100; ++i) {
                const dvec2 rim = glm::clamp(dvec2(dice.within(1.5)), -1.0, 1.0);
                const dvec3 point = shots[camera].point(rim, dice.log_between(0.1, 99.0));
                EXPECT_TRUE(point.y < 0.0 || point.y > 10.0 ||
                            reader.density(camera, shots[camera], point) > 0.0);
            }
        }
        return rig->stats().active_tiles;
    }

    Dice dice{9};
    Rig rig;
    std::array<Shot, 2> shots;
};

TEST_F(TwoCameras, AStereoPairSharesOneSetOfCascades) {
    for (int frame = 0; frame < 100 && !HasFailure(); ++frame) {
        const double heading = 0.07 * frame;
        const double cant = frame < 50 ? 0.0 : 0.05;
        for (int eye = 0; eye < 2; ++eye) {
            const double side = 2 * eye - 1;
            const double angle = heading + side * cant;
            shots[eye].eye = dvec3(0.1 * frame, 2, 0) +
                             0.032 * side * dvec3(std::cos(heading), 0, std::sin(heading));
            shots[eye].forward = {std::sin(angle), 0.0, -std::cos(angle)};
            shots[eye].shift.x = -0.1 * side;
        }
        EXPECT_EQ(step(), 1U) << frame;
    }
    step();
    EXPECT_TRUE(rig.plan.commands.empty());
}

TEST_F(TwoCameras, ThatSeeDifferentThingsKeepTheirOwn) {
    for (const Shot& other : {Shot{.eye = {30, 2, 10}}, Shot{.forward = {1, 0, 0}},
                              Shot{.half_height = 0.1}, Shot{.orthographic = true}}) {
        shots[1] = other;
        EXPECT_EQ(step(), 2U);
        shots[1] = shots[0];
        EXPECT_EQ(step(), 1U);
    }
}

TEST_F(TwoCameras, PartOnceAsTheyDriftApart) {
    uint32_t tiles = 1;
    for (int frame = 0; frame < 200 && !HasFailure(); ++frame) {
        shots[1].eye.x = 0.01 * frame + 0.02 * (frame % 2);
        const uint32_t before = std::exchange(tiles, step());
        EXPECT_GE(tiles, before) << frame;
    }
    EXPECT_EQ(tiles, 2U);
}

}  // namespace
}  // namespace gnomon::test
