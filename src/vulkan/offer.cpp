#include "vulkan/offer.h"

#include <bit>
#include "world/validate.h"

namespace gnomon::vulkan {
namespace {

struct Query {
    VkInstance instance;
    VkPhysicalDevice device;
    PFN_vkGetInstanceProcAddr loader;
};

#define GNOMON_QUERY(name) reinterpret_cast<PFN_##name>(query.loader(query.instance, #name))

bool allows(const Query& query, VkFormat format, VkFormatFeatureFlags2 uses) {
    VkFormatProperties3 newer{VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_3};
    VkFormatProperties2 properties{VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_2, &newer};
    GNOMON_QUERY(vkGetPhysicalDeviceFormatProperties2)(query.device, format, &properties);
    return (newer.optimalTilingFeatures & uses) == uses;
}

// The host does not say which queue it submits to.
uint32_t timestamp_bits(const Query& query) {
    std::array<VkQueueFamilyProperties, 32> families{};
    auto count = static_cast<uint32_t>(families.size());
    GNOMON_QUERY(vkGetPhysicalDeviceQueueFamilyProperties)(query.device, &count, families.data());
    uint32_t bits = 64;
    for (const VkQueueFamilyProperties& family : families) {
        if ((family.queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0) {
            bits = std::min(bits, family.timestampValidBits);
        }
    }
    return bits;
}

Status unsupported_unless(std::initializer_list<detail::Rule> rules) {
    const Status status = detail::require(rules);
    return status ? status : Status{Error::Unsupported, status.message};
}

}  // namespace

uint32_t Offer::threads(uint32_t wanted) const {
    return std::bit_floor(std::min(
        {wanted, limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0]}));
}

Result<Offer> query_offer(VkInstance instance, VkPhysicalDevice device,
                          PFN_vkGetInstanceProcAddr loader) {
    const Query query{instance, device, loader};
    VkPhysicalDeviceProperties basics{};
    GNOMON_QUERY(vkGetPhysicalDeviceProperties)(device, &basics);
    if (basics.apiVersion < VK_API_VERSION_1_3 ||
        GNOMON_QUERY(vkGetPhysicalDeviceProperties2) == nullptr) {
        return {.status = kNeedsVulkan13};
    }
    VkPhysicalDeviceVulkan13Properties v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
    VkPhysicalDeviceVulkan11Properties v11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES,
                                           &v13};
    VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &v11};
    GNOMON_QUERY(vkGetPhysicalDeviceProperties2)(device, &properties);
    VkPhysicalDeviceVulkan12Features v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &v12};
    GNOMON_QUERY(vkGetPhysicalDeviceFeatures2)(device, &features);
    const VkPhysicalDeviceFeatures& v10 = features.features;

    constexpr VkSubgroupFeatureFlags kSubgroups =
        VK_SUBGROUP_FEATURE_BALLOT_BIT | VK_SUBGROUP_FEATURE_ARITHMETIC_BIT;
    constexpr VkFormatFeatureFlags2 kMask = VK_FORMAT_FEATURE_2_STORAGE_IMAGE_BIT |
                                            VK_FORMAT_FEATURE_2_STORAGE_WRITE_WITHOUT_FORMAT_BIT;
    Offer offer{
        .limits = basics.limits,
        .max_buffer_bytes = std::min(v13.maxBufferSize, v11.maxMemoryAllocationSize),
        .timestamp_bits = timestamp_bits(query),
        .is_cpu = basics.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
        .is_integrated = basics.deviceType == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
        .subgroups = (v11.subgroupSupportedOperations & kSubgroups) == kSubgroups,
        .color_masks = allows(query, VK_FORMAT_R8G8B8A8_UNORM, kMask),
        .grey_masks = allows(query, VK_FORMAT_R8_UNORM, kMask),
        .atlas = unsupported_unless({
            {v10.multiDrawIndirect == VK_TRUE,
             "the atlas needs the feature multiDrawIndirect; use rays or pages on this device"},
            {v10.drawIndirectFirstInstance == VK_TRUE,
             "the atlas needs the feature drawIndirectFirstInstance; use rays or pages on this "
             "device"},
            {v12.drawIndirectCount == VK_TRUE,
             "the atlas needs the feature drawIndirectCount; use rays or pages on this device"},
            {allows(query, VK_FORMAT_D32_SFLOAT, VK_FORMAT_FEATURE_2_DEPTH_STENCIL_ATTACHMENT_BIT),
             "the atlas needs D32_SFLOAT depth attachments; use rays or pages on this device"},
        }),
        .hardware_rasteriser = unsupported_unless({
            {v10.fragmentStoresAndAtomics == VK_TRUE,
             "Rasteriser::Hardware needs the feature fragmentStoresAndAtomics; take Automatic"},
            {v10.shaderClipDistance == VK_TRUE,
             "Rasteriser::Hardware needs the feature shaderClipDistance; take Automatic"},
        })};
    GNOMON_QUERY(vkGetPhysicalDeviceMemoryProperties)(device, &offer.memory);
    return {offer};
}

MethodSet supported_methods(VkInstance instance, VkPhysicalDevice device,
                            PFN_vkGetInstanceProcAddr get_instance_proc_addr) {
    if (instance == VK_NULL_HANDLE || device == VK_NULL_HANDLE ||
        get_instance_proc_addr == nullptr) {
        return 0;
    }
    const Result<Offer> offer = query_offer(instance, device, get_instance_proc_addr);
    return !offer ? 0 : offer.value.atlas ? kAllMethods : kAllMethods & ~method_bit(Method::Atlas);
}

#undef GNOMON_QUERY

}  // namespace gnomon::vulkan
