// A planner, and the edits of its world.
#include "c/objects.h"

namespace gnomon::c {
extern "C" {

gnomon_status gnomon_create_planner(const gnomon_planner_options* options,
                                    gnomon_planner** planner) {
    GNOMON_NEED_RESULT(planner);
    GNOMON_NEED(options);
    return guard([&] {
        const auto wanted = as<PlannerOptions>(*options);
        auto made = Planner::create(wanted);
        if (made)
            *planner =
                create<gnomon_planner>(wanted.cpu_allocator, *made.value, std::move(made.value));
        return made.status;
    });
}

void gnomon_destroy_planner(gnomon_planner* planner) {
    if (planner != nullptr && planner->owned) destroy(planner);
}

gnomon_status gnomon_add_light(gnomon_planner* planner, const gnomon_light_options* options,
                               gnomon_light_id* light) {
    GNOMON_NEED_RESULT(light);
    GNOMON_NEED(planner);
    GNOMON_NEED(options);
    return guard(
        [&] { return deliver(planner->core.add_light(as<LightOptions>(*options)), light); });
}

gnomon_status gnomon_set_light(gnomon_planner* planner, gnomon_light_id light,
                               const gnomon_light_options* options) {
    GNOMON_NEED(planner);
    GNOMON_NEED(options);
    return guard(
        [&] { return planner->core.set_light(as<LightId>(light), as<LightOptions>(*options)); });
}

gnomon_status gnomon_remove_light(gnomon_planner* planner, gnomon_light_id light) {
    GNOMON_NEED(planner);
    return guard([&] { return planner->core.remove_light(as<LightId>(light)); });
}

gnomon_status gnomon_add_mesh(gnomon_planner* planner, const gnomon_mesh_data* data,
                              gnomon_mesh_id* mesh) {
    GNOMON_NEED_RESULT(mesh);
    GNOMON_NEED(planner);
    GNOMON_NEED(data);
    return guard([&] {
        if (const Status status = check_indices(*data); !status) return status;
        return deliver(planner->core.add_mesh(as<MeshData>(*data)), mesh);
    });
}

gnomon_status gnomon_add_prepared_mesh(gnomon_planner* planner,
                                       const gnomon_prepared_mesh* prepared, gnomon_mesh_id* mesh) {
    GNOMON_NEED_RESULT(mesh);
    GNOMON_NEED(planner);
    GNOMON_NEED(prepared);
    return guard([&] { return deliver(planner->core.add_mesh(prepared->mesh), mesh); });
}

gnomon_status gnomon_remove_mesh(gnomon_planner* planner, gnomon_mesh_id mesh) {
    GNOMON_NEED(planner);
    return guard([&] { return planner->core.remove_mesh(as<MeshId>(mesh)); });
}

gnomon_status gnomon_add_alpha_map(gnomon_planner* planner, const gnomon_alpha_map_data* data,
                                   gnomon_alpha_map_id* map) {
    GNOMON_NEED_RESULT(map);
    GNOMON_NEED(planner);
    GNOMON_NEED(data);
    return guard(
        [&] { return deliver(planner->core.add_alpha_map(as<AlphaMapData>(*data)), map); });
}

gnomon_status gnomon_set_alpha_map(gnomon_planner* planner, gnomon_alpha_map_id map,
                                   const gnomon_alpha_map_data* data) {
    GNOMON_NEED(planner);
    GNOMON_NEED(data);
    return guard(
        [&] { return planner->core.set_alpha_map(as<AlphaMapId>(map), as<AlphaMapData>(*data)); });
}

gnomon_status gnomon_remove_alpha_map(gnomon_planner* planner, gnomon_alpha_map_id map) {
    GNOMON_NEED(planner);
    return guard([&] { return planner->core.remove_alpha_map(as<AlphaMapId>(map)); });
}

gnomon_status gnomon_add_caster(gnomon_planner* planner, const gnomon_caster_options* options,
                                const gnomon_geometry* geometry, gnomon_caster_id* caster) {
    GNOMON_NEED_RESULT(caster);
    GNOMON_NEED(planner);
    GNOMON_NEED(options);
    return guard([&] {
        const auto placed = as<CasterOptions>(*options);
        return deliver(geometry != nullptr
                           ? planner->core.add_caster(placed, as<Geometry>(*geometry))
                           : planner->core.add_caster(placed),
                       caster);
    });
}

gnomon_status gnomon_set_caster(gnomon_planner* planner, gnomon_caster_id caster,
                                const gnomon_caster_options* options) {
    GNOMON_NEED(planner);
    GNOMON_NEED(options);
    return guard([&] {
        return planner->core.set_caster(as<CasterId>(caster), as<CasterOptions>(*options));
    });
}

gnomon_status gnomon_move_caster(gnomon_planner* planner, gnomon_caster_id caster,
                                 const gnomon_matrix* transform) {
    GNOMON_NEED(planner);
    GNOMON_NEED(transform);
    return guard(
        [&] { return planner->core.move_caster(as<CasterId>(caster), as<Matrix>(*transform)); });
}

gnomon_status gnomon_set_geometry(gnomon_planner* planner, gnomon_caster_id caster,
                                  const gnomon_geometry* geometry) {
    GNOMON_NEED(planner);
    GNOMON_NEED(geometry);
    return guard(
        [&] { return planner->core.set_geometry(as<CasterId>(caster), as<Geometry>(*geometry)); });
}

gnomon_status gnomon_set_pose(gnomon_planner* planner, gnomon_caster_id caster,
                              const float* positions, uint32_t stride) {
    GNOMON_NEED(planner);
    GNOMON_NEED(positions);
    return guard([&] { return planner->core.set_pose(as<CasterId>(caster), positions, stride); });
}

gnomon_status gnomon_touch_caster(gnomon_planner* planner, gnomon_caster_id caster) {
    GNOMON_NEED(planner);
    return guard([&] { return planner->core.touch_caster(as<CasterId>(caster)); });
}

gnomon_status gnomon_remove_caster(gnomon_planner* planner, gnomon_caster_id caster) {
    GNOMON_NEED(planner);
    return guard([&] { return planner->core.remove_caster(as<CasterId>(caster)); });
}

gnomon_status gnomon_invalidate(gnomon_planner* planner, gnomon_light_id light) {
    GNOMON_NEED(planner);
    return guard([&] { return planner->core.invalidate(as<LightId>(light)); });
}

gnomon_status gnomon_invalidate_all(gnomon_planner* planner) {
    GNOMON_NEED(planner);
    return guard([&] {
        planner->core.invalidate();
        return Status{};
    });
}

}  // extern "C"
}  // namespace gnomon::c
