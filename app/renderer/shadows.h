// What the renderer asks of a shadow system. This base is the one that casts no shadows.
#pragma once

#include <chrono>

#include "renderer/settings.h"
#include "renderer/view.h"

namespace gnomon::renderer {

inline constexpr uint32_t kNoShadow = 0xFFFFFFFF;
inline constexpr uint32_t kShadowSet = 2;

struct FrameInput {
    const scene::Pose& pose;
    const View& view;
    const Settings& settings;
    uint32_t slot;  // below kFramesInFlight; the GPU has finished the last frame that had it
    VkImageView depth;
    bool measuring;   // only depth is drawn, and the frame is waited for
    double timed_ms;  // the GPU's, for the shadows of the last frame with this slot; 0 if untimed
};

// The code that shadows.glsl must hold: a FilterSet, and the bits below. The rest folds away.
using ShadowCode = uint32_t;
inline constexpr ShadowCode kSoftCode = 32;
inline constexpr ShadowCode kAtlasCode = 64;
inline constexpr ShadowCode kPageCode = 128;
inline constexpr ShadowCode kRayCode = 256;
inline constexpr ShadowCode kTranslucentCode = 512;
inline constexpr ShadowCode kMaskCode = 1024;

// What shadows.glsl is compiled and bound with.
struct ShadowBinding {
    VkDescriptorSet set = VK_NULL_HANDLE;
    ShadowCode opaque_code = 0;
    ShadowCode blended_code = 0;  // and for fog: what no mask can serve
};

class Shadows {
public:
    virtual ~Shadows() = default;

    // Whether it can go on under these settings, or must be made anew.
    virtual bool suits(const scene::Pose& /*pose*/, const Settings& settings) const {
        return settings.shadows == ShadowMode::None;
    }
    // Whether a first frame, or one after a cut, should be preceded by a measuring frame.
    virtual bool measures() const { return false; }
    virtual VkDescriptorSetLayout layout() const { return VK_NULL_HANDLE; }

    // Once for each Placements::update.
    virtual void follow(const scene::Pose& /*pose*/, const Settings& /*settings*/) {}
    // Outside rendering, once the camera's depth is ready as gpu::kDepthRead.
    virtual ShadowBinding record(VkCommandBuffer /*commands*/, const FrameInput& /*frame*/) {
        return {};
    }
    // Light::shadow in the shaders, after record.
    virtual uint32_t shader_index(size_t /*light*/) const { return kNoShadow; }
    virtual void submitted() {}
    virtual void finished() {}  // every submitted frame has
    virtual FrameStats stats() const { return {}; }
};

// Adds its own lifetime to a total.
class Stopwatch {
public:
    explicit Stopwatch(double& total_ms) : total_ms_(total_ms) {}
    Stopwatch(const Stopwatch&) = delete;
    Stopwatch& operator=(const Stopwatch&) = delete;
    ~Stopwatch() {
        total_ms_ += std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    double& total_ms_;
    Clock::time_point start_ = Clock::now();
};

}  // namespace gnomon::renderer
