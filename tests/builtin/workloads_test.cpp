#include <gtest/gtest.h>

#include <set>

#include "builtin/builder.h"
#include "builtin/builtin.h"
#include "reference/reference.h"
#include "scene/gltf.h"

namespace gnomon::builtin {
namespace {

scene::Scene named(std::string_view name) {
    std::optional<scene::Scene> scene = make(name);
    if (!scene) throw std::runtime_error("no such scene");
    return std::move(*scene);
}

scene::Pose pose_at(const scene::Scene& scene, double time) {
    scene::Poser poser(scene);
    poser.set_time(time - 0.25);
    poser.set_time(time);
    return poser.pose();
}

struct Census {
    int casters = 0;
    int cut_outs = 0;
    int movers = 0;
    int figures = 0;
    int shadowed_lights = 0;
    double triangles = 0.0;
    std::set<int> primitives;
};

Census census(const scene::Scene& scene) {
    const scene::Pose pose = pose_at(scene, 3.0);
    Census result{.movers = static_cast<int>(pose.changed.size())};
    for (const scene::Instance& instance : pose.instances) {
        if (!instance.casts_shadow) continue;
        const scene::Primitive& primitive = scene.primitives[instance.primitive];
        ++result.casters;
        result.cut_outs += scene.materials[primitive.material].alpha_mode == scene::AlphaMode::Mask;
        result.figures += !primitive.joints.empty();
        result.triangles += primitive.indices.size() / 3.0;
        result.primitives.insert(instance.primitive);
    }
    for (const scene::PosedLight& posed : pose.lights)
        result.shadowed_lights += posed.light.casts_shadow;
    return result;
}

// What the camera sees of one light, in a 64 x 36 picture.
reference::Score view_of(const reference::Tracer& tracer, const scene::Pose& pose, size_t light) {
    const reference::Truth truth = tracer.trace(pose.cameras.at(0), pose.lights.at(light), 64, 36);
    return reference::score(truth, std::vector<uint8_t>(truth.judged.size()));
}

void expect_light_and_shadow(std::string_view name, double least_shadowed, double most_shadowed) {
    const scene::Scene scene = named(name);
    for (const double time : {0.0, 7.0, 14.0, kClipSeconds}) {
        SCOPED_TRACE(testing::Message() << name << " at " << time << " s");
        const scene::Pose pose = pose_at(scene, time);
        const reference::Score view = view_of(reference::Tracer(scene, pose), pose, 0);
        EXPECT_GT(view.judged, 150);
        EXPECT_GT(view.shadowed, least_shadowed);
        EXPECT_LT(view.shadowed, most_shadowed);
    }
}

TEST(Builtin, KnowsOnlyItsOwnNames) {
    EXPECT_EQ(names().size(), 7U);
    EXPECT_FALSE(make("town").has_value());
}

TEST(Builtin, ScenesRepeatExactlyAndLastTwentySeconds) {
    for (const std::string_view name : {"demo", "stage", "city-sunset", "lamps"}) {
        const scene::Scene scene = named(name);
        EXPECT_TRUE(scene::encode_glb(scene) == scene::encode_glb(named(name))) << name;
        for (const scene::Channel& channel : scene.animations.at(0).channels) {
            ASSERT_EQ(channel.times.back(), 20.0F) << name;
        }
    }
}

TEST(Builtin, ShadowsStayInView) {
    expect_light_and_shadow("demo", 15.0, 60.0);
    expect_light_and_shadow("stage", 1.0, 30.0);
    expect_light_and_shadow("city", 15.0, 75.0);
    expect_light_and_shadow("city-sunset", 15.0, 80.0);
}

TEST(Demo, IsLightAndHasEveryKindOfLamp) {
    const scene::Scene scene = named("demo");
    EXPECT_LT(census(scene).triangles, 200e3);
    const scene::Pose pose = pose_at(scene, 0.0);
    ASSERT_EQ(pose.lights.size(), 3U);
    EXPECT_EQ(pose.lights[0].light.type, scene::LightType::Sun);
    EXPECT_EQ(pose.lights[1].light.type, scene::LightType::Point);
    EXPECT_EQ(pose.lights[2].light.type, scene::LightType::Spot);
}

TEST(Stage, HasOneCasterAndThreeShadowedSpotsOfEight) {
    const scene::Scene scene = named("stage");
    const Census counts = census(scene);
    EXPECT_EQ(counts.casters, 1);
    EXPECT_EQ(counts.figures, 1);
    const scene::Pose before = pose_at(scene, 1.0);
    const scene::Pose after = pose_at(scene, 2.0);
    ASSERT_EQ(before.lights.size(), 8U);
    for (size_t i = 0; i < before.lights.size(); ++i) {
        EXPECT_EQ(before.lights[i].light.casts_shadow, i < 3);
        EXPECT_NEAR(glm::degrees(before.lights[i].light.inner_cone), 15.0, 1e-6);
        EXPECT_NEAR(glm::degrees(before.lights[i].light.outer_cone), 28.0, 1e-6);
        EXPECT_NE(before.lights[i].position, after.lights[i].position);
    }
}

TEST(Stage, EndsAsItBegins) {
    const scene::Scene scene = named("stage");
    for (const scene::Channel& channel : scene.animations.at(0).channels) {
        const size_t width = channel.values.size() / channel.times.size();
        glm::vec4 first(0.0F);
        glm::vec4 last(0.0F);
        std::copy_n(channel.values.begin(), width, &first.x);
        std::copy_n(&channel.values[channel.values.size() - width], width, &last.x);
        if (channel.property == scene::Property::Rotation && glm::dot(first, last) < 0.0F)
            last = -last;
        EXPECT_LT(glm::distance(first, last), 1e-4F) << "node " << channel.node;
    }
}

TEST(Stage, TheFigureKeepsAFootOnTheFloor) {
    const scene::Scene scene = named("stage");
    for (int step = 0; step < 24; ++step) {
        const scene::Pose pose = pose_at(scene, 0.05 * step);
        const scene::Instance& figure = pose.instances.at(1);
        const scene::DeformedVertices posed = scene::deform(
            scene.primitives[figure.primitive], pose.deformations.at(figure.deformation));
        scene::Bounds bounds;
        for (const glm::vec3& p : posed.positions) bounds.add(figure.world * glm::dvec4(p, 1.0));
        EXPECT_NEAR(bounds.min.y, 0.0, 0.02) << "step " << step;
    }
}

TEST(City, HasTheStatedLoad) {
    for (const auto& [name, times] :
         {std::pair{"city", 1}, {"city-sunset", 1}, {"metropolis", 20}}) {
        SCOPED_TRACE(name);
        const Census counts = census(named(name));
        EXPECT_EQ(counts.casters, 4900 * times);
        EXPECT_EQ(counts.movers, 49 * times);
        EXPECT_NEAR(counts.triangles / times, 2.5e6, 0.05e6);
        EXPECT_GE(counts.primitives.size(), 50U);
        EXPECT_GT(counts.cut_outs, counts.casters / 10);
    }
}

TEST(City, TheCameraFliesAndTheSunTurnsOnlyAtSunset) {
    for (const std::string_view name : {"city", "city-sunset"}) {
        const scene::Scene scene = named(name);
        const scene::Pose before = pose_at(scene, 5.0);
        const scene::Pose after = pose_at(scene, 6.0);
        EXPECT_NEAR(glm::distance(before.cameras.at(0).world[3], after.cameras.at(0).world[3]),
                    11.0, 2.0);
        EXPECT_EQ(before.lights.at(0).direction != after.lights.at(0).direction,
                  name == "city-sunset");
    }
}

TEST(Lamps, HasTheStatedLoad) {
    const Census counts = census(named("lamps"));
    EXPECT_EQ(counts.shadowed_lights, 256);
    EXPECT_EQ(counts.casters, 2000);
    EXPECT_EQ(counts.figures, 16);
    EXPECT_EQ(counts.movers, 16);
}

TEST(Lamps, AtLeast64ReachThePicture) {
    const scene::Scene scene = named("lamps");
    for (const double time : {0.0, kClipSeconds}) {
        const scene::Pose pose = pose_at(scene, time);
        const reference::Tracer tracer(scene, pose);
        int reaching = 0;
        for (size_t light = 0; light < pose.lights.size() && reaching < 64; ++light) {
            const reference::Score view = view_of(tracer, pose, light);
            reaching += view.judged > 0 && view.shadowed < 100.0;
        }
        EXPECT_EQ(reaching, 64) << "at " << time << " s";
    }
}

}  // namespace
}  // namespace gnomon::builtin
