// Asks the receiver library about chosen points, on the GPU.
#pragma once

#include <map>
#include <tuple>

#include "gpu/pipeline.h"
#include "gpu/support.h"

namespace gnomon::test {

struct Probe {
    glm::dvec3 position{0.0};  // in the world
    glm::dvec3 normal = kY;    // zero in a volume
    glm::vec2 pixel{0.5F};
    uint32_t camera = 0;
    bool opaque = true;
    float footprint = 0.0F;
    std::optional<glm::dvec3> smooth_normal;
    bool thin = false;
    float tolerance = 0.0F;
};

// `count` copies of `first`, spread evenly from its position to `last`.
std::vector<Probe> line(const Probe& first, const glm::dvec3& last, int count);

// What the probing shader is compiled to hold.
struct Code {
    FilterSet filters = 0;
    bool soft = false;
    bool pages = false;
    bool rays = false;

    bool operator<(const Code& other) const {
        return std::tie(filters, soft, pages, rays) <
               std::tie(other.filters, other.soft, other.pages, other.rays);
    }
};

class Prober {
public:
    explicit Prober(const vulkan::Backend& backend);

    // Of the latest frame, whose origin this is. Waits.
    std::vector<float> run(LightId light, Code code, std::span<const Probe> probes,
                           const glm::dvec3& origin);

private:
    const vulkan::Backend& backend_;
    gpu::Owned<VkPipelineLayout> layout_;
    std::map<Code, gpu::Owned<VkPipeline>> pipelines_;
};

}  // namespace gnomon::test
