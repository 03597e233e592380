// Pairs each struct of gnomon.h with its C++ twin. A new field goes in the C struct and in its list
// here; tests/c/parity_test.py fails until it is in both.
#pragma once

#include "c/convert.h"
#include "gnomon/planner.h"
#include "gnomon/shaders.h"

namespace gnomon::c {

GNOMON_TWINS(gnomon_status, Status, error, message);
GNOMON_TWINS(gnomon_bounds, Bounds, min, max);
GNOMON_TWINS(gnomon_light_id, LightId, index, generation);
GNOMON_TWINS(gnomon_caster_id, CasterId, index, generation);
GNOMON_TWINS(gnomon_mesh_id, MeshId, index, generation);
GNOMON_TWINS(gnomon_alpha_map_id, AlphaMapId, index, generation);
GNOMON_TWINS(gnomon_cpu_allocator, CpuAllocator, allocate, release, user);

GNOMON_TWINS(gnomon_square_options, SquareOptions, size, taps);
GNOMON_TWINS(gnomon_pcss_options, PcssOptions, search_samples, filter_samples, pattern, rotation,
             min_radius, max_radius, relative_size);
GNOMON_TWINS(gnomon_esm_options, EsmOptions, exponent, blur_samples, blur_scale, receive_only);
GNOMON_TWINS(gnomon_filter_options, FilterOptions, kind, square, pcss, esm, darkness,
             min_visibility, edge_falloff);
GNOMON_TWINS(gnomon_bias_options, BiasOptions, constant, secant_limit, grazing, slope,
             normal_metres, normal_texels, scale_by_cascade);

GNOMON_TWINS(gnomon_fit_options, FitOptions, kind, cascades, split_weight, splits, blend, snap,
             distance, half_extent, near_plane, far_plane, depth_padding, field_of_view);
template <>
inline void assign_rest(FitOptions& to, const gnomon_fit_options& from) {
    assign_optional(to.bounds, from.has_bounds, from.bounds);
}
template <>
inline void assign_rest(gnomon_fit_options& to, const FitOptions& from) {
    assign_optional(to.has_bounds, to.bounds, from.bounds);
}

GNOMON_TWINS(gnomon_light_options, LightOptions, type, position, direction, range, cone_angle,
             angular_diameter, radius, layers, enabled, priority, resolution, update, cull, filter,
             fit, method, shape, width, height, width_axis, two_sided);
template <>
inline void assign_rest(LightOptions& to, const gnomon_light_options& from) {
    assign_optional(to.bias, from.has_bias, from.bias);
}
template <>
inline void assign_rest(gnomon_light_options& to, const LightOptions& from) {
    assign_optional(to.has_bias, to.bias, from.bias);
}

GNOMON_TWINS(gnomon_mesh_data, MeshData, vertex_count, positions, position_stride, uvs, uv_stride,
             alphas, alpha_stride, colors, color_stride);
template <>
inline void assign_rest(MeshData& to, const gnomon_mesh_data& from) {
    if (from.indices16 != nullptr) to.indices = {from.indices16, from.index_count};
    if (from.indices32 != nullptr) to.indices = {from.indices32, from.index_count};
}

GNOMON_TWINS(gnomon_alpha_map_data, AlphaMapData, alpha, width, height, stride, wrap_u, wrap_v,
             nearest, rgb);
GNOMON_TWINS(gnomon_geometry, Geometry, mesh, alpha_cutoff, alpha_map, blended, opacity, tint);
GNOMON_TWINS(gnomon_skin_data, SkinData, vertex_count, positions, position_stride, joints,
             joint_stride, weights, weight_stride, influences);

GNOMON_TWINS(gnomon_conventions, Conventions, depth_range, reversed_z, y_axis, handedness,
             front_face);
GNOMON_TWINS(gnomon_planner_options, PlannerOptions, conventions, max_lights, memory_budget,
             max_texture_size, static_cache, min_tile, eviction_frames, filters, soft_lights,
             shader_version, methods, max_buffer_size, max_width, max_height, cpu_allocator,
             copies_on_resize);
GNOMON_TWINS(gnomon_caster_options, CasterOptions, bounds, transform, layers, last_cascade);
GNOMON_TWINS(gnomon_camera, Camera, view, projection, width, height, visible_near, visible_far,
             cut);

// Arrays of structs need room for their copies: see gnomon_planner.
GNOMON_TWINS(gnomon_frame, Frame, origin, update_budget, noise_index, time_budget_ms, measured_ms);
template <>
inline void assign_rest(Frame& to, const gnomon_frame& from) {
    assign_optional(to.receivers, from.has_receivers, from.receivers);
}

GNOMON_TWINS(gnomon_rect, Rect, x, y, width, height);
GNOMON_TWINS(gnomon_command, Command, kind, target, viewport, scissor, light, cull,
             clip_from_origin, constants);

GNOMON_TWINS(gnomon_upload, Upload, offset, texels);
template <>
inline void assign_rest(gnomon_upload& to, const Upload& from) {
    to.bytes = from.bytes.data();
    to.byte_count = from.bytes.size();
}

GNOMON_TWINS(gnomon_plan, Plan, buffer_size, texture_height, resized);
template <>
inline void assign_rest(gnomon_plan& to, const Plan& from) {
    to.receiver_bytes = from.receiver_bytes.data();
    to.receiver_byte_count = from.receiver_bytes.size();
}

GNOMON_TWINS(gnomon_stats, Stats, views_drawn, views_cached, views_deferred, passes, lights_visible,
             lights_degraded, tiles, active_tiles, atlas_texels, resident_texels, wasted_texels,
             texels_drawn, redraws_avoided, effort, lights_traced, bytes_uploaded, triangles_stored,
             lights_dropped);
GNOMON_TWINS(gnomon_light_state, LightState, visible, degraded, texels, method);
GNOMON_TWINS(gnomon_view_info, ViewInfo, light, index, rect, age, active);

GNOMON_TWINS(gnomon_receiver_options, shaders::ReceiverOptions, filters, soft_lights, methods,
             translucent, accessors, group, binding, compact);

}  // namespace gnomon::c
