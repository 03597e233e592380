#include "scene/pose.h"
#include "builtin/builder.h"
#include "scene/staging.h"
#include "scene/support.h"

namespace gnomon::scene::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

glm::dmat4 sampled(const Channel& channel, double time) {
    Scene scene = triangle_scene();
    scene.animations = {{.channels = {channel}}};
    Poser poser(scene);
    poser.set_time(time);
    return poser.pose().instances[0].world;
}

glm::dvec3 world_vertex(const Scene& scene, const Pose& pose, size_t vertex) {
    const Instance& instance = pose.instances[0];
    const auto shape = deform(scene.primitives[0], pose.deformations[instance.deformation]);
    return instance.world * glm::dvec4(shape.positions[vertex], 1.0);
}

// The triangle's last vertex follows node 2, one metre above node 1, which the others follow.
Scene skinned_scene(const glm::dvec3& origin) {
    Scene scene = triangle_scene();
    scene.primitives[0].joints = {{0, 0, 0, 0}, {0, 0, 0, 0}, {1, 0, 0, 0}};
    scene.primitives[0].weights.assign(3, {1, 0, 0, 0});
    scene.nodes = {{.translation = {5, 6, 7}, .mesh = 0, .skin = 0},
                   {.children = {2}, .translation = origin},
                   {.translation = {0, 1, 0}}};
    scene.roots = {0, 1};
    scene.skins = {{{1, 2}, {glm::dmat4(1.0), glm::dmat4(1.0)}}};
    scene.skins[0].inverse_bind[1][3].y = -1.0;
    return scene;
}

TEST(Animation, InterpolatesAndHoldsItsEnds) {
    Channel channel{.times = {0.1F, 2.1F}, .values = {1, 0, 0, 5, 0, 0}};
    EXPECT_EQ(sampled(channel, -3.0)[3].x, 1.0);
    EXPECT_NEAR(sampled(channel, 0.6)[3].x, 2.0, 1e-6);
    EXPECT_EQ(sampled(channel, 9.0)[3].x, 5.0);
    channel.interpolation = Interpolation::Step;
    channel.times = {0.0F, 0.1F};
    EXPECT_EQ(sampled(channel, 0.099)[3].x, 1.0);
    EXPECT_EQ(sampled(channel, 0.1)[3].x, 5.0);
}

TEST(Animation, SplineReproducesACubic) {
    // x = t^3 from t = 1 to 3, with slopes 3 and 27. The unused tangents hold 99.
    const Channel channel{.interpolation = Interpolation::CubicSpline,
                          .times = {1, 3},
                          .values = {99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0}};
    for (const double t : {1.0, 1.3, 2.0, 2.9, 3.0}) {
        EXPECT_NEAR(sampled(channel, t)[3].x, t * t * t, 1e-9);
    }
}

TEST(Animation, RotationTakesTheShortWayAtAnEvenRate) {
    const float half = std::sqrt(0.5F);
    const Channel channel{.property = Property::Rotation,
                          .times = {0, 1},
                          .values = {0, 0, 0, 1, 0, 0, -half, -half}};
    const double angle = glm::half_pi<double>() / 4.0;
    EXPECT_THAT(sampled(channel, 0.25)[0],
                is_near(glm::dvec4(std::cos(angle), std::sin(angle), 0, 0), 1e-6));
}

TEST(Posing, ChangedListsOnlyWhatMoved) {
    Scene scene = triangle_scene();
    scene.nodes = {{.mesh = 0}, {.children = {2}}, {.mesh = 0}, {.mesh = 0}};
    scene.nodes[2].instances.assign(2, glm::dmat4(1.0));
    scene.roots = {0, 1, 3};
    scene.animations = {
        {.channels = {{.node = 1, .times = {0, 1, 2}, .values = {0, 0, 0, 0.3F, 0, 0, 0.3F, 0, 0}},
                      {.node = 3, .times = {0}, .values = {0, 0, 0}}}}};
    Poser poser(scene);
    EXPECT_THAT(poser.pose().changed, IsEmpty());
    poser.set_time(1.1);
    EXPECT_THAT(poser.pose().changed, ElementsAre(1, 2));
    poser.set_time(1.7);
    EXPECT_THAT(poser.pose().changed, IsEmpty());
}

TEST(Posing, LightsAndCamerasAreDepthFirstAndUnscaled) {
    const glm::dquat down = glm::angleAxis(-glm::half_pi<double>(), glm::dvec3(1, 0, 0));
    const Scene scene{.roots = {1, 0},
                      .nodes = {{.light = 0},
                                {.children = {2}, .rotation = down, .scale = {-2, 3, 4}},
                                {.translation = {0, 0, 1}, .light = 1, .camera = 0},
                                {.light = 0}},
                      .lights = {{.intensity = 1}, {.intensity = 2}},
                      .cameras = {{}}};
    const Poser poser(scene);
    const Pose& pose = poser.pose();
    ASSERT_EQ(pose.lights.size(), 2U);
    EXPECT_EQ(pose.lights[0].light.intensity, 2.0F);
    EXPECT_THAT(pose.lights[0].position, is_near(glm::dvec3(0, 4, 0), 1e-12));
    EXPECT_THAT(pose.lights[0].direction, is_near(glm::dvec3(0, -1, 0), 1e-12));
    EXPECT_NEAR(glm::determinant(pose.cameras[0].world), 1.0, 1e-12);
}

TEST(Posing, RefusesAnAbsentAnimationAndOverflow) {
    Scene scene = triangle_scene();
    EXPECT_THAT([&] { return Poser(scene, 1); }, refuses("no animation 1"));
    scene.nodes = {{.children = {1}, .scale = glm::dvec3(1e30)}, {.scale = glm::dvec3(1e30)}};
    EXPECT_THAT([&] { return Poser(scene); }, refuses("is too large or too far away"));
}

TEST(Skinning, IsExactFarAwayAndIgnoresTheMeshNode) {
    const glm::dvec3 origin(15000.0001, 0.0, -15000.0002);
    Scene scene = skinned_scene(origin);
    scene.roots = {0};  // the skeleton need not be shown
    scene.animations = {{.channels = {{.node = 2, .times = {0, 1}, .values = {0, 1, 0, 2, 1, 0}},
                                      {.node = 0, .times = {1, 2}, .values = {0, 0, 0, 9, 9, 9}}}}};
    Poser poser(scene);
    poser.set_time(1.0);
    EXPECT_THAT(poser.pose().changed, ElementsAre(0));
    EXPECT_THAT(world_vertex(scene, poser.pose(), 2), is_near(origin + glm::dvec3(2, 1, 0), 1e-6));
    EXPECT_THAT(world_bounds(poser.pose()).max, is_near(origin + glm::dvec3(2, 1, 0), 1e-4));
    poser.set_time(2.0);
    EXPECT_THAT(poser.pose().changed, IsEmpty());
}

TEST(Skinning, MirroredSkeletonMirrorsTheInstance) {
    Scene scene = skinned_scene({0, 0, 0});
    scene.nodes[1].scale.z = -1.0;
    const Poser poser(scene);
    EXPECT_LT(glm::determinant(poser.pose().instances[0].world), 0.0);
    EXPECT_THAT(world_vertex(scene, poser.pose(), 1), is_near(glm::dvec3(1, 0, 0), 1e-6));
}

TEST(Skinning, MorphsComeFirst) {
    Scene scene = skinned_scene({0, 0, 0});
    scene.primitives[0].normals.assign(3, {0, 0, 1});
    scene.primitives[0].targets = {{.positions = {{0, 0, 0}, {4, 0, 0}, {0, 0, 0}},
                                    .normals = {{2, 0, 0}, {0, 0, 0}, {0, 0, 0}}}};
    scene.nodes[0].morph_weights = {0.5F};
    scene.nodes[1].rotation = glm::angleAxis(glm::half_pi<double>(), glm::dvec3(0, 0, 1));
    const Poser poser(scene);
    EXPECT_THAT(world_vertex(scene, poser.pose(), 1), is_near(glm::dvec3(0, 3, 0), 1e-6));
    EXPECT_THAT(deform(scene.primitives[0], poser.pose().deformations[0]).normals[0],
                is_near(glm::normalize(glm::vec3(0, 1, 1)), 1e-6));
}

TEST(Skinning, BoundsHoldEveryVertexOfRandomPoses) {
    std::mt19937 random(7);
    const auto any = [&] { return std::uniform_real_distribution<float>(-1, 1)(random); };
    const auto point = [&] { return glm::vec3{any(), any(), any()}; };
    for (int round = 0; round < 200; ++round) {
        Scene scene = skinned_scene(point() * 1e4F);
        Primitive& primitive = scene.primitives[0];
        primitive.targets = {{{point(), point(), point()}}, {{point(), point(), point()}}};
        const float share = std::abs(any());
        primitive.joints[1] = {0, 1, 0, 0};
        primitive.weights[1] = {share, 1 - share, 0, 0};
        scene.nodes[0].morph_weights = {any(), any()};
        scene.nodes[0].skin = round % 4 == 0 ? kNone : 0;
        for (Node& node : scene.nodes) {
            node.rotation = glm::dquat(glm::dvec3(point()) * 3.0);
            node.scale = point() * 2.0F;
        }
        const Poser poser(scene);
        const Bounds& box = poser.pose().instances[0].bounds;
        for (const glm::dvec3 p : deform(primitive, poser.pose().deformations[0]).positions) {
            ASSERT_EQ(p, glm::clamp(p, box.min, box.max)) << "round " << round;
        }
    }
}

TEST(Staging, FramesTheWholeAnimationAtAnyAspect) {
    for (const double aspect : {0.3, 1.0, 3.0}) {
        Scene scene = triangle_scene();
        scene.animations = {{.channels = {{.times = {0, 1}, .values = {0, 0, 0, 4, 1, 0}}}}};
        stage(scene, aspect);
        const Poser poser(scene);
        const PosedCamera& eye = poser.pose().cameras.at(0);
        double widest = 0.0;
        for (const glm::dvec3 p : {glm::dvec3(0, 0, 0), {0, 2, 0}, {5, 0, 0}, {5, 2, 0}}) {
            const glm::dvec3 seen = glm::inverse(eye.world) * glm::dvec4(p, 1.0);
            EXPECT_GT(-seen.z, eye.camera.near);
            const double half = -seen.z * std::tan(eye.camera.yfov / 2.0);
            widest = std::max({widest, std::abs(seen.x) / half / aspect, std::abs(seen.y) / half});
        }
        EXPECT_THAT(widest, testing::AllOf(testing::Gt(0.8), testing::Lt(1.0)));
        EXPECT_LT(poser.pose().lights.at(0).direction.y, 0.0);
        EXPECT_NEAR(poser.pose().instances.at(1).world[3].y, -0.01, 0.0099);
    }
}

TEST(Staging, FramesAModelAndNotItsHugeGroundOrItsSky) {
    using namespace builtin;
    const auto eye_over = [](const Shape& model, int tiles, bool sky) {
        Builder builder;
        const int grey = builder.material(Material{});
        builder.add(model, grey, at(0.0, 0.5, 0.0));
        for (int i = 0; i < tiles; ++i)
            builder.add(quad(900.0 / tiles, 900.0), grey,
                        at(900.0 * ((i + 0.5) / tiles - 0.5), 0.0, 0.0));
        if (sky) builder.add(sphere(400.0), builder.material({.unlit = true}));
        Scene scene = builder.finish();
        const size_t meshes = scene.meshes.size();
        stage(scene, 1.5);
        EXPECT_EQ(scene.meshes.size(), meshes + (tiles == 0 ? 1 : 0));
        return glm::dvec3(Poser(scene).pose().cameras.at(0).world[3]);
    };
    for (const Shape& model : {box(glm::dvec3(1.0)), cylinder(1.0, 0.02)}) {
        const glm::dvec3 alone = eye_over(model, 0, false);
        EXPECT_THAT(eye_over(model, 1, false), is_near(alone, 1e-6));
        EXPECT_THAT(eye_over(model, 30, false), is_near(alone, 1e-6));
        EXPECT_THAT(eye_over(model, 0, true), is_near(alone, 1e-6));
    }
}

// Found by fuzzing: the ground under such a model overflowed a float.
TEST(Staging, RefusesAModelTooLargeToStage) {
    Scene scene = triangle_scene();
    scene.primitives[0].positions[1].x = 3e38F;
    EXPECT_THAT([&] { stage(scene, 1.0); }, refuses("node 0 is too large"));
}

TEST(Staging, TheCameraAndTheSunThatAreAskedForComeFirst) {
    Scene scene = triangle_scene();
    scene.lights = {{.type = LightType::Point}, {.intensity = 7}};
    scene.cameras = {{.orthographic = true}};
    scene.nodes = {{.children = {1}, .mesh = 0, .light = 0}, {.light = 1, .camera = 0}};
    stage(scene, 1.0, {.camera = true, .ground = true, .to_sun = glm::dvec3(0, 2, 0)});
    const Poser poser(scene);
    const Pose& pose = poser.pose();
    ASSERT_EQ(pose.lights.size(), 2U);
    EXPECT_EQ(pose.lights[0].light.intensity, 7);
    EXPECT_THAT(pose.lights[0].direction, is_near(glm::dvec3(0, -1, 0), 1e-9));
    EXPECT_GT(pose.lights[0].position.y, 2.0) << "more than 1 m above the model";
    EXPECT_FALSE(pose.cameras.at(0).camera.orthographic);
    EXPECT_FALSE(pose.instances.at(1).casts_shadow);
}

TEST(Staging, AddsOnlyWhatIsMissing) {
    Scene scene = triangle_scene();
    scene.lights = {{.type = LightType::Point}};
    scene.nodes[0].light = 0;
    stage(scene, 1.0);
    stage(scene, 1.0);
    EXPECT_EQ(scene.cameras.size(), 1U);
    EXPECT_EQ(scene.lights.size(), 1U);
    EXPECT_EQ(scene.meshes.size(), 1U);

    Scene empty;
    stage(empty, 1.0);
    EXPECT_GT(Poser(empty).pose().cameras.at(0).camera.near, 0.0);
}

}  // namespace
}  // namespace gnomon::scene::test
