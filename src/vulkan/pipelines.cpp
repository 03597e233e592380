#include "vulkan/pipelines.h"

#include "vulkan/spirv.h"

namespace gnomon::vulkan {
namespace {

using Code = std::span<const uint32_t>;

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
                       Owned<VkPipeline>& pipeline) {
    const auto create = [&](VkDevice handle, const Info* one,
                            const VkAllocationCallbacks* callbacks, VkPipeline* made) {
        return function(handle, device.options.pipeline_cache, 1, one, callbacks, made);
    };
    return device.create(create, device.DestroyPipeline, info, pipeline);
}

Status create_compute(const Device& device, VkPipelineLayout layout, Code code,
                      Owned<VkPipeline>& pipeline,
                      const VkSpecializationInfo* constants = nullptr) {
    Stage stage;
    GNOMON_TRY(stage.create(device, VK_SHADER_STAGE_COMPUTE_BIT, code));
    stage.info.pSpecializationInfo = constants;
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = stage.info,
                                           .layout = layout};
    return create_pipeline(device, device.CreateComputePipelines, info, pipeline);
}

// With no comparison, there is no attachment either.
Status create_graphics(const Device& device, VkPipelineLayout layout, Code vertex, Code fragment,
                       std::optional<VkCompareOp> compare, Owned<VkPipeline>& pipeline) {
    std::array<Stage, 2> stages;
    GNOMON_TRY(stages[0].create(device, VK_SHADER_STAGE_VERTEX_BIT, vertex));
    if (!fragment.empty()) {
        GNOMON_TRY(stages[1].create(device, VK_SHADER_STAGE_FRAGMENT_BIT, fragment));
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
        .layout = layout};
    return create_pipeline(device, device.CreateGraphicsPipelines, info, pipeline);
}

Status create_set_layout(const Device& device, VkSampler sampler,
                         std::initializer_list<VkDescriptorType> types,
                         Owned<VkDescriptorSetLayout>& layout) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (const VkDescriptorType type : types) {
        bindings.push_back(
            {static_cast<uint32_t>(bindings.size()), type, 1, VK_SHADER_STAGE_ALL,
             type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER ? &sampler : nullptr});
    }
    const VkDescriptorSetLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = static_cast<uint32_t>(bindings.size()),
        .pBindings = bindings.data()};
    return device.create(device.CreateDescriptorSetLayout, device.DestroyDescriptorSetLayout, info,
                         layout);
}

Status create_layout(const Device& device, std::initializer_list<VkDescriptorSetLayout> sets,
                     Owned<VkPipelineLayout>& layout) {
    const VkPushConstantRange constants{kConstantStages, 0, 128};
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = static_cast<uint32_t>(sets.size()),
                                          .pSetLayouts = sets.begin(),
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &constants};
    return device.create(device.CreatePipelineLayout, device.DestroyPipelineLayout, info, layout);
}

Status create_layouts(const Device& device, Pipelines& made) {
    const VkSamplerCreateInfo sampler{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                      .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                      .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
    GNOMON_TRY(device.create(device.CreateSampler, device.DestroySampler, sampler, made.sampler));
    constexpr VkDescriptorType kBuffer = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    constexpr VkDescriptorType kTexture = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    GNOMON_TRY(create_set_layout(device, made.sampler.get(),
                                 {kBuffer, kTexture, kTexture, kBuffer, kTexture},
                                 made.receiver_layout));
    GNOMON_TRY(create_set_layout(device, made.sampler.get(),
                                 {kTexture, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE}, made.source_layout));
    GNOMON_TRY(create_set_layout(
        device, made.sampler.get(),
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE}, made.page_layout));

    // Each frame has a receiver set and one for each camera; the two blurs and paging have one
    // each.
    const uint32_t sets = device.options.frames_in_flight * (1 + kMaxCameras) + 3;
    const std::array<VkDescriptorPoolSize, 4> sizes{{{kBuffer, sets},
                                                     {kTexture, 2 * sets},
                                                     {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, sets},
                                                     {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1}}};
    const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = sets,
                                          .poolSizeCount = sizes.size(),
                                          .pPoolSizes = sizes.data()};
    GNOMON_TRY(
        device.create(device.CreateDescriptorPool, device.DestroyDescriptorPool, pool, made.pool));
    GNOMON_TRY(create_layout(device, {made.source_layout.get()}, made.draw_layout));
    return create_layout(
        device, {made.receiver_layout.get(), made.source_layout.get(), made.page_layout.get()},
        made.screen_layout);
}

Status create_resolves(const Device& device, size_t maps, FilterSet filters, Pipelines& made) {
    for (size_t i = 0; i <= kSoftResolve; ++i) {
        const bool soft = i == kSoftResolve;
        const std::array<uint32_t, 4> values{
            filter_bit(soft ? Filter::Pcf : static_cast<Filter>(i)), soft, (maps & kInAtlas) != 0,
            (maps & kInPages) != 0};
        const std::array<VkSpecializationMapEntry, 4> entries{
            {{0, 0, 4}, {1, 4, 4}, {2, 8, 4}, {3, 12, 4}}};
        const VkSpecializationInfo constants{entries.size(), entries.data(), sizeof(values),
                                             values.data()};
        if ((filters & values[0]) != 0 && (!soft || device.options.planner.soft_lights)) {
            GNOMON_TRY(create_compute(device, made.screen_layout.get(), kResolveCode,
                                      made.resolve[maps][i], &constants));
        }
    }
    return {};
}

Status create_paging(const Device& device, Pipelines& made) {
    const FilterSet filters =
        device.options.planner.filters & (filter_bit(Filter::Pcf) | filter_bit(Filter::Hard));
    GNOMON_TRY(create_resolves(device, kInPages, filters, made));
    if (device.options.drawer) {
        GNOMON_TRY(create_resolves(device, kInPages | kInAtlas, filters, made));
    }
    const std::array<Code, std::tuple_size_v<decltype(made.page_kernels)>> kernels{
        kPageAskCode,   kPageInvalidateCode, kPageCoarseCode, kPagePoseCode,
        kPageRefitCode, kPageBudgetCode,     kPageKeepCode,   kPageAssignCode,
        kPageBinCode,   kPageSiftCode,       kPageRasterCode, kPageRasterCutCode};
    const bool hardware = device.options.pages->rasteriser == Rasteriser::Hardware;
    for (size_t i = 0; i < kernels.size() - (hardware ? 3 : 0); ++i) {
        // A GPU hides its waits behind many threads, while a CPU pays for each idle one. Lavapipe
        // cuts a thread's loops short at 65,535 turns, so fewer than these would be unsafe.
        const bool bin = static_cast<PageKernel>(i) == PageKernel::Bin;
        const uint32_t threads = !device.is_cpu ? 512 : bin ? 128 : 256;
        const VkSpecializationMapEntry entry{0, 0, sizeof(threads)};
        const VkSpecializationInfo constants{1, &entry, sizeof(threads), &threads};
        GNOMON_TRY(create_compute(device, made.screen_layout.get(), kernels[i],
                                  made.page_kernels[i], &constants));
    }
    return hardware ? create_graphics(device, made.screen_layout.get(), kPageVertexCode,
                                      kPageFragmentCode, std::nullopt, made.page_raster)
                    : Status{};
}

}  // namespace

Status Pipelines::create(const Device& device) {
    const FilterSet filters = device.options.planner.filters;
    GNOMON_TRY(create_layouts(device, *this));
    GNOMON_TRY(create_compute(device, draw_layout.get(), kScatterCode, scatter));
    GNOMON_TRY(create_compute(device, draw_layout.get(), kCullCode, cull));
    GNOMON_TRY(create_graphics(device, draw_layout.get(), kOpaqueVertexCode, {},
                               VK_COMPARE_OP_GREATER, opaque));
    GNOMON_TRY(create_graphics(device, draw_layout.get(), kAlphaCutVertexCode, kAlphaCutCode,
                               VK_COMPARE_OP_GREATER, alpha_cut));
    if ((filters & filter_bit(Filter::Esm)) != 0) {
        GNOMON_TRY(create_graphics(device, draw_layout.get(), kCoverCode, kBlurCode,
                                   VK_COMPARE_OP_ALWAYS, blur));
    }
    GNOMON_TRY(create_compute(device, screen_layout.get(), kMarkCode, mark));
    GNOMON_TRY(create_resolves(device, kInAtlas, filters, *this));
    return device.options.pages ? create_paging(device, *this) : Status{};
}

Status Pipelines::allocate_set(const Device& device, const Owned<VkDescriptorSetLayout>& layout,
                               VkDescriptorSet& set) const {
    VkDescriptorSetLayout handle = layout.get();
    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                           pool.get(), 1, &handle};
    return to_status(device.AllocateDescriptorSets(device.options.device, &info, &set));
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
