// Shadows by gnomon's Vulkan back end, through its public headers alone.
#pragma once

#include "renderer/library_scene.h"
#include "renderer/methods.h"
#include "renderer/shadows.h"

namespace gnomon::renderer {

class LibraryShadows : public Shadows {
public:
    // Without `rays_fit`, rays serve only the lights that name them.
    LibraryShadows(const gpu::Device& device, const GpuScene& scene, const scene::Pose& pose,
                   const Settings& settings, bool rays_fit);

    bool suits(const scene::Pose& pose, const Settings& settings) const override;
    bool measures() const override { return methods_.holds(Method::Atlas); }
    VkDescriptorSetLayout layout() const override { return backend_->receiver_layout(); }
    void follow(const scene::Pose& pose, const Settings& settings) override;
    ShadowBinding record(VkCommandBuffer commands, const FrameInput& frame) override;
    uint32_t shader_index(size_t light) const override;
    void submitted() override;
    void finished() override;
    FrameStats stats() const override;

    vulkan::Backend& backend() { return *backend_; }
    const Methods& methods() const { return methods_; }
    LightId light(size_t index) const { return lights_[index]; }

private:
    void sync_light(size_t index, const std::optional<LightOptions>& options);
    Methods wanted_methods(const scene::Pose& pose, const Settings& settings) const;
    Method method_taken(size_t light) const;
    void choose_masked_lights(const Settings& settings);
    void choose_code();

    const GpuScene& scene_;
    PlannerOptions asked_;
    FilterSet filters_;
    bool rays_fit_;
    bool see_through_;  // whether anything is drawn so
    bool translucent_;  // and whether it casts
    Methods methods_;
    std::unique_ptr<vulkan::Backend> backend_;
    LibraryScene casters_;
    std::vector<LightId> lights_;  // by Pose::lights
    std::vector<std::optional<LightOptions>> options_;
    std::vector<LightId> masked_;
    MethodSet taken_ = 0;  // by the lights, in the latest plan
    ShadowBinding binding_;
    double cpu_ms_ = 0.0;
    double update_ms_ = 0.0;
};

}  // namespace gnomon::renderer
