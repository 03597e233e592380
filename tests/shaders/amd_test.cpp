// What each shipped shader costs on an AMD GPU. Mesa's RADV compiles for one that is not there.
#include <cstring>
#include <iostream>
#include <map>
#include <vector>

#include <gtest/gtest.h>
#include <vulkan/vulkan.h>

#include "gnomon/vulkan.h"

namespace gnomon::test {
namespace {

// More registers leave a compute unit too few waves to hide a read.
constexpr uint64_t kMostRegisters = 128;
// Scratch memory for the walk's stack, in bytes for each thread. Nothing else may take any.
constexpr uint64_t kStackBytes = 272;

constexpr uint32_t kVertexCode[] =
#include "host_vertex.spv.inc"
    ;
constexpr uint32_t kFragmentCode[] =
#include "host_fragment.spv.inc"
    ;
constexpr uint32_t kComputeCode[] =
#include "host_compute.spv.inc"
    ;
constexpr uint32_t kPrintedFragmentCode[] =
#include "printed_fragment.spv.inc"
    ;
constexpr uint32_t kPrintedComputeCode[] =
#include "printed_compute.spv.inc"
    ;

struct Cost {
    std::string name;
    uint64_t registers = 0;
    uint64_t scratch = 0;  // bytes for each thread
};

// Vulkan's functions carry no context.
std::vector<Cost> costs;

template <class Function>
Function device_function(VkDevice device, const char* name) {
    return reinterpret_cast<Function>(vkGetDeviceProcAddr(device, name));
}

std::string constants_of(const VkPipelineShaderStageCreateInfo& stage) {
    std::string text;
    const VkSpecializationInfo* info = stage.pSpecializationInfo;
    for (size_t i = 0; info != nullptr && i < info->dataSize / sizeof(uint32_t); ++i) {
        text += " " + std::to_string(static_cast<const uint32_t*>(info->pData)[i]);
    }
    return text;
}

void note_costs(VkDevice device, VkPipeline pipeline, uint32_t stages, const std::string& name) {
    const auto read = device_function<PFN_vkGetPipelineExecutableStatisticsKHR>(
        device, "vkGetPipelineExecutableStatisticsKHR");
    const auto describe = device_function<PFN_vkGetPipelineExecutablePropertiesKHR>(
        device, "vkGetPipelineExecutablePropertiesKHR");
    const VkPipelineInfoKHR whole{VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, nullptr, pipeline};
    std::vector<VkPipelineExecutablePropertiesKHR> parts(
        stages, {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR});
    describe(device, &whole, &stages, parts.data());
    for (uint32_t part = 0; part < stages; ++part) {
        const VkPipelineExecutableInfoKHR info{VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
                                               nullptr, pipeline, part};
        uint32_t count = 64;
        std::vector<VkPipelineExecutableStatisticKHR> statistics(
            count, {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR});
        read(device, &info, &count, statistics.data());
        std::map<std::string, uint64_t> named;
        for (uint32_t i = 0; i < count; ++i) named[statistics[i].name] = statistics[i].value.u64;
        costs.push_back({parts[part].name + name, named.at("VGPRs"),
                         named.at("Scratch size") / parts[part].subgroupSize});
    }
}

VKAPI_ATTR VkResult VKAPI_CALL create_compute(VkDevice device, VkPipelineCache cache,
                                              uint32_t /*one*/,
                                              const VkComputePipelineCreateInfo* given,
                                              const VkAllocationCallbacks* allocator,
                                              VkPipeline* pipeline) {
    VkComputePipelineCreateInfo info = *given;
    info.flags |= VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
    const VkResult result = vkCreateComputePipelines(device, cache, 1, &info, allocator, pipeline);
    if (result == VK_SUCCESS) note_costs(device, *pipeline, 1, constants_of(info.stage));
    return result;
}

VKAPI_ATTR VkResult VKAPI_CALL create_graphics(VkDevice device, VkPipelineCache cache,
                                               uint32_t /*one*/,
                                               const VkGraphicsPipelineCreateInfo* given,
                                               const VkAllocationCallbacks* allocator,
                                               VkPipeline* pipeline) {
    VkGraphicsPipelineCreateInfo info = *given;
    info.flags |= VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
    const VkResult result = vkCreateGraphicsPipelines(device, cache, 1, &info, allocator, pipeline);
    if (result == VK_SUCCESS) {
        note_costs(device, *pipeline, info.stageCount,
                   constants_of(info.pStages[info.stageCount - 1]));
    }
    return result;
}

template <class Function>
PFN_vkVoidFunction untyped(Function function) {
    return reinterpret_cast<PFN_vkVoidFunction>(function);
}

// The absent GPU has no memory, so whatever would touch some does nothing.
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_loader(VkDevice device, const char* name) {
    const auto succeed = [](auto...) { return VK_SUCCESS; };
    const std::map<std::string_view, PFN_vkVoidFunction> own{
        {"vkCreateComputePipelines", untyped(create_compute)},
        {"vkCreateGraphicsPipelines", untyped(create_graphics)},
        {"vkBindBufferMemory", untyped<PFN_vkBindBufferMemory>(succeed)},
        {"vkBindImageMemory", untyped<PFN_vkBindImageMemory>(succeed)},
        {"vkCreateImage", untyped<PFN_vkCreateImage>(succeed)},
        {"vkGetImageMemoryRequirements", untyped<PFN_vkGetImageMemoryRequirements>(
                                             [](VkDevice, VkImage, VkMemoryRequirements* needed) {
                                                 *needed = {16, 16, 1};
                                             })},
        {"vkCreateImageView", untyped<PFN_vkCreateImageView>(succeed)},
        {"vkUpdateDescriptorSets", untyped<PFN_vkUpdateDescriptorSets>([](auto...) {})},
        {"vkGetBufferDeviceAddress",
         untyped<PFN_vkGetBufferDeviceAddress>([](auto...) { return VkDeviceAddress{0}; })}};
    return own.contains(name) ? own.at(name) : vkGetDeviceProcAddr(device, name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL loader(VkInstance instance, const char* name) {
    return std::strcmp(name, "vkGetDeviceProcAddr") == 0 ? untyped(device_loader)
                                                         : vkGetInstanceProcAddr(instance, name);
}

// The process ends soon, so nothing but the back ends is destroyed.
class Amd : public testing::Test {
protected:
    void SetUp() override {
        costs.clear();
        if (options.device != VK_NULL_HANDLE) return;
        setenv("VK_ICD_FILENAMES", GNOMON_RADV, 1);
        setenv("RADV_FORCE_FAMILY", "navi21", 1);
        unsetenv("VK_DRIVER_FILES");
        const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                            .apiVersion = VK_API_VERSION_1_3};
        const VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                            .pApplicationInfo = &application};
        ASSERT_EQ(vkCreateInstance(&instance, nullptr, &options.instance), VK_SUCCESS);
        uint32_t count = 1;
        vkEnumeratePhysicalDevices(options.instance, &count, &options.physical_device);
        ASSERT_EQ(count, 1U);

        VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics{
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR, nullptr,
            VK_TRUE};
        VkPhysicalDeviceVulkan13Features v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                             &statistics};
        VkPhysicalDeviceVulkan12Features v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                             &v13};
        VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &v12};
        vulkan::enable_features(features.features, v12, v13);
        const float priority = 1.0F;
        const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                            .queueCount = 1,
                                            .pQueuePriorities = &priority};
        const char* extension = VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
        const VkDeviceCreateInfo device{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                        .pNext = &features,
                                        .queueCreateInfoCount = 1,
                                        .pQueueCreateInfos = &queue,
                                        .enabledExtensionCount = 1,
                                        .ppEnabledExtensionNames = &extension};
        ASSERT_EQ(vkCreateDevice(options.physical_device, &device, nullptr, &options.device),
                  VK_SUCCESS);
        options.get_instance_proc_addr = loader;
        options.allocator = {
            [](const VkMemoryRequirements& needed, VkMemoryPropertyFlags,
               vulkan::Allocation& allocation) {
                allocation.mapped = std::calloc(needed.size, 1);
                return VK_SUCCESS;
            },
            [](const vulkan::Allocation& allocation) { std::free(allocation.mapped); }};
        options.planner.memory_budget = 16 << 20;
    }

    static std::unique_ptr<vulkan::Backend> make_backend(MethodSet methods,
                                                         vulkan::Rasteriser rasteriser = {}) {
        options.planner.methods = methods;
        options.pages.reset();
        if ((methods & method_bit(Method::Pages)) != 0) options.pages = {.rasteriser = rasteriser};
        return vulkan::Backend::create(options).or_else(
            [](const char* message) { throw std::runtime_error(message); });
    }

    static VkPipelineShaderStageCreateInfo stage(VkShaderStageFlagBits kind,
                                                 std::span<const uint32_t> code,
                                                 const VkSpecializationInfo* constants) {
        const VkShaderModuleCreateInfo info{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                            code.size_bytes(), code.data()};
        VkShaderModule module = VK_NULL_HANDLE;
        vkCreateShaderModule(options.device, &info, nullptr, &module);
        return {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                nullptr,
                0,
                kind,
                module,
                "main",
                constants};
    }

    // host.glsl, in both stages, with every filter.
    static void compile_host(MethodSet methods,
                             std::span<const uint32_t> fragment_code = kFragmentCode,
                             std::span<const uint32_t> compute_code = kComputeCode) {
        const auto backend = make_backend(method_bit(Method::Rays));
        costs.clear();
        VkDescriptorSetLayout set = backend->receiver_layout();
        const VkPushConstantRange range{VK_SHADER_STAGE_ALL, 0, 16};
        const VkPipelineLayoutCreateInfo layout_info{
            VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set, 1, &range};
        VkPipelineLayout layout = VK_NULL_HANDLE;
        vkCreatePipelineLayout(options.device, &layout_info, nullptr, &layout);

        const std::array<uint32_t, 3> held{(methods & method_bit(Method::Atlas)) != 0,
                                           (methods & method_bit(Method::Pages)) != 0,
                                           (methods & method_bit(Method::Rays)) != 0};
        const VkSpecializationMapEntry entries[] = {{0, 0, 4}, {1, 4, 4}, {2, 8, 4}};
        const VkSpecializationInfo constants{3, entries, sizeof held, held.data()};
        VkPipeline pipeline = VK_NULL_HANDLE;
        const VkComputePipelineCreateInfo compute{
            .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
            .stage = stage(VK_SHADER_STAGE_COMPUTE_BIT, compute_code, &constants),
            .layout = layout};
        ASSERT_EQ(create_compute(options.device, {}, 1, &compute, nullptr, &pipeline), VK_SUCCESS);

        const VkPipelineShaderStageCreateInfo stages[] = {
            stage(VK_SHADER_STAGE_VERTEX_BIT, kVertexCode, nullptr),
            stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment_code, &constants)};
        const VkPipelineRenderingCreateInfo target{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
            .depthAttachmentFormat = VK_FORMAT_D32_SFLOAT};
        const VkPipelineVertexInputStateCreateInfo vertices{
            VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
        const VkPipelineInputAssemblyStateCreateInfo assembly{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
            .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
        const VkViewport viewport{0, 0, 64, 64, 0, 1};
        const VkRect2D scissor{{}, {64, 64}};
        const VkPipelineViewportStateCreateInfo view{
            VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
            nullptr,
            0,
            1,
            &viewport,
            1,
            &scissor};
        const VkPipelineRasterizationStateCreateInfo raster{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
        const VkPipelineMultisampleStateCreateInfo samples{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
            .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
        const VkPipelineDepthStencilStateCreateInfo depth{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = VK_TRUE,
            .depthWriteEnable = VK_TRUE,
            .depthCompareOp = VK_COMPARE_OP_ALWAYS};
        const VkGraphicsPipelineCreateInfo graphics{
            .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
            .pNext = &target,
            .stageCount = 2,
            .pStages = stages,
            .pVertexInputState = &vertices,
            .pInputAssemblyState = &assembly,
            .pViewportState = &view,
            .pRasterizationState = &raster,
            .pMultisampleState = &samples,
            .pDepthStencilState = &depth,
            .layout = layout};
        ASSERT_EQ(create_graphics(options.device, {}, 1, &graphics, nullptr, &pipeline),
                  VK_SUCCESS);
    }

    // Each name ends in the shader's specialisation constants.
    static void expect_lean(size_t at_least, uint64_t scratch) {
        EXPECT_GE(costs.size(), at_least);
        for (const Cost& cost : costs) {
            std::cout << cost.name << ": " << cost.registers << " registers, " << cost.scratch
                      << " bytes of scratch\n";
            EXPECT_LE(cost.registers, kMostRegisters) << cost.name;
            EXPECT_LE(cost.scratch, scratch) << cost.name;
        }
    }

    static inline vulkan::BackendOptions options;
};

constexpr MethodSet kMaps = method_bit(Method::Atlas) | method_bit(Method::Pages);

TEST_F(Amd, TheBackEndsMapsAreLean) {
    make_backend(kMaps);
    make_backend(method_bit(Method::Pages), vulkan::Rasteriser::Hardware);
    expect_lean(30, 0);
}

TEST_F(Amd, TheBackEndsRaysAreLean) {
    make_backend(kAllMethods);
    expect_lean(20, kStackBytes);
}

TEST_F(Amd, AHostsMapsAreLean) {
    for (const MethodSet methods : {method_bit(Method::Atlas), kMaps}) {
        compile_host(methods);
        expect_lean(3, 0);
    }
}

TEST_F(Amd, AHostsRaysAreLean) {
    for (const MethodSet methods : {method_bit(Method::Rays), kAllMethods}) {
        compile_host(methods);
        expect_lean(3, kStackBytes);
    }
}

TEST_F(Amd, ThePrintedLibraryIsLean) {
    compile_host(0, kPrintedFragmentCode, kPrintedComputeCode);
    expect_lean(3, kStackBytes);
}

}  // namespace
}  // namespace gnomon::test
