#include "vulkan/pipelines.h"

namespace gnomon::vulkan {
namespace {

struct Stage {
    Owned<VkShaderModule> module;
    VkPipelineShaderStageCreateInfo info{};

    Status create(const Device& device, VkShaderStageFlagBits stage, Code code) {
        const VkShaderModuleCreateInfo source{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                              .codeSize = code.size_bytes(),
                                              .pCode = code.data()};
        GNOMON_TRY(
            device.create(device.CreateShaderModule, device.DestroyShaderModule, source, module));
        info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = stage,
                .module = module.get(),
                .pName = "main"};
        return {};
    }
};

template <class Function, class Info>
Status create_pipeline(const Device& device, Function function, const Info& info,
                       Pipeline& pipeline) {
    const auto create = [&](VkDevice handle, const Info* one,
                            const VkAllocationCallbacks* callbacks, VkPipeline* made) {
        return function(handle, device.options.pipeline_cache, 1, one, callbacks, made);
    };
    return device.create(create, device.DestroyPipeline, info, pipeline);
}

}  // namespace

Status Pipelines::create() {
    const VkSamplerCreateInfo sampler{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                      .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                      .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
    GNOMON_TRY(device_.create(device_.CreateSampler, device_.DestroySampler, sampler, sampler_));
    constexpr VkDescriptorType kBuffer = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    constexpr VkDescriptorType kTexture = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    constexpr VkDescriptorType kImage = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    constexpr VkDescriptorType kUniform = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    GNOMON_TRY(
        make_set_layout(Set::Receiver, {kBuffer, kTexture, kTexture, kBuffer, kTexture, kBuffer}));
    GNOMON_TRY(make_set_layout(Set::Source, {kTexture, kImage}));
    GNOMON_TRY(make_set_layout(Set::Paging, {kUniform, kImage}));

    // Each frame has a receiver set and a source for each camera. The two blurs and paging have one
    // set each.
    const uint32_t sets = device_.options.frames_in_flight * (1 + kMaxCameras) + 3;
    const std::array<VkDescriptorPoolSize, 4> sizes{
        {{kBuffer, sets}, {kTexture, 2 * sets}, {kImage, sets}, {kUniform, 1}}};
    const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = sets,
                                          .poolSizeCount = sizes.size(),
                                          .pPoolSizes = sizes.data()};
    GNOMON_TRY(
        device_.create(device_.CreateDescriptorPool, device_.DestroyDescriptorPool, pool, pool_));

    const std::array layouts{layout_of(Set::Receiver), layout_of(Set::Source),
                             layout_of(Set::Paging)};
    const VkPushConstantRange constants{kConstantStages, 0, kConstantBytes};
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = layouts.size(),
                                          .pSetLayouts = layouts.data(),
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &constants};
    return device_.create(device_.CreatePipelineLayout, device_.DestroyPipelineLayout, info,
                          layout_);
}

Status Pipelines::make_set_layout(Set kind, std::initializer_list<VkDescriptorType> types) {
    VkSampler sampler = sampler_.get();
    detail::List<VkDescriptorSetLayoutBinding> bindings;
    for (const VkDescriptorType type : types) {
        bindings.push_back(
            {static_cast<uint32_t>(bindings.size()), type, 1, VK_SHADER_STAGE_ALL,
             type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER ? &sampler : nullptr});
    }
    const VkDescriptorSetLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = static_cast<uint32_t>(bindings.size()),
        .pBindings = bindings.data()};
    return device_.create(device_.CreateDescriptorSetLayout, device_.DestroyDescriptorSetLayout,
                          info, set_layouts_[static_cast<size_t>(kind)]);
}

Status Pipelines::make_compute(Code code, Pipeline& pipeline,
                               std::initializer_list<uint32_t> constants) const {
    detail::List<VkSpecializationMapEntry> entries;
    for (uint32_t id = 0; id < constants.size(); ++id) {
        entries.push_back({id, id * uint32_t{sizeof(uint32_t)}, sizeof(uint32_t)});
    }
    const VkSpecializationInfo values{static_cast<uint32_t>(entries.size()), entries.data(),
                                      constants.size() * sizeof(uint32_t), constants.begin()};
    Stage stage;
    GNOMON_TRY(stage.create(device_, VK_SHADER_STAGE_COMPUTE_BIT, code));
    stage.info.pSpecializationInfo = entries.empty() ? nullptr : &values;
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = stage.info,
                                           .layout = layout_.get()};
    return create_pipeline(device_, device_.CreateComputePipelines, info, pipeline);
}

Status Pipelines::make_graphics(Code vertex, Code fragment, std::optional<VkCompareOp> compare,
                                Pipeline& pipeline) const {
    std::array<Stage, 2> stages;
    GNOMON_TRY(stages[0].create(device_, VK_SHADER_STAGE_VERTEX_BIT, vertex));
    if (!fragment.empty()) {
        GNOMON_TRY(stages[1].create(device_, VK_SHADER_STAGE_FRAGMENT_BIT, fragment));
    }
    const std::array infos{stages[0].info, stages[1].info};
    const VkPipelineRenderingCreateInfo rendering{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .depthAttachmentFormat = compare ? VK_FORMAT_D32_SFLOAT : VK_FORMAT_UNDEFINED};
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
        .depthTestEnable = compare.has_value(),
        .depthWriteEnable = compare.has_value(),
        .depthCompareOp = compare.value_or(VK_COMPARE_OP_ALWAYS)};
    const VkPipelineColorBlendStateCreateInfo blend{
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO};
    const std::array states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                            VK_DYNAMIC_STATE_CULL_MODE, VK_DYNAMIC_STATE_FRONT_FACE};
    const VkPipelineDynamicStateCreateInfo dynamic{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = states.size(),
        .pDynamicStates = states.data()};
    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &rendering,
        .stageCount = fragment.empty() ? 1U : 2U,
        .pStages = infos.data(),
        .pVertexInputState = &input,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &raster,
        .pMultisampleState = &samples,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = layout_.get()};
    return create_pipeline(device_, device_.CreateGraphicsPipelines, info, pipeline);
}

Status Pipelines::allocate_set(Set kind, VkDescriptorSet& set) const {
    VkDescriptorSetLayout layout = layout_of(kind);
    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                           pool_.get(), 1, &layout};
    return to_status(device_.AllocateDescriptorSets(device_.options.device, &info, &set));
}

void Pipelines::bind(VkCommandBuffer commands, Set kind, VkDescriptorSet set,
                     VkPipelineBindPoint point) const {
    device_.CmdBindDescriptorSets(commands, point, layout_.get(), static_cast<uint32_t>(kind), 1,
                                  &set, 0, nullptr);
}

void Pipelines::dispatch(VkCommandBuffer commands, const Pipeline& pipeline, uint32_t x, uint32_t y,
                         uint32_t z) const {
    if (x > 0 && y > 0 && z > 0) {
        device_.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.get());
        device_.CmdDispatch(commands, x, y, z);
    }
}

void Pipelines::dispatch_rows(VkCommandBuffer commands, const Pipeline& pipeline, size_t groups,
                              uint32_t z) const {
    dispatch(commands, pipeline, static_cast<uint32_t>(std::min<size_t>(groups, kGroupsInRow)),
             groups_for(groups, kGroupsInRow), z);
}

void write_buffer(const Device& device, VkDescriptorSet set, uint32_t binding,
                  VkDescriptorType type, const Buffer& buffer) {
    const VkDescriptorBufferInfo whole{buffer.handle.get(), 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set, binding, 0, 1, type, nullptr, &whole};
    device.UpdateDescriptorSets(device.options.device, 1, &write, 0, nullptr);
}

void write_image(const Device& device, VkDescriptorSet set, uint32_t binding, VkDescriptorType type,
                 VkImageView view, VkImageLayout layout) {
    const VkDescriptorImageInfo image{VK_NULL_HANDLE, view, layout};
    const VkWriteDescriptorSet write{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set, binding, 0, 1, type, &image};
    device.UpdateDescriptorSets(device.options.device, 1, &write, 0, nullptr);
}

}  // namespace gnomon::vulkan
