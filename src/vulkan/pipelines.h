// The one pipeline layout that all of the back end's shaders share, and how passes make and run
// their own pipelines with it.
#pragma once

#include "vulkan/device.h"
#include "vulkan/records.h"

namespace gnomon::vulkan {

using Code = std::span<const uint32_t>;  // SPIR-V
using Pipeline = Owned<VkPipeline>;

// The layout's descriptor sets, in order.
enum class Set : uint8_t {
    Receiver,  // what gnomon/vulkan.glsl declares
    Source,    // a depth image to read, masks to write
    Paging,    // a PageFrame, the pool to write
};

constexpr uint32_t groups_for(size_t count, uint32_t group_size) {
    return static_cast<uint32_t>((count + group_size - 1) / group_size);
}

class Pipelines {
public:
    explicit Pipelines(const Device& device) : device_(device) {}

    Status create();

    // `constants` are the specialisation constants, by their ids from 0.
    Status make_compute(Code code, Pipeline& pipeline,
                        std::initializer_list<uint32_t> constants = {}) const;
    // With no comparison, there is no attachment either.
    Status make_graphics(Code vertex, Code fragment, std::optional<VkCompareOp> compare,
                         Pipeline& pipeline) const;
    // The set lives as long as this does.
    Status allocate_set(Set kind, VkDescriptorSet& set) const;
    VkDescriptorSetLayout layout_of(Set kind) const {
        return set_layouts_[static_cast<size_t>(kind)].get();
    }

    void bind(VkCommandBuffer commands, Set kind, VkDescriptorSet set,
              VkPipelineBindPoint point = VK_PIPELINE_BIND_POINT_COMPUTE) const;
    template <class Constants>
    void push(VkCommandBuffer commands, const Constants& constants) const {
        static_assert(sizeof(constants) <= kConstantBytes);
        device_.CmdPushConstants(commands, layout_.get(), kConstantStages, 0, sizeof(constants),
                                 &constants);
    }
    // These two do nothing for no groups.
    void dispatch(VkCommandBuffer commands, const Pipeline& pipeline, uint32_t x, uint32_t y = 1,
                  uint32_t z = 1) const;
    // For shaders that number their groups by GROUP_INDEX; the last row may run past the end.
    void dispatch_rows(VkCommandBuffer commands, const Pipeline& pipeline, size_t groups,
                       uint32_t z = 1) const;

private:
    static constexpr uint32_t kConstantBytes = 128;
    static constexpr VkShaderStageFlags kConstantStages =
        VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT;

    Status make_set_layout(Set kind, std::initializer_list<VkDescriptorType> types);

    const Device& device_;
    Owned<VkSampler> sampler_;
    std::array<Owned<VkDescriptorSetLayout>, 3> set_layouts_;
    Owned<VkDescriptorPool> pool_;
    Owned<VkPipelineLayout> layout_;
};

void write_buffer(const Device& device, VkDescriptorSet set, uint32_t binding,
                  VkDescriptorType type, const Buffer& buffer);
void write_image(const Device& device, VkDescriptorSet set, uint32_t binding, VkDescriptorType type,
                 VkImageView view, VkImageLayout layout);

}  // namespace gnomon::vulkan
