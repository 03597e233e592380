// Measures the range of depths that each camera sees, so that later frames' maps are fitted to it:
// the reduction of sample distribution shadow maps (Lauritzen et al. 2011).
#pragma once

#include "vulkan/readback.h"
#include "vulkan/screen/screens.h"

namespace gnomon::vulkan {

class DepthMeter {
public:
    DepthMeter(Device& device, const Screens& screens, Readback& readback)
        : device_(device), screens_(screens), readback_(readback) {}

    Status create(const Pipelines& pipelines);

    // The cameras, of which those with no visible depths of their own get the latest measured.
    std::span<const Camera> advise(std::span<const Camera> cameras);
    // Takes note of the cameras last advised.
    void begin_frame();
    // Goes among the uploads.
    void record_reset(VkCommandBuffer commands) const { device_.zero(commands, spans_); }
    void record_mark(VkCommandBuffer commands);
    // Takes in a finished frame.
    void read(uint64_t frame, uint32_t slot);

private:
    struct Shot {
        std::array<Camera, kMaxCameras> cameras;
        size_t count = 0;
        bool marked = false;
    };
    struct Sighting {
        dvec2 depths;
        dvec3 position;
    };

    Device& device_;
    const Screens& screens_;
    Readback& readback_;
    Readback::Section section_ = 0;
    Pipeline mark_;
    Buffer spans_;
    Shot advised_;
    PerFrame<Shot> shots_;
    std::array<std::optional<Sighting>, kMaxCameras> sightings_;
    std::array<uint64_t, kMaxCameras> last_cut_{};
};

}  // namespace gnomon::vulkan
