// The instances that the camera sees, gathered into instanced draws.
#pragma once

#include "renderer/gpu_scene.h"
#include "renderer/view.h"

namespace gnomon::renderer {

inline const gpu::VertexStream kInstanceStream{{{VK_FORMAT_R32G32B32A32_SFLOAT, 16},
                                                {VK_FORMAT_R32G32B32A32_SFLOAT, 16},
                                                {VK_FORMAT_R32G32B32A32_SFLOAT, 16},
                                                {VK_FORMAT_R32G32B32_SFLOAT, 12},
                                                {VK_FORMAT_R32G32B32_SFLOAT, 12}},
                                               VK_VERTEX_INPUT_RATE_INSTANCE};

enum class Layer { Opaque, Blended };

class DrawList {
public:
    DrawList(const gpu::Device& device, const GpuScene& scene);

    // Once for each Placements::update.
    void follow();
    void build(const View& view, uint32_t slot);

    using Pipelines = std::array<VkPipeline, 2>;  // each that is not null draws, in turn
    using PipelinesFor = std::function<Pipelines(const scene::Material&, bool vast)>;
    // Blended surfaces go from far to near.
    void draw(VkCommandBuffer commands, Layer layer, VkPipelineLayout layout,
              const PipelinesFor& pipelines_for) const;
    bool has_blended() const { return !blended_.empty(); }

private:
    // Mirrors mesh.vert.
    struct Record {
        glm::mat3x4 rows;
        glm::vec3 pivot;
        glm::vec3 plane{0.0F};  // zero unless it is vast
    };

    // What a frame needs of one placement, worked out when that changes and kept in draw order: a
    // large scene's frame is bound by memory.
    struct Entry {
        Record record;  // pivoted at its middle, but for the translation
        uint32_t placement;
        glm::dvec3 middle;
        float reach;    // metres from there; a nearer camera needs a nearer pivot
        uint32_t kind;  // entries of one kind are drawn together
        bool blended;
    };

    struct Batch {
        const Entry* entry;  // the first
        uint32_t first;
        uint32_t count;
        bool vast;
    };

    void refresh(uint32_t position);
    Record near_record(const Entry& entry, const View& view) const;
    void append(std::vector<Batch>& batches, const Entry& entry, const View& view);

    const GpuScene& scene_;
    std::array<gpu::Buffer, kFramesInFlight> instances_;
    std::vector<uint32_t> positions_;  // of each placement in the two lists below
    std::vector<scene::Bounds> boxes_;
    std::vector<Entry> entries_;
    uint32_t slot_ = 0;
    uint32_t written_ = 0;
    std::vector<Batch> opaque_;
    std::vector<Batch> blended_;
    std::vector<std::pair<double, uint32_t>> by_depth_;
};

}  // namespace gnomon::renderer
