#include "gpu/pipeline.h"

#include <array>

#include "gpu/image.h"

namespace gnomon::gpu {
namespace {

template <class List>
uint32_t count_of(const List& list) {
    return static_cast<uint32_t>(list.size());
}

// The shader stages of one pipeline, which share their specialization constants.
class Stages {
public:
    Stages(const Device& device, const std::vector<uint32_t>& constants) : device_(device) {
        for (uint32_t id = 0; id < constants.size(); ++id) entries_.push_back({id, id * 4, 4});
        specialization_ = {count_of(entries_), entries_.data(), constants.size() * 4,
                           constants.data()};
    }

    void add(VkShaderStageFlagBits stage, Spirv code) {
        const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                            .codeSize = code.size_bytes(),
                                            .pCode = code.data()};
        modules_.emplace_back(device_, vkCreateShaderModule, vkDestroyShaderModule, info,
                              "create a shader");
        infos_.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                          .stage = stage,
                          .module = modules_.back(),
                          .pName = "main",
                          .pSpecializationInfo = &specialization_});
    }

    const std::vector<VkPipelineShaderStageCreateInfo>& infos() const { return infos_; }

private:
    VkDevice device_;
    std::vector<VkSpecializationMapEntry> entries_;
    VkSpecializationInfo specialization_{};
    std::vector<Owned<VkShaderModule>> modules_;
    std::vector<VkPipelineShaderStageCreateInfo> infos_;
};

struct VertexInput {
    explicit VertexInput(const std::vector<VertexStream>& streams) {
        for (const VertexStream& stream : streams) {
            uint32_t offset = 0;
            for (const VertexStream::Attribute& attribute : stream.attributes) {
                attributes.push_back(
                    {count_of(attributes), count_of(bindings), attribute.format, offset});
                offset += attribute.bytes;
            }
            bindings.push_back({count_of(bindings), offset, stream.rate});
        }
        info.vertexBindingDescriptionCount = count_of(bindings);
        info.pVertexBindingDescriptions = bindings.data();
        info.vertexAttributeDescriptionCount = count_of(attributes);
        info.pVertexAttributeDescriptions = attributes.data();
    }

    std::vector<VkVertexInputBindingDescription> bindings;
    std::vector<VkVertexInputAttributeDescription> attributes;
    VkPipelineVertexInputStateCreateInfo info{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
};

VkPipelineColorBlendAttachmentState blend_state(Blend blend) {
    constexpr VkColorComponentFlags kRgb =
        VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT;
    constexpr VkColorComponentFlags kRgba = kRgb | VK_COLOR_COMPONENT_A_BIT;
    if (blend == Blend::None) return {.colorWriteMask = kRgba};
    if (blend == Blend::Multiply) {
        return {.blendEnable = VK_TRUE,
                .dstColorBlendFactor = VK_BLEND_FACTOR_SRC_COLOR,
                .colorWriteMask = kRgb};
    }
    return {.blendEnable = VK_TRUE,
            .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
            .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
            .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
            .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
            .colorWriteMask = blend == Blend::Over ? kRgba : kRgb};
}

// Adapts vkCreate*Pipelines to the shape of every other vkCreate function.
template <class Create, class Info>
Owned<VkPipeline> create_pipeline(const Device& device, Create create, const Info& info) {
    const auto create_one = [&](VkDevice owner, const Info* one, std::nullptr_t, VkPipeline* made) {
        return create(owner, VK_NULL_HANDLE, 1, one, nullptr, made);
    };
    return {device, create_one, vkDestroyPipeline, info, "create a pipeline"};
}

}  // namespace

Owned<VkPipelineLayout> make_pipeline_layout(const Device& device,
                                             const std::vector<VkDescriptorSetLayout>& sets,
                                             uint32_t push_constant_bytes) {
    const VkPushConstantRange range{kShaderStages, 0, push_constant_bytes};
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = count_of(sets),
                                          .pSetLayouts = sets.data(),
                                          .pushConstantRangeCount = push_constant_bytes > 0,
                                          .pPushConstantRanges = &range};
    return {device, vkCreatePipelineLayout, vkDestroyPipelineLayout, info,
            "create a pipeline layout"};
}

Owned<VkPipeline> make_compute_pipeline(const Device& device, VkPipelineLayout layout, Spirv code,
                                        const std::vector<uint32_t>& constants) {
    Stages stages(device, constants);
    stages.add(VK_SHADER_STAGE_COMPUTE_BIT, code);
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = stages.infos().front(),
                                           .layout = layout};
    return create_pipeline(device, vkCreateComputePipelines, info);
}

Owned<VkPipeline> make_graphics_pipeline(const Device& device, const GraphicsOptions& options) {
    Stages stages(device, options.constants);
    stages.add(VK_SHADER_STAGE_VERTEX_BIT, options.vertex);
    if (!options.fragment.empty()) stages.add(VK_SHADER_STAGE_FRAGMENT_BIT, options.fragment);
    const VertexInput input(options.streams);
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .depthBiasEnable = options.slope_bias != 0.0F,
        .depthBiasSlopeFactor = options.slope_bias,
        .lineWidth = 1.0F};
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = options.depth >= Depth::Test,
        .depthWriteEnable = options.depth == Depth::Write,
        .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
    const std::vector blends(options.colors.size(), blend_state(options.blend));
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = count_of(blends),
        .pAttachments = blends.data()};
    constexpr std::array kDynamic{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                  VK_DYNAMIC_STATE_CULL_MODE, VK_DYNAMIC_STATE_FRONT_FACE};
    const VkPipelineDynamicStateCreateInfo dynamic{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = count_of(kDynamic),
        .pDynamicStates = kDynamic.data()};
    const VkPipelineRenderingCreateInfo rendering{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = count_of(options.colors),
        .pColorAttachmentFormats = options.colors.data(),
        .depthAttachmentFormat = options.depth == Depth::None ? VK_FORMAT_UNDEFINED : kDepthFormat};
    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &rendering,
        .stageCount = count_of(stages.infos()),
        .pStages = stages.infos().data(),
        .pVertexInputState = &input.info,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &raster,
        .pMultisampleState = &multisample,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = options.layout};
    return create_pipeline(device, vkCreateGraphicsPipelines, info);
}

}  // namespace gnomon::gpu
