// Tells the planner about the scene, for rays or for the atlas.
// SHADOWS BEGIN
#pragma once

#include <gnomon/planner.h>
#include <gnomon/shaders.h>

#include "common/scene.h"

namespace example::d3d11 {

class ShadowWorld {
public:
    ShadowWorld(const Scene& scene, Settings& settings)
        : scene_(scene), traced_(settings.choice("--maps", {"rays", "atlas"}) == 0) {
        const auto filter =
            gnomon::Filter(settings.choice("--filter", {"pcf", "hard", "square", "pcss", "esm"}));
        const auto cull = gnomon::Cull(settings.choice("--cull", {"none", "back", "front"}));
        // FXC is slow over what it is given, so leave out what the scene has no use for.
        receiver = {
            .filters = gnomon::filter_bit(filter),
            .soft_lights = false,
            .methods = gnomon::method_bit(traced_ ? gnomon::Method::Rays : gnomon::Method::Atlas),
            .translucent = false,
            .accessors = gnomon::shaders::Accessors::Buffer};

        gnomon::Conventions conventions = gnomon::kDirect3dConventions;
        conventions.reversed_z = settings.axes.reversed_z;
        conventions.handedness = gnomon::Handedness(settings.axes.left_handed);
        conventions.front_face = gnomon::Winding::CounterClockwise;
        planner = gnomon::Planner::create({.conventions = conventions,
                                           .filters = receiver.filters,
                                           .soft_lights = receiver.soft_lights,
                                           .methods = receiver.methods})
                      .or_else(fail);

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
        traced_ ? add_meshes() : add_boxes();
    }

    gnomon::Plan plan(uint32_t width, uint32_t height) {
        for (const gnomon::CasterId id : casters_) {
            const Object& object = scene_.objects[id.index];
            planner->move_caster(id, gnomon::matrix_from(&object.model[0][0])).or_else(fail);
            if (!object.deforms()) continue;
            (traced_ ? planner->set_pose(id, &scene_.deformed(object)[0].x)
                     : planner->touch_caster(id))
                .or_else(fail);
        }
        std::vector<gnomon::Camera> cameras;
        for (const Camera& camera : scene_.cameras) {
            cameras.push_back({gnomon::matrix_from(&camera.view[0][0]),
                               gnomon::matrix_from(&camera.projection[0][0]), width, height});
        }
        return planner->plan({cameras}).or_else(fail);
    }

    gnomon::shaders::ReceiverOptions receiver;
    std::unique_ptr<gnomon::Planner> planner;

private:
    // Rays need the triangles.
    void add_meshes() {
        std::vector<gnomon::MeshId> meshes;
        for (const Mesh& mesh : scene_.meshes) {
            const gnomon::MeshData data{.indices = {mesh.indices.data(), mesh.indices.size()},
                                        .vertex_count = uint32_t(mesh.vertices.size()),
                                        .positions = &mesh.vertices[0].position.x,
                                        .position_stride = sizeof(Vertex)};
            meshes.push_back(planner->add_mesh(data).or_else(fail));
        }
        for (const Object& object : scene_.objects) {
            casters_.push_back(planner->add_caster({}, {meshes[object.mesh]}).or_else(fail));
        }
    }

    // The host draws the atlas, so bounds are enough.
    void add_boxes() {
        for (const Object& object : scene_.objects) {
            const Mesh& mesh = scene_.meshes[object.mesh];
            const gnomon::Bounds box{gnomon::vector_from(mesh.min), gnomon::vector_from(mesh.max)};
            casters_.push_back(planner->add_caster({box}).or_else(fail));
        }
    }

    const Scene& scene_;
    bool traced_;
    std::vector<gnomon::CasterId> casters_;
};

}  // namespace example::d3d11
// SHADOWS END
