// The Vulkan 1.3 back end: it carries a planner's plans out in the host's command buffer, and owns
// everything that shadows need on the GPU. It never submits and never waits.
//
// Once: `enable_features` before vkCreateDevice, `Backend::create`, and `receiver_layout` in the
// pipelines that shade. Then add meshes, casters and lights through `planner()`. Each frame:
//
//     backend->record(commands, frame).or_else(fail);
//     ... bind backend->receiver_set(), shade with gnomon/vulkan.glsl, and submit ...
//     backend->commit().or_else(fail);
//
// A call that fails says why, records nothing and changes nothing.
#pragma once

#include <functional>

#include <vulkan/vulkan_core.h>

#include "gnomon/planner.h"

#pragma push_macro("None")
#undef None
#pragma push_macro("Status")
#undef Status

namespace gnomon::vulkan {

// How pages are drawn. Automatic is compute, which was the faster on every device measured.
enum class Rasteriser : uint8_t { Automatic, Compute, Hardware };

// The methods that the back end can run on a device: none below Vulkan 1.3, and otherwise rays,
// pages, and the atlas if the device has indirect count draws and 32-bit float depth.
GNOMON_API MethodSet supported_methods(VkInstance instance, VkPhysicalDevice device,
                                       PFN_vkGetInstanceProcAddr get_instance_proc_addr);

// Turns on what these methods need, in the structures that the host gives to vkCreateDevice. Rays
// and pages need only what every Vulkan 1.3 device has.
inline void enable_features(VkPhysicalDeviceFeatures& v10, VkPhysicalDeviceVulkan12Features& v12,
                            VkPhysicalDeviceVulkan13Features& v13, MethodSet methods,
                            Rasteriser rasteriser = Rasteriser::Automatic) {
    v12.bufferDeviceAddress = VK_TRUE;
    v13.synchronization2 = VK_TRUE;
    if ((methods & method_bit(Method::Atlas)) != 0) {
        v10.multiDrawIndirect = VK_TRUE;
        v10.drawIndirectFirstInstance = VK_TRUE;
        v12.drawIndirectCount = VK_TRUE;
        v13.dynamicRendering = VK_TRUE;
    }
    if ((methods & method_bit(Method::Pages)) != 0 && rasteriser == Rasteriser::Hardware) {
        v10.fragmentStoresAndAtomics = VK_TRUE;
        v10.shaderClipDistance = VK_TRUE;
        v13.dynamicRendering = VK_TRUE;
    }
}

// Turns on all that any options can need. Desktop devices have it; others may not.
inline void enable_features(VkPhysicalDeviceFeatures& v10, VkPhysicalDeviceVulkan12Features& v12,
                            VkPhysicalDeviceVulkan13Features& v13) {
    enable_features(v10, v12, v13, kAllMethods, Rasteriser::Hardware);
}

struct Allocation {
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkDeviceSize offset = 0;
    void* mapped = nullptr;  // the allocation's first byte, if host-visible memory was asked for
    void* handle = nullptr;  // the host's own
};

// The host's GPU allocator. Its memory must have VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT.
struct Allocator {
    std::function<VkResult(const VkMemoryRequirements&, VkMemoryPropertyFlags, Allocation&)>
        allocate;
    std::function<void(const Allocation&)> release;
};

// Draws the casters that were given no geometry: those with their own vertex stage or discard.
// Called inside dynamic rendering with only a VK_FORMAT_D32_SFLOAT attachment. The viewport and
// scissor are set; the host's pipeline must take them as dynamic state and keep the greater depth.
using CasterDrawer = std::function<void(VkCommandBuffer, const Command&)>;

// Pages are virtual shadow maps: each frame, the pixels that the cameras see ask for small pages at
// the resolution that they need. Every camera must have a CameraDepth, and mark must precede draw.
struct PageOptions {
    // Texels across a pixel, 0.05 to 16. 0 takes as many as fit, up to 4, while no light has more
    // than 4096 x 4096 in all; a light then counts as degraded below 1.
    float density = 0.0F;
    // Of the memory for maps. The atlas gets the rest, and at least 1 MiB: it holds the lights that
    // pages cannot serve, and the CasterDrawer's casters. Without the atlas, pages get it all.
    float memory_share = 0.875F;
    Rasteriser rasteriser = Rasteriser::Automatic;

    bool operator==(const PageOptions&) const = default;
};

struct BackendOptions {
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    // vkGetInstanceProcAddr, or the host's loader's. The library links no Vulkan of its own.
    PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;
    // When frame N calls update, the GPU must have finished frame N - frames_in_flight. 1 to 8.
    uint32_t frames_in_flight = 2;
    // Its `methods` are those that the host's shaders hold; nothing is made for the others. Its
    // `memory_budget` covers all of the back end's GPU memory but GpuStats::mesh_bytes. Its limits
    // are lowered to the device's, and an unstated y_axis is Vulkan's.
    PlannerOptions planner;
    std::optional<PageOptions> pages;  // pages are used only if this is set
    VkPipelineCache pipeline_cache = VK_NULL_HANDLE;
    Allocator allocator;  // empty: vkAllocateMemory
    CasterDrawer drawer;
    bool debug_labels = false;  // needs VK_EXT_debug_utils
};

// A caster's own posed vertices on the GPU: x, y, z before its transform, in its mesh's order. Call
// Planner::touch_caster when they change, and keep CasterOptions::bounds around them.
struct PosedPositions {
    VkDeviceAddress address = 0;  // 0 for none
    uint32_t stride = 12;         // bytes

    bool operator==(const PosedPositions&) const = default;
};

// What one camera saw this frame.
struct CameraDepth {
    // One sample a pixel. Under MSAA, resolve sample 0 into such an image.
    // Null if there is no depth before shading: mark and resolve then pass this camera over.
    VkImageView view = VK_NULL_HANDLE;
    VkImageLayout layout = VK_IMAGE_LAYOUT_DEPTH_READ_ONLY_OPTIMAL;
    // Resolve works these lights out once for each pixel, in compute; shaders then read the result.
    std::span<const LightId> masked_lights;
    // Required with a view: where in the image the camera drew, with the camera's size.
    VkRect2D area{};
    // False promises that no receiver is transparent, which spares lights their coarse pages.
    bool transparent_receivers = true;
};

inline constexpr uint32_t kMaxMasks = 16;  // over all cameras

enum class Phase : uint8_t { Update, Mark, Draw, Resolve };

// How a phase reads the host's resources, for a render graph or a hand-written barrier. The back
// end synchronises its own; its results are visible to every shader stage afterwards.
struct PhaseUse {
    VkPipelineStageFlags2 stages = VK_PIPELINE_STAGE_2_NONE;
    VkAccessFlags2 access = VK_ACCESS_2_NONE;
    bool camera_depth = false;
    bool posed_positions = false;
};
GNOMON_API PhaseUse phase_use(Phase phase);

// Of the latest frame known to have finished on the GPU.
struct GpuStats {
    uint64_t triangles_drawn = 0;  // by the back end, so not the CasterDrawer's
    uint64_t casters_drawn = 0;    // once for each view; in pages, for each piece of 512 triangles
    // 0 for a phase that was not recorded, or if the device has no timestamps.
    float update_ms = 0.0F;
    float mark_ms = 0.0F;
    float draw_ms = 0.0F;
    float resolve_ms = 0.0F;
    uint64_t memory_bytes = 0;  // everything that the back end holds now, meshes included
    // The part of that which grows with meshes and casters, and so lies outside the memory budget.
    uint64_t mesh_bytes = 0;
};

class FrameRunner;

// One thread at a time, and one graphics queue. Destroy it only once the GPU has finished with it.
class GNOMON_API Backend {
public:
    // Makes every pipeline that the options could need. A method that the device cannot run is left
    // out, and its lights take another; Unsupported, naming the lack, if none is left. The atlas
    // and the pool of pages are made by the first frame that uses them.
    static Result<std::unique_ptr<Backend>> create(const BackendOptions& options);
    ~Backend();

    // Lights, casters and meshes are added and changed here. It lives as long as the back end, and
    // refuses plan, commit and abandon, which are the back end's to call.
    Planner& planner();
    // The methods in use: those of the options that the device can run.
    MethodSet methods() const;

    // The same as the planner's calls of these names. The GPU's copy goes with the next update.
    Result<MeshId> add_mesh(const MeshData& data);
    Status remove_mesh(MeshId mesh);
    Result<AlphaMapId> add_alpha_map(const AlphaMapData& data);
    Status set_alpha_map(AlphaMapId map, const AlphaMapData& data);
    Status remove_alpha_map(AlphaMapId map);
    // As Planner::set_geometry, but the caster may take its vertices from the host's buffer, which
    // each draw reads until the caster is removed, hidden or given other geometry. Changing only
    // the address, as double-buffered skinning does, is cheap.
    Status set_geometry(CasterId caster, const Geometry& geometry,
                        const PosedPositions& posed = {});

    // The phases, each at most once in a frame and outside any render pass; OutOfOrder otherwise.
    // They overwrite bound pipelines, descriptor sets, the index buffer and dynamic state.

    // Opens a frame: plans it and uploads what changed. `depths` is empty or has one for each
    // camera. A Frame with a time_budget_ms and no measured_ms is given the back end's own times,
    // which include traced lights only if they are masked.
    Status update(VkCommandBuffer commands, const Frame& frame,
                  std::span<const CameraDepth> depths = {});
    // Reads the cameras' depth, to ask for pages and to fit the next frames' maps. Without pages it
    // is optional, and may go anywhere after update.
    Status mark(VkCommandBuffer commands);
    // Draws casters into maps, and refits rays to PosedPositions. Shaders may then read shadows.
    Status draw(VkCommandBuffer commands);
    // Writes the masks, after draw. It is needed only if some light is masked.
    Status resolve(VkCommandBuffer commands);
    // All four, in that order.
    Status record(VkCommandBuffer commands, const Frame& frame,
                  std::span<const CameraDepth> depths = {});

    // Ends a frame whose commands are submitted. One without draw only measures.
    Status commit();
    // Ends a frame whose commands are thrown away. The next update holds its work again.
    Status abandon();

    // Optional, after the host has waited for every committed frame: takes in their measurements
    // and statistics now, rather than frames_in_flight frames on.
    Status frames_finished();

    // The layout of the set that gnomon/vulkan.glsl declares. It is the same for all options, and
    // lives as long as the back end.
    VkDescriptorSetLayout receiver_layout() const;
    // The latest update's set. Ask again after each.
    VkDescriptorSet receiver_set() const;

    // Counts and times of the latest frame known to have finished, and the memory held now.
    GpuStats stats() const;

private:
    explicit Backend(std::unique_ptr<FrameRunner> runner);
    std::unique_ptr<FrameRunner> runner_;
};

}  // namespace gnomon::vulkan

#pragma pop_macro("None")
#pragma pop_macro("Status")
