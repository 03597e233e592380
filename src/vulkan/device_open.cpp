// Loads the device's functions, and checks that it can do what the back end needs.
#include "vulkan/device.h"
#include "world/validate.h"

namespace gnomon::vulkan {
namespace {

template <class Function>
Function instance_function(const BackendOptions& options, const char* name) {
    return reinterpret_cast<Function>(options.get_instance_proc_addr(options.instance, name));
}

}  // namespace

Status Device::open(const BackendOptions& backend_options) {
    options = backend_options;
    GNOMON_TRY(detail::require({
        {options.instance != VK_NULL_HANDLE && options.physical_device != VK_NULL_HANDLE &&
             options.device != VK_NULL_HANDLE,
         "BackendOptions needs the instance, the physical device and the device"},
        {options.get_instance_proc_addr != nullptr,
         "BackendOptions::get_instance_proc_addr is null; pass vkGetInstanceProcAddr"},
        {options.frames_in_flight >= 1 && options.frames_in_flight <= 8,
         "frames_in_flight must be from 1 to 8"},
    }));
    VkPhysicalDeviceProperties properties{};
    instance_function<PFN_vkGetPhysicalDeviceProperties>(options, "vkGetPhysicalDeviceProperties")(
        options.physical_device, &properties);
    instance_function<PFN_vkGetPhysicalDeviceMemoryProperties>(
        options, "vkGetPhysicalDeviceMemoryProperties")(options.physical_device, &memory_types_);
    limits = properties.limits;
    is_cpu = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;

    const auto device_function =
        instance_function<PFN_vkGetDeviceProcAddr>(options, "vkGetDeviceProcAddr");
    bool complete = properties.apiVersion >= VK_API_VERSION_1_3;
#define GNOMON_LOAD(name)                                                                 \
    (name) = reinterpret_cast<PFN_vk##name>(device_function(options.device, "vk" #name)); \
    complete = complete && (name) != nullptr;
    GNOMON_DEVICE_FUNCTIONS(GNOMON_LOAD)
#undef GNOMON_LOAD
    if (!complete) {
        return {Error::Unsupported,
                "the back end needs Vulkan 1.3, in the device and in the instance's apiVersion"};
    }
    if (options.debug_labels) {
        begin_label_ = instance_function<PFN_vkCmdBeginDebugUtilsLabelEXT>(
            options, "vkCmdBeginDebugUtilsLabelEXT");
        end_label_ = instance_function<PFN_vkCmdEndDebugUtilsLabelEXT>(
            options, "vkCmdEndDebugUtilsLabelEXT");
        if (begin_label_ == nullptr || end_label_ == nullptr) {
            return {Error::Unsupported,
                    "debug_labels needs the instance extension VK_EXT_debug_utils"};
        }
    }
    return check_features();
}

// Vulkan 1.3 itself promises the other features that the back end needs.
Status Device::check_features() const {
    VkPhysicalDeviceVulkan12Features newer{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &newer};
    instance_function<PFN_vkGetPhysicalDeviceFeatures2>(options, "vkGetPhysicalDeviceFeatures2")(
        options.physical_device, &features);
    VkPhysicalDeviceSubgroupProperties subgroups{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                           &subgroups};
    instance_function<PFN_vkGetPhysicalDeviceProperties2>(
        options, "vkGetPhysicalDeviceProperties2")(options.physical_device, &properties);
    constexpr VkSubgroupFeatureFlags kPaging =
        VK_SUBGROUP_FEATURE_BALLOT_BIT | VK_SUBGROUP_FEATURE_ARITHMETIC_BIT;
    const Status status = detail::require({
        {features.features.multiDrawIndirect == VK_TRUE,
         "the device lacks the feature multiDrawIndirect"},
        {features.features.drawIndirectFirstInstance == VK_TRUE,
         "the device lacks the feature drawIndirectFirstInstance"},
        {newer.drawIndirectCount == VK_TRUE, "the device lacks the feature drawIndirectCount"},
        {features.features.fragmentStoresAndAtomics == VK_TRUE,
         "the device lacks the feature fragmentStoresAndAtomics"},
        {features.features.shaderClipDistance == VK_TRUE,
         "the device lacks the feature shaderClipDistance"},
        {!options.pages || ((subgroups.supportedOperations & kPaging) == kPaging &&
                            limits.maxComputeSharedMemorySize >= 32768 &&
                            limits.maxComputeWorkGroupInvocations >= 512),
         "pages need subgroup ballot and arithmetic, and groups of 512 threads with 32 KiB of "
         "shared memory; leave BackendOptions::pages empty on this device"},
    });
    return status ? status : Status{Error::Unsupported, status.message};
}

}  // namespace gnomon::vulkan
