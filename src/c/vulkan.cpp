// The Vulkan back end.
#include "c/objects.h"
#include "c/vulkan_twins.h"

struct gnomon_vulkan_backend {
    gnomon::CpuAllocator heap;
    std::unique_ptr<gnomon::vulkan::Backend> core;

    gnomon_planner planner{heap, core->planner()};
    gnomon::c::Copies<gnomon::vulkan::CameraDepth> depths{heap};
    gnomon::c::Copies<gnomon::LightId> masked_lights{heap};
};

namespace gnomon::c {
namespace {

// `call` is Backend's update or record.
gnomon_status begin_frame(decltype(&vulkan::Backend::update) call, gnomon_vulkan_backend* backend,
                          VkCommandBuffer commands, const gnomon_frame* frame,
                          const gnomon_vulkan_camera_depth* depths, size_t depth_count) {
    GNOMON_NEED(backend);
    GNOMON_NEED(commands);
    GNOMON_NEED(frame);
    GNOMON_NEED(frame->cameras);
    if (depth_count != 0) GNOMON_NEED(depths);
    const std::span given(depths, depth_count);
    size_t masks = 0;
    for (const gnomon_vulkan_camera_depth& depth : given) {
        if (depth.masked_light_count != 0) GNOMON_NEED(depth.masked_lights);
        masks += depth.masked_light_count;
    }
    return guard([&] {
        const std::span<vulkan::CameraDepth> copies = backend->depths.replace(given);
        backend->masked_lights.reset(masks);
        for (size_t i = 0; i < depth_count; ++i) {
            copies[i].masked_lights = backend->masked_lights.append(
                std::span(depths[i].masked_lights, depths[i].masked_light_count));
        }
        return (*backend->core.*call)(commands, backend->planner.to_cpp(*frame), copies);
    });
}

}  // namespace

extern "C" {

gnomon_method_set gnomon_vulkan_supported_methods(
    VkInstance instance, VkPhysicalDevice device,
    PFN_vkGetInstanceProcAddr get_instance_proc_addr) {
    const bool given =
        instance != nullptr && device != nullptr && get_instance_proc_addr != nullptr;
    return given ? vulkan::supported_methods(instance, device, get_instance_proc_addr) : 0;
}

gnomon_status gnomon_vulkan_enable_features(VkPhysicalDeviceFeatures* v10,
                                            VkPhysicalDeviceVulkan12Features* v12,
                                            VkPhysicalDeviceVulkan13Features* v13,
                                            gnomon_method_set methods,
                                            gnomon_vulkan_rasteriser rasteriser) {
    GNOMON_NEED(v10);
    GNOMON_NEED(v12);
    GNOMON_NEED(v13);
    return guard([&] {
        vulkan::enable_features(*v10, *v12, *v13, methods, as<vulkan::Rasteriser>(rasteriser));
        return Status{};
    });
}

gnomon_vulkan_options gnomon_default_vulkan_options() {
    return as<gnomon_vulkan_options>(vulkan::BackendOptions{});
}

gnomon_vulkan_posed_positions gnomon_default_vulkan_posed_positions() {
    return as<gnomon_vulkan_posed_positions>(vulkan::PosedPositions{});
}

gnomon_vulkan_camera_depth gnomon_default_vulkan_camera_depth() {
    return as<gnomon_vulkan_camera_depth>(vulkan::CameraDepth{});
}

gnomon_status gnomon_vulkan_create(const gnomon_vulkan_options* options,
                                   gnomon_vulkan_backend** backend) {
    GNOMON_NEED_RESULT(backend);
    GNOMON_NEED(options);
    return guard([&] {
        auto wanted = as<vulkan::BackendOptions>(*options);
        // The drawer copies its command into the planner's arrays, and that planner is yet to be
        // made.
        const auto planner = std::make_shared<gnomon_planner*>();
        if (options->drawer.draw != nullptr) {
            wanted.drawer = [planner, drawer = options->drawer](VkCommandBuffer commands,
                                                                const Command& command) {
                drawer.draw(commands, (*planner)->to_c({&command, 1}).data(), drawer.user);
            };
        }
        auto made = vulkan::Backend::create(wanted);
        if (made) {
            *backend =
                create<gnomon_vulkan_backend>(wanted.planner.cpu_allocator, std::move(made.value));
            *planner = &(*backend)->planner;
        }
        return made.status;
    });
}

void gnomon_vulkan_destroy(gnomon_vulkan_backend* backend) {
    destroy(backend);
}

gnomon_planner* gnomon_vulkan_planner(gnomon_vulkan_backend* backend) {
    return backend != nullptr ? &backend->planner : nullptr;
}

gnomon_method_set gnomon_vulkan_methods(const gnomon_vulkan_backend* backend) {
    return backend != nullptr ? backend->core->methods() : 0;
}

gnomon_status gnomon_vulkan_add_mesh(gnomon_vulkan_backend* backend, const gnomon_mesh_data* data,
                                     gnomon_mesh_id* mesh) {
    GNOMON_NEED_RESULT(mesh);
    GNOMON_NEED(backend);
    GNOMON_NEED(data);
    return guard([&] {
        if (const Status status = check_indices(*data); !status) return status;
        return deliver(backend->core->add_mesh(as<MeshData>(*data)), mesh);
    });
}

gnomon_status gnomon_vulkan_remove_mesh(gnomon_vulkan_backend* backend, gnomon_mesh_id mesh) {
    GNOMON_NEED(backend);
    return guard([&] { return backend->core->remove_mesh(as<MeshId>(mesh)); });
}

gnomon_status gnomon_vulkan_add_alpha_map(gnomon_vulkan_backend* backend,
                                          const gnomon_alpha_map_data* data,
                                          gnomon_alpha_map_id* map) {
    GNOMON_NEED_RESULT(map);
    GNOMON_NEED(backend);
    GNOMON_NEED(data);
    return guard(
        [&] { return deliver(backend->core->add_alpha_map(as<AlphaMapData>(*data)), map); });
}

gnomon_status gnomon_vulkan_set_alpha_map(gnomon_vulkan_backend* backend, gnomon_alpha_map_id map,
                                          const gnomon_alpha_map_data* data) {
    GNOMON_NEED(backend);
    GNOMON_NEED(data);
    return guard(
        [&] { return backend->core->set_alpha_map(as<AlphaMapId>(map), as<AlphaMapData>(*data)); });
}

gnomon_status gnomon_vulkan_remove_alpha_map(gnomon_vulkan_backend* backend,
                                             gnomon_alpha_map_id map) {
    GNOMON_NEED(backend);
    return guard([&] { return backend->core->remove_alpha_map(as<AlphaMapId>(map)); });
}

gnomon_status gnomon_vulkan_set_geometry(gnomon_vulkan_backend* backend, gnomon_caster_id caster,
                                         const gnomon_geometry* geometry,
                                         const gnomon_vulkan_posed_positions* posed) {
    GNOMON_NEED(backend);
    GNOMON_NEED(geometry);
    return guard([&] {
        return backend->core->set_geometry(
            as<CasterId>(caster), as<Geometry>(*geometry),
            posed != nullptr ? as<vulkan::PosedPositions>(*posed) : vulkan::PosedPositions{});
    });
}

gnomon_status gnomon_vulkan_update(gnomon_vulkan_backend* backend, VkCommandBuffer commands,
                                   const gnomon_frame* frame,
                                   const gnomon_vulkan_camera_depth* depths, size_t depth_count) {
    return begin_frame(&vulkan::Backend::update, backend, commands, frame, depths, depth_count);
}

gnomon_status gnomon_vulkan_mark(gnomon_vulkan_backend* backend, VkCommandBuffer commands) {
    GNOMON_NEED(backend);
    GNOMON_NEED(commands);
    return guard([&] { return backend->core->mark(commands); });
}

gnomon_status gnomon_vulkan_draw(gnomon_vulkan_backend* backend, VkCommandBuffer commands) {
    GNOMON_NEED(backend);
    GNOMON_NEED(commands);
    return guard([&] { return backend->core->draw(commands); });
}

gnomon_status gnomon_vulkan_resolve(gnomon_vulkan_backend* backend, VkCommandBuffer commands) {
    GNOMON_NEED(backend);
    GNOMON_NEED(commands);
    return guard([&] { return backend->core->resolve(commands); });
}

gnomon_status gnomon_vulkan_record(gnomon_vulkan_backend* backend, VkCommandBuffer commands,
                                   const gnomon_frame* frame,
                                   const gnomon_vulkan_camera_depth* depths, size_t depth_count) {
    return begin_frame(&vulkan::Backend::record, backend, commands, frame, depths, depth_count);
}

gnomon_status gnomon_vulkan_commit(gnomon_vulkan_backend* backend) {
    GNOMON_NEED(backend);
    return guard([&] { return backend->core->commit(); });
}

gnomon_status gnomon_vulkan_abandon(gnomon_vulkan_backend* backend) {
    GNOMON_NEED(backend);
    return guard([&] { return backend->core->abandon(); });
}

gnomon_status gnomon_vulkan_frames_finished(gnomon_vulkan_backend* backend) {
    GNOMON_NEED(backend);
    return guard([&] { return backend->core->frames_finished(); });
}

gnomon_status gnomon_vulkan_receiver_layout(const gnomon_vulkan_backend* backend,
                                            VkDescriptorSetLayout* layout) {
    GNOMON_NEED_RESULT(layout);
    GNOMON_NEED(backend);
    return guard([&] {
        *layout = backend->core->receiver_layout();
        return Status{};
    });
}

gnomon_status gnomon_vulkan_receiver_set(const gnomon_vulkan_backend* backend,
                                         VkDescriptorSet* set) {
    GNOMON_NEED_RESULT(set);
    GNOMON_NEED(backend);
    return guard([&] {
        *set = backend->core->receiver_set();
        return Status{};
    });
}

gnomon_status gnomon_vulkan_get_phase_use(gnomon_vulkan_phase phase, gnomon_vulkan_phase_use* use) {
    GNOMON_NEED_RESULT(use);
    return guard([&] {
        if (phase > GNOMON_VULKAN_PHASE_RESOLVE)
            return invalid("`phase` is no GNOMON_VULKAN_PHASE_ value");
        assign(*use, vulkan::phase_use(as<vulkan::Phase>(phase)));
        return Status{};
    });
}

gnomon_status gnomon_vulkan_get_stats(const gnomon_vulkan_backend* backend,
                                      gnomon_vulkan_gpu_stats* stats) {
    GNOMON_NEED_RESULT(stats);
    GNOMON_NEED(backend);
    return guard([&] {
        assign(*stats, backend->core->stats());
        return Status{};
    });
}

}  // extern "C"
}  // namespace gnomon::c
