// The Vulkan 1.3 back end. It owns the shadow maps and a compact copy of each caster's mesh, and
// records into the host's command buffer. It never submits and never waits.
#pragma once

#include <functional>

#include <vulkan/vulkan_core.h>

#include "gnomon/planner.h"

#pragma push_macro("None")
#undef None
#pragma push_macro("Status")
#undef Status

namespace gnomon::vulkan {

// Turns on what the back end needs, in the structures that the host gives to vkCreateDevice.
inline void enable_features(VkPhysicalDeviceFeatures& v10, VkPhysicalDeviceVulkan12Features& v12,
                            VkPhysicalDeviceVulkan13Features& v13) {
    v10.multiDrawIndirect = VK_TRUE;
    v10.drawIndirectFirstInstance = VK_TRUE;
    v10.fragmentStoresAndAtomics = VK_TRUE;
    v10.shaderClipDistance = VK_TRUE;
    v12.drawIndirectCount = VK_TRUE;
    v12.bufferDeviceAddress = VK_TRUE;
    v13.dynamicRendering = VK_TRUE;
    v13.synchronization2 = VK_TRUE;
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

// Automatic is compute, which was the faster on every device measured. It may come to choose.
enum class Rasteriser : uint8_t { Automatic, Compute, Hardware };

// Paged maps: each frame, the pixels that the cameras see ask for small pages at the resolution
// that they need. Mark must then come before draw.
struct PageOptions {
    // Texels across a pixel, 0.05 to 16. 0 takes as many as fit, up to 4, while no light has more
    // than 4096 x 4096 in all; a light then counts as degraded below 1.
    float density = 0.0F;
    // Of PlannerOptions::memory_budget. The atlas gets the rest, and at least 1 MiB: it holds the
    // lights that pages cannot serve, and the CasterDrawer's casters.
    float memory_share = 0.875F;
    Rasteriser rasteriser = Rasteriser::Automatic;

    bool operator==(const PageOptions&) const = default;
};

// Pages serve the PCF and hard filters, with the resolution, cull, fit and bias left automatic and
// no edge falloff.
GNOMON_API bool can_page(const LightOptions& light);

struct BackendOptions {
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    // vkGetInstanceProcAddr, or the host's loader's. The library links no Vulkan of its own.
    PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;
    // When frame N calls update, the GPU must have finished frame N - frames_in_flight. 1 to 8.
    uint32_t frames_in_flight = 2;
    PlannerOptions planner;
    std::optional<PageOptions> pages;  // without them, every light is in the atlas
    VkFrontFace front_face = VK_FRONT_FACE_COUNTER_CLOCKWISE;  // the host's, for LightOptions::cull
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
};

// One thread at a time, and one graphics queue. Destroy it only once the GPU has finished with it.
class GNOMON_API Backend {
public:
    static Result<std::unique_ptr<Backend>> create(const BackendOptions& options);
    ~Backend();

    // Lights and casters are added and changed here. Leave plan, commit and abandon to the back
    // end.
    Planner& planner();

    // A mesh or map that a caster still uses cannot be removed.
    Result<MeshId> add_mesh(const MeshData& data);
    Status remove_mesh(MeshId mesh);
    Result<AlphaMapId> add_alpha_map(const AlphaMapData& data);
    Status set_alpha_map(AlphaMapId map, const AlphaMapData& data);
    Status remove_alpha_map(AlphaMapId map);
    Status set_geometry(CasterId caster, const Geometry& geometry,
                        const PosedPositions& posed = {});

    // The phases, outside any render pass. Update comes first and resolve after draw; without
    // pages, mark is optional and may go anywhere between. They overwrite bound pipelines,
    // descriptor sets, the index buffer and dynamic state.
    //   update   plans the frame and uploads what changed; `depths` is empty or one for each camera
    //   mark     measures what the cameras see: it asks for pages, and fits the frames that follow
    //   draw     culls and draws casters
    //   resolve  writes the masks; needed only if some light is masked
    Status update(VkCommandBuffer commands, const Frame& frame,
                  std::span<const CameraDepth> depths = {});
    Status mark(VkCommandBuffer commands);
    Status draw(VkCommandBuffer commands);
    Status resolve(VkCommandBuffer commands);
    // All four.
    Status record(VkCommandBuffer commands, const Frame& frame,
                  std::span<const CameraDepth> depths = {});

    // Each update ends in commit if its commands are submitted, or else in abandon. A frame
    // committed without draw only measures.
    Status commit();
    Status abandon();

    // Optional, after the host has waited for every committed frame: takes in their measurements
    // and statistics now, rather than frames_in_flight frames on.
    Status frames_finished();

    // For shaders that include gnomon/vulkan.glsl. Ask for the set after each update.
    VkDescriptorSetLayout receiver_layout() const;
    VkDescriptorSet receiver_set() const;

    GpuStats stats() const;

private:
    class Impl;
    explicit Backend(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace gnomon::vulkan

#pragma pop_macro("None")
#pragma pop_macro("Status")
