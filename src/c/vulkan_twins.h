// As twins.h, for the Vulkan back end.
#pragma once

#include "gnomon/vulkan.h"
// Again, for the part that needs Vulkan's header before it.
#include "gnomon/gnomon.h"

#include "c/twins.h"

namespace gnomon::c {

GNOMON_TWINS(gnomon_vulkan_allocation, vulkan::Allocation, memory, offset, mapped, handle);
GNOMON_TWINS(gnomon_vulkan_page_options, vulkan::PageOptions, density, memory_share, rasteriser);
GNOMON_TWINS(gnomon_vulkan_posed_positions, vulkan::PosedPositions, address, stride);
GNOMON_TWINS(gnomon_vulkan_camera_depth, vulkan::CameraDepth, view, layout, area,
             transparent_receivers);
GNOMON_TWINS(gnomon_vulkan_phase_use, vulkan::PhaseUse, stages, access, camera_depth,
             posed_positions);
GNOMON_TWINS(gnomon_vulkan_gpu_stats, vulkan::GpuStats, triangles_drawn, casters_drawn, update_ms,
             mark_ms, draw_ms, resolve_ms, memory_bytes, mesh_bytes);

GNOMON_TWINS(gnomon_vulkan_options, vulkan::BackendOptions, instance, physical_device, device,
             get_instance_proc_addr, frames_in_flight, planner, pipeline_cache, debug_labels);
template <>
inline void assign_rest(gnomon_vulkan_options& to, const vulkan::BackendOptions& from) {
    assign_optional(to.has_pages, to.pages, from.pages);
}
template <>
inline void assign_rest(vulkan::BackendOptions& to, const gnomon_vulkan_options& from) {
    assign_optional(to.pages, from.has_pages, from.pages);
    const gnomon_vulkan_allocator host = from.allocator;
    if (host.allocate != nullptr) {
        to.allocator.allocate = [host](const VkMemoryRequirements& requirements,
                                       VkMemoryPropertyFlags properties,
                                       vulkan::Allocation& allocation) {
            gnomon_vulkan_allocation made{};
            const VkResult result = host.allocate(&requirements, properties, &made, host.user);
            assign(allocation, made);
            return result;
        };
    }
    if (host.release != nullptr) {
        to.allocator.release = [host](const vulkan::Allocation& allocation) {
            const auto made = as<gnomon_vulkan_allocation>(allocation);
            host.release(&made, host.user);
        };
    }
}

}  // namespace gnomon::c
