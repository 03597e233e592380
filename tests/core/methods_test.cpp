// Which method serves each light and each caster.
#include "core/shapes.h"

namespace gnomon::test {
namespace {

CasterId add_square(Rig& rig, Geometry material = {}) {
    material.mesh = must(rig->add_mesh(square()));
    return must(rig->add_caster({.transform = at({0, 1, 0})}, material));
}

TEST(Methods, AHostThatNamesNoneKeepsTheAtlas) {
    Rig rig;
    const LightId sun = rig.add(sun_along({1, -2, 1}));
    const CasterId caster = add_square(rig);
    EXPECT_TRUE(is_drawn(rig.step(), caster));
    EXPECT_EQ(rig.state(sun).method, Method::Atlas);
    EXPECT_EQ(rig.plan.buffer_size, 0U);
    EXPECT_TRUE(refuses(rig->add_light({.method = Method::Rays}).status, "methods"));
    EXPECT_TRUE(refuses(rig->add_light({.method = Method::Pages}).status, "Vulkan"));
}

TEST(Methods, MapsNeedConventionsAndRaysDoNot) {
    EXPECT_TRUE(refuses(Planner::create().status, "kOpenGlConventions"));
    EXPECT_TRUE(refuses(Planner::create({.methods = kRays | kAtlas}).status, "conventions"));
    EXPECT_TRUE(Planner::create({.methods = kRays}));
}

TEST(Methods, RaysAloneHaveNoAtlasAndTakeAnyNumberOfSunsAndCameras) {
    Rig rig({.methods = kRays});
    add_square(rig);
    for (int i = 0; i < 20; ++i) {
        rig.add(sun_along({i, -2, 1}));
    }
    const LightId behind = rig.add(point_at({0, 0, 90}));
    for (const size_t count : {1, 9, 0}) {
        EXPECT_TRUE(rig.step(std::vector(count, rig.shot.camera())).empty());
        EXPECT_TRUE(rig.plan.receiver_bytes.empty());
        EXPECT_EQ(rig.state(behind).visible, count == 0);
        EXPECT_EQ(rig->stats().lights_traced, count == 0 ? 21U : 20U);
    }
    EXPECT_EQ(rig->atlas(), Rect{});
    EXPECT_EQ(rig->receiver_capacity(), 0U);
}

TEST(Methods, RaysAloneRefuseWhatOnlyTheAtlasCanShow) {
    Rig rig({.methods = kRays});
    EXPECT_TRUE(refuses(rig->add_light(with_quality({}, Quality::High)).status, "only the atlas"));
    rig.add(cube({0, 1, 0}));
    EXPECT_TRUE(refuses(rig->plan({}).status, "no geometry"));
}

TEST(Methods, EachLightTakesTheFirstThatSuitsItOrTheOneThatItNames) {
    Rig rig({.methods = kRays | kAtlas});
    const CasterId caster = add_square(rig);
    const LightId plain = rig.add(LightOptions{});
    EXPECT_EQ(rig.state(plain).method, Method::Automatic);
    EXPECT_TRUE(rig.step().empty());
    EXPECT_EQ(rig.state(plain).method, Method::Rays);
    for (const LightOptions& light : {with_quality({}, Quality::Low), with_preset({}, Preset::Wgpu),
                                      LightOptions{.method = Method::Atlas}}) {
        must(rig->set_light(plain, light));
        EXPECT_TRUE(is_drawn(rig.step(), caster));
        EXPECT_EQ(rig.state(plain).method, Method::Atlas);
    }
    EXPECT_TRUE(refuses(rig->add_light(with_quality({.method = Method::Rays}, Quality::Low)).status,
                        "resolution"));
    must(rig->set_light(plain, {}));
    EXPECT_TRUE(rig.step().empty());
    EXPECT_EQ(rig->stats().tiles, 0U);
}

TEST(Methods, TheLimitsOfMapsBindOnlyFramesThatNeedMaps) {
    Rig rig({.methods = kRays | kAtlas});
    add_square(rig);
    const std::vector five(5, rig.shot.camera());
    const LightId first = rig.add(LightOptions{});
    rig.step(five);
    must(rig->set_light(first, {.method = Method::Atlas}));
    EXPECT_TRUE(refuses(rig->plan({.cameras = five}).status, "4 cameras"));
    EXPECT_TRUE(refuses(rig->plan({}).status, "4 cameras"));
    for (int i = 0; i < 8; ++i) {
        rig.add(LightOptions{});
    }
    rig.step();
    EXPECT_EQ(rig->stats().lights_traced, 8U);
    rig.add(cube({0, 3, 0}));
    EXPECT_TRUE(
        refuses(rig->plan({.cameras = {five.data(), 1}}).status, "8 suns", Error::LimitExceeded));
}

TEST(Methods, CastersThatOnlyTheHostCanDrawStayInMapsBesideRays) {
    Rig rig({.methods = kRays | kAtlas});
    const LightId sun = rig.add(LightOptions{});
    const CasterId meshed = add_square(rig);
    rig.step();
    const CasterId drawn = rig.add(cube({0, 3, 0}));
    EXPECT_TRUE(is_drawn(rig.step(), drawn));
    EXPECT_FALSE(is_drawn(rig.plan.commands, meshed));
    EXPECT_EQ(rig.state(sun).method, Method::Rays);
    must(rig->remove_caster(drawn));
    EXPECT_TRUE(rig.step().empty());
    EXPECT_EQ(rig->stats().tiles, 0U);
}

TEST(Methods, MapsCatchUpWithEditsMadeWhileNoLightHadThem) {
    Rig rig({.methods = kRays | kAtlas});
    LightOptions spot = spot_at({0, 4, 0});
    const LightId light = rig.add(spot);
    const CasterId leaving = add_square(rig);
    const CasterId coming = add_square(rig);
    must(rig->move_caster(coming, at({40, 1, 0})));
    for (const Method method : {Method::Atlas, Method::Rays}) {
        spot.method = method;
        must(rig->set_light(light, spot));
        rig.step();
    }
    must(rig->move_caster(leaving, at({40, 1, 0})));
    must(rig->move_caster(coming, at({0, 1, 0})));
    rig.step();
    spot.method = Method::Atlas;
    must(rig->set_light(light, spot));
    EXPECT_TRUE(is_drawn(rig.step(), coming));
    EXPECT_FALSE(is_drawn(rig.plan.commands, leaving));
}

TEST(Methods, TranslucentCastersGoToRaysOrElseCastIfTheyStopHalf) {
    const std::array<std::pair<Geometry, bool>, 5> materials{{
        {{.blended = true, .opacity = 0.6F}, true},
        {{.blended = true, .opacity = 0.4F}, false},
        {{.tint = {1.0F, 0.2F, 1.0F}}, true},
        {{.tint = {0.0F, 0.8F, 0.0F}}, false},
        {{.blended = true, .opacity = 0.6F, .tint = {0.3F, 0.3F, 0.3F}}, false},
    }};
    for (const MethodSet methods : {kAtlas, kAtlas | kRays}) {
        for (const auto& [material, stops_half] : materials) {
            Rig rig({.memory_budget = kMebibyte, .methods = methods});
            rig.add(LightOptions{.method = Method::Atlas});
            const CasterId pane = add_square(rig, material);
            EXPECT_EQ(is_drawn(rig.step(), pane), stops_half && methods == kAtlas);
            must(rig->set_geometry(pane, {MeshId{0, 1}}));
            EXPECT_TRUE(is_drawn(rig.step(), pane));
        }
    }
}

TEST(Methods, MapsTakeTheSphereThatLooksAsLargeAsAShape) {
    const auto bytes_of = [](const LightOptions& light) {
        Rig rig({.memory_budget = kMebibyte});
        rig.add(light);
        rig.step();
        return std::vector(rig.plan.receiver_bytes.begin(), rig.plan.receiver_bytes.end());
    };
    LightOptions sphere = spot_at({0, 4, 0});
    LightOptions disc = sphere;
    disc.shape = LightShape::Disc;
    disc.width = 2.0F;
    disc.height = 0.125F;
    EXPECT_FALSE(bytes_of(disc) == bytes_of(sphere));
    sphere.radius = 0.25F;
    EXPECT_TRUE(bytes_of(disc) == bytes_of(sphere));
}

TEST(Methods, AnAbandonedPlansUploadsComeAgain) {
    const auto run = [](bool abandon) {
        Rig rig({.methods = kRays});
        HostBuffer buffer;
        rig.add(LightOptions{});
        const CasterId caster = add_square(rig);
        for (int frame = 0; frame < 4; ++frame) {
            must(rig->move_caster(caster, at({frame, 1, 0})));
            if (abandon) {
                must(rig->plan({}));
                must(rig->abandon());
            }
            rig.step(std::span<const Camera>{});
            buffer.take(rig.plan);
        }
        return buffer.bytes;
    };
    EXPECT_TRUE(run(true) == run(false));
}

// A host whose shadows cost so many milliseconds at each effort, and which times them late.
class TimedHost : public testing::Test {
public:
    TimedHost() { add_square(rig); }

    // Returns how often the effort changed.
    int run(int frames) {
        int changes = 0;
        for (int frame = 0; frame < frames; ++frame) {
            const Effort before = effort();
            rig.frame.measured_ms = in_flight[frame % in_flight.size()];
            rig.step();
            const double noise = dice.between(0.9, 1.1) * (dice.one_in(40) ? 10.0 : 1.0);
            in_flight[frame % in_flight.size()] =
                static_cast<float>(costs[static_cast<size_t>(effort())] * noise);
            changes += effort() != before ? 1 : 0;
        }
        return changes;
    }
    Effort effort() { return rig->stats().effort; }

    Rig rig{{.memory_budget = kMebibyte, .methods = kRays | kAtlas}};
    LightId automatic = rig.add(spot_at({0, 4, 0}));
    LightId pinned = rig.add(LightOptions{.method = Method::Rays});
    std::array<double, 4> costs{8.0, 4.0, 0.0, 1.0};
    std::array<float, 3> in_flight{};
    Dice dice{9};
};

TEST_F(TimedHost, WithNoBudgetKeepsFullEffortWhateverItMeasures) {
    EXPECT_EQ(run(300), 0);
    EXPECT_EQ(effort(), Effort::Full);
}

TEST_F(TimedHost, StepsDownOnlyAsFarAsItMustAndComesBack) {
    rig.frame.time_budget_ms = 10.0F;
    EXPECT_EQ(run(1000), 0);
    rig.frame.time_budget_ms = 5.0F;
    EXPECT_EQ(run(1000), 1);
    EXPECT_EQ(effort(), Effort::FewerRays);
    rig.frame.time_budget_ms = 2.0F;
    EXPECT_EQ(run(1000), 1);
    EXPECT_EQ(rig.state(automatic).method, Method::Atlas);
    EXPECT_EQ(rig.state(pinned).method, Method::Rays);
    costs = {1.0, 0.5, 0.0, 0.125};
    EXPECT_EQ(run(400), 2);
    EXPECT_EQ(effort(), Effort::Full);
    EXPECT_EQ(rig.state(automatic).method, Method::Rays);
}

TEST_F(TimedHost, DoesNotFlapAtTheEdgeOfItsBudget) {
    for (const float budget : {8.4F, 8.0F, 7.6F, 4.2F, 4.0F, 3.8F}) {
        rig.frame.time_budget_ms = budget;
        EXPECT_LE(run(2000), 1) << budget;
    }
}

TEST_F(TimedHost, TriesEverMoreSeldomWhenItsEstimateIsWrong) {
    rig.frame.time_budget_ms = 5.0F;
    costs = {100.0, 0.5, 0.0, 0.1};
    run(1000);
    EXPECT_EQ(run(5000), 0);
    EXPECT_EQ(effort(), Effort::FewerRays);
}

TEST_F(TimedHost, LeavesMapsThatCostMoreThanRays) {
    rig.frame.time_budget_ms = 2.0F;
    costs = {8.0, 4.0, 0.0, 9.0};
    run(200);
    EXPECT_EQ(run(3000), 0);
    EXPECT_EQ(effort(), Effort::FewerRays);
}

}  // namespace
}  // namespace gnomon::test
