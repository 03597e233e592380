// Each mistake is refused with a message of its own, and changes nothing.
#include <set>
#include <string_view>

#include "core/rig.h"

namespace gnomon::test {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

template <class T>
struct Mistake {
    const char* named;  // a part of the message
    T options;
};

class Errors : public testing::Test {
public:
    void SetUp() override { rig.step(); }

    void TearDown() override {
        EXPECT_TRUE(rig.step().empty());
        EXPECT_EQ(rig->stats().views_cached, 1U);
    }

    void expect_named(const Status& status, const char* named) {
        EXPECT_EQ(status.error, Error::InvalidArgument) << named;
        EXPECT_NE(std::string_view(status.message).find(named), std::string_view::npos)
            << named << " is not in: " << status.message;
        EXPECT_TRUE(messages.insert(status.message).second) << status.message;
    }

    void expect_refused(std::initializer_list<Mistake<LightOptions>> mistakes) {
        for (const auto& [named, options] : mistakes) {
            expect_named(rig->add_light(options).status, named);
            EXPECT_FALSE(rig->set_light(light, options));
        }
    }

    Rig rig;
    LightId light = rig.add(spot_at({0, 4, 0}));
    CasterId caster = rig.add(cube({0, 1, 0}));
    std::set<std::string_view> messages;
};

TEST_F(Errors, StaleHandles) {
    const LightId old_light = rig.add(point_at({0, 0, 99}));
    const CasterId old_caster = rig.add(cube({0, 0, 40}));
    must(rig->remove_light(old_light));
    must(rig->remove_caster(old_caster));
    const auto expect_stale = [&](LightId l, CasterId c) {
        for (const Status& status :
             {rig->set_light(l, {}), rig->remove_light(l), rig->invalidate(l),
              rig->light_state(l).status, rig->set_caster(c, {}), rig->move_caster(c, kIdentity),
              rig->touch_caster(c), rig->remove_caster(c)}) {
            EXPECT_EQ(status.error, Error::StaleHandle);
        }
    };
    expect_stale(old_light, old_caster);
    expect_stale({1, 2}, {1, 2});
    expect_stale({}, {});
    expect_stale({99, 1}, {99, 1});
    EXPECT_EQ(rig.add(point_at({0, 0, 99})).index, old_light.index);
    EXPECT_EQ(rig.add(cube({0, 0, 40})).index, old_caster.index);
    expect_stale(old_light, old_caster);
}

TEST_F(Errors, CallsOutOfOrder) {
    EXPECT_EQ(rig->commit().error, Error::OutOfOrder);
    EXPECT_EQ(rig->abandon().error, Error::OutOfOrder);
    const Camera camera = rig.shot.camera();
    rig.frame.cameras = {&camera, 1};
    must(rig->plan(rig.frame));
    EXPECT_EQ(rig->plan(rig.frame).status.error, Error::OutOfOrder);
    must(rig->commit());
}

TEST_F(Errors, Limits) {
    Rig small({.max_lights = 9});
    for (int i = 0; i < 8; ++i) {
        small.add(LightOptions{});
    }
    EXPECT_EQ(small->add_light({}).status.error, Error::LimitExceeded);
    const LightId last = small.add(spot_at({0, 4, 0}));
    EXPECT_EQ(small->set_light(last, {}).error, Error::LimitExceeded);
    EXPECT_EQ(small->add_light(spot_at({0, 4, 0})).status.error, Error::LimitExceeded);
    must(small->remove_light({0, 1}));
    EXPECT_TRUE(small->set_light(last, {}));
}

TEST_F(Errors, PlannerOptions) {
    for (const auto& [named, options] : std::initializer_list<Mistake<PlannerOptions>>{
             {"convention", {.conventions = {.y_axis = YAxis{9}}}},
             {"max_lights", {.max_lights = 0}},
             {"memory_budget", {.memory_budget = 1000}},
             {"max_texture_size", {.max_texture_size = 100}},
             {"min_tile", {.min_tile = 48}},
             {"filters", {.filters = 0x100}},
             {"version", {.shader_version = 0}}}) {
        expect_named(Planner::create(stated(options)).status, named);
    }
}

TEST_F(Errors, SettingsThatThePlannerWasMadeWithout) {
    Rig lean({.static_cache = false,
              .filters = kAllFilters & ~filter_bit(Filter::Hard),
              .soft_lights = false});
    expect_named(lean->add_light({.filter = {.kind = Filter::Hard}}).status, "filters");
    expect_named(lean->add_light({.filter = {.kind = Filter::Esm}}).status, "static_cache");
    expect_named(lean->add_light({.angular_diameter = 0.01F}).status, "soft_lights");
}

TEST_F(Errors, Casters) {
    expect_named(rig->move_caster(caster, at({0, kNan, 0})), "NaN");
    expect_named(rig->move_caster(caster, matrix_of(glm::transpose(mat_of(at({1, 2, 3}))))),
                 "transposed");
    expect_named(rig->set_caster(caster, {.bounds = {{1, 0, 0}, {0, 0, 0}}}), "bounds");
    EXPECT_FALSE(rig->add_caster({.bounds = {{0, 0, 0}, {kFarAway, 0, 0}}}));
}

TEST_F(Errors, FramesAndCameras) {
    const Camera good = rig.shot.camera();
    const std::array<Camera, 5> five{good, good, good, good, good};
    const auto one = std::span(five).first(1);
    expect_named(rig->plan({}).status, "cameras");
    EXPECT_FALSE(rig->plan({.cameras = five}));
    expect_named(rig->plan({.cameras = one, .origin = {kNan, 0, 0}}).status, "origin");
    expect_named(rig->plan({.cameras = one, .receivers = Bounds{{1, 0, 0}}}).status, "receivers");

    const dmat4 view = mat_of(good.view);
    for (const auto& [named, camera] : std::initializer_list<Mistake<Camera>>{
             {"NaN", {at({kNan, 0, 0}), good.projection, 8, 8}},
             {"transposed", {matrix_of(glm::transpose(view)), good.projection, 8, 8}},
             {"scales", {matrix_of(glm::scale(view, dvec3(2.0))), good.projection, 8, 8}},
             {"width", {good.view, good.projection, 0, 8}},
             {"visible", {good.view, good.projection, 8, 8, 5.0F, 1.0F}},
             {"reversed_z", rig.shot.camera({.reversed_z = true})}}) {
        const std::array cameras{good, camera};
        expect_named(rig->plan({.cameras = cameras}).status, named);
    }
    Camera flattened = good;
    flattened.projection[0] = 0.0;
    for (const Camera& camera : {Camera{.width = 8, .height = 8}, flattened,
                                 rig.shot.camera({.handedness = Handedness::Left})}) {
        EXPECT_FALSE(rig->plan({.cameras = {&camera, 1}}));
    }
}

TEST_F(Errors, Lights) {
    constexpr LightType kSpot = LightType::Spot;
    expect_refused({
        {"type", {.type = LightType{7}}},
        {"position", {.position = {0, kNan, 0}}},
        {"direction", {.direction = {0, 0, 0}}},
        {"range must", {.type = kSpot, .range = 0.0F}},
        {"no range", {.range = 5.0F}},
        {"cone_angle", {.type = kSpot, .cone_angle = 45.0F}},
        {"angular_diameter must", {.angular_diameter = 0.53F}},
        {"angular_diameter is", {.type = kSpot, .angular_diameter = 0.1F}},
        {"radius must", {.type = kSpot, .radius = -1.0F}},
        {"radius is", {.radius = 1.0F}},
        {"priority", {.priority = kNan}},
        {"resolution", {.resolution = 1000}},
        {"bias.constant", {.bias = BiasOptions{.constant = -1.0F}}},
        {"fixed planes", {.type = kSpot, .bias = BiasOptions{.constant = 1e-4F}}},
        {"secant_limit", {.bias = BiasOptions{.secant_limit = 0.0F}}},
        {"bias.slope", {.bias = BiasOptions{.slope = kNan}}},
        {"scale_by_cascade", {.type = kSpot, .bias = BiasOptions{.scale_by_cascade = true}}},
    });
}

TEST_F(Errors, Filters) {
    using enum Filter;
    expect_refused({
        {"kind", {.filter = {.kind = Filter{200}}}},
        {"size", {.angular_diameter = 0.1F, .filter = {.kind = Hard}}},
        {"filter.square", {.filter = {.square = {.size = 3}}}},
        {"filter.pcss", {.filter = {.pcss = {.search_samples = 8}}}},
        {"filter.esm", {.filter = {.esm = {.exponent = 9.0F}}}},
        {"3, 5 or 7", {.filter = {.kind = Square, .square = {.size = 4}}}},
        {"tent", {.filter = {.kind = Square, .square = {3, SquareTaps::Tent}}}},
        {"search_samples", {.filter = {.kind = Pcss, .pcss = {.search_samples = 0}}}},
        {"filter_samples", {.filter = {.kind = Pcss, .pcss = {.filter_samples = 65}}}},
        {"min_radius", {.filter = {.kind = Pcss, .pcss = {.min_radius = 40.0F}}}},
        {"relative_size must", {.filter = {.kind = Pcss, .pcss = {.relative_size = -1.0F}}}},
        {"both",
         {.angular_diameter = 0.1F, .filter = {.kind = Pcss, .pcss = {.relative_size = 1}}}},
        {"exponent", {.filter = {.kind = Esm, .esm = {.exponent = 100.0F}}}},
        {"blur_samples", {.filter = {.kind = Esm, .esm = {.blur_samples = 7}}}},
        {"blur_scale", {.filter = {.kind = Esm, .esm = {.blur_scale = 3}}}},
        {"darkness", {.filter = {.darkness = 2.0F}}},
        {"min_visibility", {.filter = {.min_visibility = -1.0F}}},
        {"edge_falloff must", {.filter = {.edge_falloff = 2.0F}}},
        {"rim", {.filter = {.edge_falloff = 0.5F}}},
    });
}

TEST_F(Errors, Fits) {
    using enum Fit;
    constexpr LightType kSpot = LightType::Spot;
    expect_refused({
        {"fit.kind", {.fit = {.kind = Fit{9}}}},
        {"for spots", {.fit = {.kind = Frustum}}},
        {"for suns", {.type = kSpot, .fit = {.kind = Slices}}},
        {"cascades needs", {.fit = {.cascades = 2}}},
        {"split_weight needs", {.fit = {.split_weight = 0.1F}}},
        {"splits needs", {.fit = {.splits = {1, 2, 3}}}},
        {"blend needs", {.fit = {.blend = 0.0F}}},
        {"depth_padding needs", {.fit = {.depth_padding = 1.0F}}},
        {"snap needs", {.fit = {.snap = false}}},
        {"distance is", {.type = kSpot, .fit = {.distance = 5.0F}}},
        {"bounds needs", {.fit = {.bounds = Bounds{}}}},
        {"half_extent needs", {.fit = {.half_extent = 1.0F}}},
        {"near_plane needs", {.fit = {.near_plane = 1.0F}}},
        {"far_plane needs", {.fit = {.far_plane = 1.0F}}},
        {"field_of_view needs", {.fit = {.field_of_view = 1.0F}}},
        {"cascades must", {.fit = {.kind = Slices, .cascades = 5}}},
        {"split_weight must", {.fit = {.kind = Slices, .split_weight = 2.0F}}},
        {"splits must", {.fit = {.kind = Slices, .splits = {3, 2, 1}}}},
        {"blend must", {.fit = {.kind = Slices, .blend = -1.0F}}},
        {"distance must", {.fit = {.distance = 0.0F}}},
        {"bounds must", {.fit = {.kind = Casters, .bounds = Bounds{{1, 0, 0}}}}},
        {"half_extent must", {.fit = {.kind = Box, .half_extent = 0.0F}}},
        {"depth_padding must", {.fit = {.kind = Slices, .depth_padding = -1.0F}}},
        {"near_plane must", {.fit = {.kind = Slices, .near_plane = -1.0F}}},
        {"beyond", {.fit = {.kind = Box}}},
        {"near_plane above", {.type = kSpot, .fit = {.kind = Frustum, .far_plane = 9.0F}}},
        {"field_of_view must",
         {.type = kSpot,
          .fit = {.kind = Frustum, .near_plane = 1, .far_plane = 9, .field_of_view = 4}}},
    });
}

}  // namespace
}  // namespace gnomon::test
