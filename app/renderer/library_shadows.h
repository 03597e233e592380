// Shadows by gnomon's Vulkan back end, through its public headers alone.
#pragma once

#include "renderer/library_scene.h"
#include "renderer/shadows.h"

namespace gnomon::renderer {

// Throws SettingsError if the settings demand pages but do not suit them.
bool uses_pages(const scene::Pose& pose, const Settings& settings);

class LibraryShadows : public Shadows {
public:
    LibraryShadows(const gpu::Device& device, const GpuScene& scene, const scene::Pose& pose,
                   const Settings& settings);

    bool suits(const scene::Pose& pose, const Settings& settings) const override;
    bool measures() const override { return true; }
    VkDescriptorSetLayout layout() const override { return backend_->receiver_layout(); }
    void follow(const scene::Pose& pose, const Settings& settings) override;
    ShadowBinding record(VkCommandBuffer commands, const FrameInput& frame) override;
    uint32_t shader_index(size_t light) const override;
    void submitted() override;
    void finished() override;
    FrameStats stats() const override;

    vulkan::Backend& backend() { return *backend_; }
    bool paged() const { return pages_.has_value(); }
    LightId light(size_t index) const { return lights_[index]; }

private:
    void sync_light(size_t index, const std::optional<LightOptions>& options);
    void choose_masked_lights(const Settings& settings);

    const GpuScene& scene_;
    PlannerOptions asked_;
    FilterSet filters_;
    std::optional<vulkan::PageOptions> pages_;
    bool has_blended_;
    std::unique_ptr<vulkan::Backend> backend_;
    LibraryScene casters_;
    std::vector<LightId> lights_;  // by Pose::lights
    std::vector<std::optional<LightOptions>> options_;
    std::vector<LightId> masked_;
    ShadowBinding binding_;
    double cpu_ms_ = 0.0;
    double update_ms_ = 0.0;
};

}  // namespace gnomon::renderer
