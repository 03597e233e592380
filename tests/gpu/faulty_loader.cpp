#include "gpu/faulty_loader.h"

#include <map>
#include <string_view>
#include <tuple>

namespace gnomon::test {
namespace {

template <class Function>
PFN_vkVoidFunction erased(Function function) {
    return reinterpret_cast<PFN_vkVoidFunction>(function);
}

template <class Object>
constexpr bool kCompiled =
    std::is_same_v<Object, VkPipeline> || std::is_same_v<Object, VkShaderModule>;

template <auto Real, int Objects, class... Arguments>
VKAPI_ATTR VkResult VKAPI_CALL fallible(Arguments... arguments) {
    if (faults().lost) return VK_ERROR_DEVICE_LOST;
    if (faults().calls++ == faults().failing_call) return faults().failure;
    faults().live_objects += Objects;
    [[maybe_unused]] const auto made = std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...));
    using Made = std::remove_pointer_t<std::remove_const_t<decltype(made)>>;
    if constexpr (kCompiled<Made>) {
        if (faults().hollow) {
            *made = reinterpret_cast<Made>(&faults());
            return VK_SUCCESS;
        }
    }
    return Real(arguments...);
}

template <auto Real, class Object>
VKAPI_ATTR void VKAPI_CALL counted_destroy(VkDevice device, Object object,
                                           const VkAllocationCallbacks* callbacks) {
    faults().live_objects -= object != VK_NULL_HANDLE ? 1 : 0;
    if (!kCompiled<Object> || !faults().hollow) Real(device, object, callbacks);
}

template <class... Arguments>
VKAPI_ATTR VkResult VKAPI_CALL fallible_query(Arguments... arguments) {
    if (faults().busy) return VK_NOT_READY;
    return faults().lost ? VK_ERROR_DEVICE_LOST : vkGetQueryPoolResults(arguments...);
}

// Assigning to the function's own pointer type picks the template's arguments.
#define FALLIBLE(name, objects) \
    { #name, erased < PFN_##name>(fallible <name, objects>) }
#define DESTROYING(name) \
    { #name, erased < PFN_##name>(counted_destroy <name>) }
#define OBJECT(kind) FALLIBLE(vkCreate##kind, 1), DESTROYING(vkDestroy##kind)

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL faulty_device_loader(VkDevice device, const char* name) {
    static const std::map<std::string_view, PFN_vkVoidFunction> wrappers{
        OBJECT(Buffer),
        OBJECT(DescriptorPool),
        OBJECT(DescriptorSetLayout),
        OBJECT(Image),
        OBJECT(ImageView),
        OBJECT(PipelineLayout),
        OBJECT(QueryPool),
        OBJECT(Sampler),
        OBJECT(ShaderModule),
        FALLIBLE(vkCreateComputePipelines, 1),
        FALLIBLE(vkCreateGraphicsPipelines, 1),
        DESTROYING(vkDestroyPipeline),
        FALLIBLE(vkAllocateMemory, 1),
        DESTROYING(vkFreeMemory),
        FALLIBLE(vkAllocateDescriptorSets, 0),
        FALLIBLE(vkBindBufferMemory, 0),
        FALLIBLE(vkBindImageMemory, 0),
        FALLIBLE(vkMapMemory, 0),
        {"vkGetQueryPoolResults", erased<PFN_vkGetQueryPoolResults>(fallible_query)}};
    const auto found = wrappers.find(name);
    return found != wrappers.end() ? found->second : vkGetDeviceProcAddr(device, name);
}

VKAPI_ATTR void VKAPI_CALL older_properties(VkPhysicalDevice device,
                                            VkPhysicalDeviceProperties* properties) {
    vkGetPhysicalDeviceProperties(device, properties);
    properties->apiVersion = faults().api_version;
}

VKAPI_ATTR void VKAPI_CALL fewer_features(VkPhysicalDevice device,
                                          VkPhysicalDeviceFeatures2* features) {
    vkGetPhysicalDeviceFeatures2(device, features);
    auto* next = static_cast<VkBaseOutStructure*>(features->pNext);
    for (; next != nullptr && faults().hide_features; next = next->pNext) {
        if (next->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES) {
            faults().hide_features(features->features,
                                   *reinterpret_cast<VkPhysicalDeviceVulkan12Features*>(next));
        }
    }
}

}  // namespace

Faults& faults() {
    static Faults state;
    return state;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL faulty_loader(VkInstance instance, const char* name) {
    const std::string_view wanted = name;
    if (wanted == "vkGetDeviceProcAddr") return erased(faulty_device_loader);
    if (wanted == "vkGetPhysicalDeviceProperties") return erased(older_properties);
    if (wanted == "vkGetPhysicalDeviceFeatures2") return erased(fewer_features);
    return vkGetInstanceProcAddr(instance, name);
}

}  // namespace gnomon::test
