// Scenes of a few hundred bytes, for tests and as the fuzzer's seeds.
#pragma once

#include "scene/animation.h"

namespace gnomon::scene::test {

// One triangle on one node.
inline Scene triangle_scene() {
    return {.roots = {0},
            .nodes = {{.mesh = 0}},
            .meshes = {{{0}}},
            .primitives = {{.indices = {0, 1, 2}, .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}},
            .materials = {{}}};
}

// Sets every field that a scene has.
inline Scene scene_with_everything() {
    Scene scene = triangle_scene();
    Primitive& p = scene.primitives[0];
    p.normals.assign(3, {0, 0, 1});
    p.tangents.assign(3, {1, 0, 0, -1});
    p.uvs[0].assign(3, {0.1F, 0.2F});
    p.uvs[1].assign(3, {0.3F, 0.4F});
    p.colors.assign(3, {0.1F, 0.2F, 0.3F, 0.4F});
    p.joints.assign(3, {1, 0, 0, 0});
    p.weights.assign(3, {0.75F, 0.25F, 0, 0});
    p.targets = {{p.positions, {}}, {p.normals, p.positions}};
    scene.images = {{2, 1, {1, 2, 3, 4, 5, 6, 7, 8}}, {1, 1, {9, 9, 9, 0}}};
    const Texture odd{1, Wrap::Mirror, Wrap::Clamp, true, 1, {3, 4, 8, -6, 1, 2}};
    scene.materials = {{{0.1F, 0.2F, 0.3F, 0.4F},
                        0.5F,
                        0.6F,
                        {4, 2, 1},
                        0.7F,
                        0.8F,
                        odd,
                        {0},
                        {1},
                        {0},
                        {1},
                        AlphaMode::Mask,
                        0.3F,
                        true,
                        true}};
    scene.lights = {{LightType::Spot, {1, 0.5F, 0}, 7, 9, 0.2, 0.3, false}, {}};
    scene.cameras = {{.yfov = 0.5}, {.orthographic = true, .ymag = 3, .near = 0, .far = 9}};
    const glm::dquat turn(0.5, 0.5, -0.5, 0.5);
    const glm::dmat4 mirrored = compose({1, 2, 3}, turn, {2, -4, 8});
    scene.nodes = {
        {.name = "影", .children = {1}, .mesh = 0, .skin = 0, .morph_weights = {1, 0.5F}},
        {.translation = {15000.0001, 0, 0},
         .rotation = turn,
         .scale = {1, 2, 3},
         .light = 0,
         .camera = 1},
        {.matrix = mirrored, .mesh = 0, .instances = {mirrored}, .casts_shadow = false}};
    scene.roots = {2, 0};
    scene.skins = {{{0, 1}, {glm::dmat4(1.0), mirrored}}};
    scene.animations = {
        {"walk",
         {{0, Property::Weights, Interpolation::Step, {0, 1}, {0, 1, 1, 0}},
          {1, Property::Scale, Interpolation::CubicSpline, {2}, {1, 2, 3, 4, 5, 6, 7, 8, 9}}}}};
    return scene;
}

}  // namespace gnomon::scene::test
