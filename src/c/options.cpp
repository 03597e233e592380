// Defaults and presets: the calls that need no object.
#include "c/call.h"

namespace gnomon::c {
extern "C" {

uint32_t gnomon_version() {
    return GNOMON_VERSION;
}

gnomon_light_options gnomon_default_light_options() {
    return as<gnomon_light_options>(LightOptions{});
}

gnomon_mesh_data gnomon_default_mesh_data() {
    return as<gnomon_mesh_data>(MeshData{});
}

gnomon_alpha_map_data gnomon_default_alpha_map_data() {
    return as<gnomon_alpha_map_data>(AlphaMapData{});
}

gnomon_geometry gnomon_default_geometry() {
    return as<gnomon_geometry>(Geometry{});
}

gnomon_skin_data gnomon_default_skin_data() {
    return as<gnomon_skin_data>(SkinData{});
}

gnomon_planner_options gnomon_default_planner_options() {
    return as<gnomon_planner_options>(PlannerOptions{});
}

gnomon_caster_options gnomon_default_caster_options() {
    return as<gnomon_caster_options>(CasterOptions{});
}

gnomon_camera gnomon_default_camera() {
    return as<gnomon_camera>(Camera{});
}

gnomon_frame gnomon_default_frame() {
    return as<gnomon_frame>(Frame{});
}

gnomon_receiver_options gnomon_default_receiver_options() {
    return as<gnomon_receiver_options>(shaders::ReceiverOptions{});
}

gnomon_conventions gnomon_vulkan_conventions() {
    return as<gnomon_conventions>(kVulkanConventions);
}

gnomon_conventions gnomon_opengl_conventions() {
    return as<gnomon_conventions>(kOpenGlConventions);
}

gnomon_conventions gnomon_direct3d_conventions() {
    return as<gnomon_conventions>(kDirect3dConventions);
}

gnomon_conventions gnomon_webgpu_conventions() {
    return as<gnomon_conventions>(kWebGpuConventions);
}

bool gnomon_can_serve(gnomon_method method, const gnomon_light_options* light) {
    return light != nullptr && can_serve(as<Method>(method), as<LightOptions>(*light));
}

gnomon_status gnomon_apply_preset(gnomon_light_options* light, gnomon_preset preset) {
    GNOMON_NEED(light);
    return guard([&] {
        if (preset > GNOMON_PRESET_SPARK) return invalid("`preset` is no GNOMON_PRESET_ value");
        assign(*light, with_preset(as<LightOptions>(*light), as<Preset>(preset)));
        return Status{};
    });
}

gnomon_status gnomon_apply_quality(gnomon_light_options* light, gnomon_quality quality) {
    GNOMON_NEED(light);
    return guard([&] {
        if (quality > GNOMON_QUALITY_ULTRA) return invalid("`quality` is no GNOMON_QUALITY_ value");
        assign(*light, with_quality(as<LightOptions>(*light), as<Quality>(quality)));
        return Status{};
    });
}

}  // extern "C"
}  // namespace gnomon::c
