// Tells the planner about the scene, for the atlas. This half is the same in any graphics API.
// ATLAS BEGIN
#pragma once

#include <gnomon/planner.h>
#include <gnomon/shaders.h>

#include "common/scene.h"

namespace example {

struct AtlasScene {
    AtlasScene(const Scene& host_scene, Settings& settings)
        : scene(host_scene), width(settings.width), height(settings.height) {
        const auto filter =
            gnomon::Filter(settings.choice("--filter", {"pcf", "hard", "square", "pcss", "esm"}));
        const auto cull = gnomon::Cull(settings.choice("--cull", {"none", "back", "front"}));
        const Axes& axes = settings.axes;
        const gnomon::Conventions conventions{gnomon::DepthRange(axes.minus_one_to_one),
                                              axes.reversed_z, gnomon::YAxis(axes.y),
                                              gnomon::Handedness(axes.left_handed)};

        receiver = {.filters = gnomon::filter_bit(filter),
                    .soft_lights = false,
                    .accessors = gnomon::shaders::Accessors::Buffer};
        const gnomon::PlannerOptions options{.conventions = conventions,
                                             .filters = receiver.filters,
                                             .soft_lights = receiver.soft_lights};
        planner = gnomon::Planner::create(options).or_else(fail);

        // Added in order, so that each handle's index is the scene's own.
        for (const Light& light : scene.lights) {
            const gnomon::LightOptions shadowed{.type = gnomon::LightType(light.type),
                                                .position = gnomon::vector_from(light.position),
                                                .direction = gnomon::vector_from(light.direction),
                                                .range = light.range,
                                                .cone_angle = light.cone_angle,
                                                .cull = cull,
                                                .filter = {filter}};
            planner->add_light(shadowed).or_else(fail);
        }
        for (const Object& object : scene.objects) {
            const Mesh& mesh = scene.meshes[object.mesh];
            const gnomon::Bounds box{gnomon::vector_from(mesh.min), gnomon::vector_from(mesh.max)};
            casters.push_back(planner->add_caster({box}).or_else(fail));
        }
    }

    gnomon::Plan plan() {
        for (const gnomon::CasterId id : casters) {
            const Object& object = scene.objects[id.index];
            planner->move_caster(id, gnomon::matrix_from(&object.model[0][0])).or_else(fail);
            if (object.deforms()) planner->touch_caster(id).or_else(fail);
        }
        std::vector<gnomon::Camera> cameras;
        for (const Camera& camera : scene.cameras) {
            cameras.push_back({gnomon::matrix_from(&camera.view[0][0]),
                               gnomon::matrix_from(&camera.projection[0][0]), width, height});
        }
        // All that receives also casts, so any box among the casters will do.
        return planner->plan({.cameras = cameras, .receivers = gnomon::Bounds{}}).or_else(fail);
    }

    const Scene& scene;
    uint32_t width;
    uint32_t height;
    gnomon::shaders::ReceiverOptions receiver;
    std::unique_ptr<gnomon::Planner> planner;
    std::vector<gnomon::CasterId> casters;
};

}  // namespace example
// ATLAS END
