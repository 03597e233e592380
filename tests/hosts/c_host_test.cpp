// The C example, beside ray tracing.
#include <gtest/gtest.h>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "c/scene.h"
#include "hosts/yard.h"
#include "scene/gltf.h"

namespace gnomon::test {
namespace {

// At the last frame.
reference::Truth trace_boxes() {
    scene::Scene boxes;
    const auto add_node = [&](const scene::Node& node) {
        boxes.roots.push_back(static_cast<int>(boxes.nodes.size()));
        boxes.nodes.push_back(node);
    };
    float cube[CORNERS][3];
    make_cube(cube);
    scene::Primitive& primitive = boxes.primitives.emplace_back();
    for (uint32_t corner = 0; corner < CORNERS; ++corner) {
        primitive.positions.push_back(glm::make_vec3(cube[corner]));
        primitive.indices.push_back(corner);
    }
    boxes.materials.emplace_back();
    boxes.meshes.push_back({{0}});
    for (const ::Box& box : kBoxes) {
        glm::mat4 model;
        place_box(&box, FRAMES - 1, glm::value_ptr(model));
        add_node({.matrix = glm::dmat4(model), .mesh = 0});
    }
    boxes.lights.emplace_back().type = scene::LightType::Sun;
    add_node({.rotation = glm::quatLookAt(glm::dvec3(glm::make_vec3(kSunlight)), {1, 0, 0}),
              .light = 0});
    boxes.cameras = {{.yfov = kFieldOfView, .near = 0.5F, .far = 100.0F}};
    add_node({.translation = glm::make_vec3(kEye),
              .rotation = glm::angleAxis(-double{kPitch}, glm::dvec3(1, 0, 0)),
              .camera = 0});
    const scene::Poser poser(boxes);
    const scene::Pose& pose = poser.pose();
    return reference::Tracer(boxes, pose).trace(pose.cameras[0], pose.lights[0], WIDTH, HEIGHT);
}

// Mesa would give its newest version, so it is held to those that the example claims.
TEST(CHost, IsTracedOnOpenGl33AndEs30) {
    const reference::Truth truth = trace_boxes();
    for (const char* api : {"", " --es"}) {
        const reference::Score score = reference::score(
            truth,
            red_from(std::string("MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLES_VERSION_OVERRIDE=3.0 "
                                 "hosts/c99_host picture.png --visibility") +
                     api));
        std::printf("c99_host%s  wrong %.3f\n", api, score.wrong);
        EXPECT_LT(score.wrong, 0.05) << api;
        EXPECT_EQ(score.wrong_interior, 0.0) << api;
        EXPECT_GT(score.shadowed, 5.0) << api;
    }
}

}  // namespace
}  // namespace gnomon::test
