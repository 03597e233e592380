#include "vulkan/pipelines.h"

namespace example::vulkan {
namespace {

constexpr uint32_t kSkinCode[] =
#include "skin.comp.spv.inc"
    ;
constexpr uint32_t kVertexCode[] =
#include "mesh.vert.spv.inc"
    ;
constexpr uint32_t kFragmentCode[] =
#include "mesh.frag.spv.inc"
    ;

VkPipelineShaderStageCreateInfo make_stage(Device& device, VkShaderStageFlagBits stage,
                                           std::span<const uint32_t> code) {
    VkShaderModule shader = device.make(
        vkCreateShaderModule, vkDestroyShaderModule,
        {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, code.size_bytes(), code.data()});
    return {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, stage, shader, "main"};
}

// With only a vertex stage it writes depth; with a fragment stage too, colour.
VkPipeline make_drawing(Device& device, VkPipelineLayout layout,
                        const std::vector<VkPipelineShaderStageCreateInfo>& stages) {
    const auto colours = uint32_t(stages.size() - 1);
    const VkPipelineRenderingCreateInfo targets{VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                nullptr,
                                                0,
                                                colours,
                                                &kColourFormat,
                                                kDepthFormat};
    const VkPipelineVertexInputStateCreateInfo input{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1.0F};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = colours == 0};
    const VkPipelineColorBlendAttachmentState rgba{.colorWriteMask = 0xF};
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = colours,
        .pAttachments = &rgba};
    const VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                     VK_DYNAMIC_STATE_DEPTH_COMPARE_OP};
    const VkPipelineDynamicStateCreateInfo dynamic{
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0, std::size(states),
        states};
    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &targets,
        .stageCount = uint32_t(stages.size()),
        .pStages = stages.data(),
        .pVertexInputState = &input,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &raster,
        .pMultisampleState = &samples,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateGraphicsPipelines(device.handle, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    return device.own(pipeline, vkDestroyPipeline);
}

}  // namespace

Pipelines make_pipelines(Device& device, const std::vector<VkDescriptorSetLayout>& sets) {
    const VkPushConstantRange constants{VK_SHADER_STAGE_ALL, 0, sizeof(Constants)};
    VkPipelineLayout layout = device.make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                                          {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr,
                                           0, uint32_t(sets.size()), sets.data(), 1, &constants});
    const VkComputePipelineCreateInfo compute{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = make_stage(device, VK_SHADER_STAGE_COMPUTE_BIT, kSkinCode),
        .layout = layout};
    VkPipeline skin = VK_NULL_HANDLE;
    check(vkCreateComputePipelines(device.handle, VK_NULL_HANDLE, 1, &compute, nullptr, &skin));
    const auto vertex = make_stage(device, VK_SHADER_STAGE_VERTEX_BIT, kVertexCode);
    const auto fragment = make_stage(device, VK_SHADER_STAGE_FRAGMENT_BIT, kFragmentCode);
    return {layout, device.own(skin, vkDestroyPipeline), make_drawing(device, layout, {vertex}),
            make_drawing(device, layout, {vertex, fragment})};
}

}  // namespace example::vulkan
