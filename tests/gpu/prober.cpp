#include "gpu/prober.h"

#include "gpu/buffer.h"
#include "gpu/commands.h"

namespace gnomon::test {
namespace {

constexpr uint32_t kProbeCode[] =
#include "probe.spv.inc"
    ;

struct ProbeRecord {
    glm::vec3 position;
    uint32_t camera;
    glm::vec3 normal;
    uint32_t opaque;
    glm::vec2 pixel;
    float footprint;
    float visibility;
    glm::vec3 smooth_normal;
    uint32_t thin;
    alignas(16) float tolerance;
};

struct ProbeConstants {
    VkDeviceAddress probes;
    uint32_t count;
    uint32_t light;
};

}  // namespace

std::vector<Probe> line(const Probe& first, const glm::dvec3& last, int count) {
    std::vector<Probe> probes(count, first);
    for (int i = 1; i < count; ++i) {
        probes[i].position = glm::mix(first.position, last, i / (count - 1.0));
    }
    return probes;
}

Prober::Prober(const vulkan::Backend& backend)
    : backend_(backend),
      layout_(gpu::make_pipeline_layout(device(), {backend.receiver_layout()},
                                        sizeof(ProbeConstants))) {}

std::vector<float> Prober::run(LightId light, Code code, std::span<const Probe> probes,
                               const glm::dvec3& origin) {
    gpu::Owned<VkPipeline>& pipeline = pipelines_[code];
    if (pipeline == VK_NULL_HANDLE) {
        pipeline = gpu::make_compute_pipeline(device(), layout_, kProbeCode,
                                              {code.filters, code.soft, code.pages, code.rays});
    }
    const auto count = static_cast<uint32_t>(probes.size());
    const gpu::Buffer buffer(device(), count * sizeof(ProbeRecord),
                             VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, gpu::Memory::Host);
    ProbeRecord* records = buffer.mapped<ProbeRecord>().data();
    for (uint32_t i = 0; i < count; ++i) {
        const Probe& probe = probes[i];
        records[i] = {probe.position - origin,
                      probe.camera,
                      probe.normal,
                      probe.opaque,
                      probe.pixel,
                      probe.footprint,
                      -1.0F,
                      probe.smooth_normal.value_or(probe.normal),
                      probe.thin,
                      probe.tolerance};
    }
    gpu::submit_now(device(), [&](VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        gpu::bind_set(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0,
                      backend_.receiver_set());
        gpu::push_constants(commands, layout_,
                            ProbeConstants{buffer.address(), count, light.index});
        vkCmdDispatch(commands, gpu::group_count(count, 64), 1, 1);
    });
    std::vector<float> visibility(count);
    for (uint32_t i = 0; i < count; ++i) visibility[i] = records[i].visibility;
    return visibility;
}

}  // namespace gnomon::test
