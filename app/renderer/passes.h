// The passes from meshes to radiance, on the forward and the deferred path.
#pragma once

#include "renderer/draw_list.h"
#include "renderer/frame_data.h"

namespace gnomon::renderer {

struct PassInput {
    VkCommandBuffer commands;
    Targets& targets;
    const DrawList& draws;
    VkDescriptorSet frame_set;
    ShadowBinding shadows;
};

// Pipelines are made when first needed, and kept.
class Passes {
public:
    // `sets` are the frame's, the materials' and, unless the mode is None, the shadows'.
    Passes(const gpu::Device& device, const std::vector<VkDescriptorSetLayout>& sets,
           ShadowMode mode);

    // Either leaves the depth as gpu::kDepthRead.
    void draw_depth(const PassInput& input);
    void draw_gbuffer(const PassInput& input);

    // The nearest see-through surfaces, for the meter and the fog.
    void draw_veil(const PassInput& input);
    void meter(const PassInput& input);

    // Any one of these fills the radiance.
    void shade_forward(const PassInput& input);
    void light_in_fragments(const PassInput& input);
    void light_in_compute(const PassInput& input);

    void draw_blended(const PassInput& input, const Settings& settings);
    void add_fog(const PassInput& input);

private:
    enum class Kind {
        Depth,
        Gbuffer,
        Forward,
        Blended,      // from here to Veil, they draw the see-through surfaces
        BlendedOver,  // a transparent background
        BlendedMask,  // for Settings::mask_blended
        Tint,         // of what lies behind glass
        Veil,
        Sky,
        FragmentLighting,
        ComputeLighting,
        Fog,
        FogBlend,
        Meter
    };

    VkPipeline pipeline(Kind kind, uint32_t features = 0, ShadowCode code = 0);
    gpu::Owned<VkPipeline> make_pipeline(Kind kind, uint32_t features, ShadowCode code) const;
    void bind_sets(const PassInput& input, VkPipelineBindPoint point) const;
    void draw_meshes(const PassInput& input, Kind kind, ShadowCode code = 0);
    void draw_screen(const PassInput& input, Kind kind, ShadowCode code = 0);
    void dispatch(const PassInput& input, Kind kind, ShadowCode code, VkExtent2D pixels);

    const gpu::Device& device_;
    ShadowMode mode_;
    gpu::Owned<VkPipelineLayout> layout_;
    std::map<std::tuple<Kind, uint32_t, ShadowCode>, gpu::Owned<VkPipeline>> pipelines_;
};

}  // namespace gnomon::renderer
