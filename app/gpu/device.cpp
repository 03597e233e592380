#include "gpu/device.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <stdexcept>

#include "gnomon/vulkan.h"

namespace gnomon::gpu {
namespace {

// Whether every flag that is set in `needed`, from byte `first` to `last`, is set in `offered`.
bool covers(const void* offered, const void* needed, size_t first, size_t last) {
    const auto* have = static_cast<const unsigned char*>(offered);
    const auto* want = static_cast<const unsigned char*>(needed);
    return std::equal(want + first, want + last + sizeof(VkBool32), have + first,
                      std::less_equal<>());
}

// The feature structures, chained.
struct Features {
    VkPhysicalDeviceVulkan13Features v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                         &v13};
    VkPhysicalDeviceFeatures2 head{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &v12};

    // The renderer's own, and those of some of the library's methods.
    void ask_for(MethodSet methods, vulkan::Rasteriser rasteriser = vulkan::Rasteriser::Automatic) {
        v12.bufferDeviceAddress = v13.synchronization2 = v13.dynamicRendering = VK_TRUE;
        vulkan::enable_features(head.features, v12, v13, methods, rasteriser);
    }

    bool has(const Features& needed) const {
        using V10 = VkPhysicalDeviceFeatures;
        using V12 = decltype(v12);
        using V13 = decltype(v13);
        return covers(&head.features, &needed.head.features, 0, offsetof(V10, inheritedQueries)) &&
               covers(&v12, &needed.v12, offsetof(V12, samplerMirrorClampToEdge),
                      offsetof(V12, subgroupBroadcastDynamicId)) &&
               covers(&v13, &needed.v13, offsetof(V13, robustImageAccess),
                      offsetof(V13, maintenance4));
    }
};

bool can_run(VkPhysicalDevice physical, MethodSet methods,
             vulkan::Rasteriser rasteriser = vulkan::Rasteriser::Automatic) {
    Features offered;
    vkGetPhysicalDeviceFeatures2(physical, &offered.head);
    Features needed;
    needed.ask_for(methods, rasteriser);
    return offered.has(needed);
}

std::optional<uint32_t> find_queue_family(VkInstance instance, VkPhysicalDevice physical,
                                          const Presentation& presentation) {
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families.data());
    constexpr VkQueueFlags kNeeded = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (uint32_t i = 0; i < count; ++i) {
        if ((families[i].queueFlags & kNeeded) != kNeeded) continue;
        if (presentation.supported == nullptr || presentation.supported(instance, physical, i))
            return i;
    }
    return std::nullopt;
}

bool offers(VkPhysicalDevice physical, std::string_view extension) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, nullptr);
    std::vector<VkExtensionProperties> offered(count);
    vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, offered.data());
    return std::ranges::any_of(offered,
                               [&](const auto& one) { return one.extensionName == extension; });
}

// Higher is better; 0 is unusable.
int rank(VkPhysicalDevice physical) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_3 || !can_run(physical, 0)) return 0;
    switch (properties.deviceType) {
        case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
            return 3;
        case VK_PHYSICAL_DEVICE_TYPE_CPU:
            return 1;
        default:
            return 2;
    }
}

}  // namespace

Device::Device(const Presentation& presentation) : instance_(presentation.instance_extensions) {
    const bool presents = presentation.supported != nullptr;
    uint32_t count = 0;
    if (vkEnumeratePhysicalDevices(instance_, &count, nullptr) != VK_SUCCESS) count = 0;
    std::vector<VkPhysicalDevice> candidates(count);
    if (count > 0)
        check(vkEnumeratePhysicalDevices(instance_, &count, candidates.data()), "list GPUs");
    int best = 0;
    for (VkPhysicalDevice candidate : candidates) {
        const std::optional<uint32_t> family =
            find_queue_family(instance_, candidate, presentation);
        if (!family || rank(candidate) <= best) continue;
        best = rank(candidate);
        physical_ = candidate;
        queue_family_ = *family;
    }
    if (best == 0) {
        throw std::runtime_error(std::string("no usable Vulkan device: none has Vulkan 1.3") +
                                 (presents ? " and can draw to this display" : ""));
    }
    vkGetPhysicalDeviceProperties(physical_, &properties_);

    Features features;
    methods_ = vulkan::supported_methods(instance_, physical_, vkGetInstanceProcAddr);
    features.ask_for(methods_, can_run(physical_, methods_, vulkan::Rasteriser::Hardware)
                                   ? vulkan::Rasteriser::Hardware
                                   : vulkan::Rasteriser::Compute);
    std::vector<const char*> extensions;
    if (presents) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    // A driver that offers this one demands it.
    constexpr const char* kPortabilitySubset = "VK_KHR_portability_subset";
    if (offers(physical_, kPortabilitySubset)) extensions.push_back(kPortabilitySubset);
    const float priority = 1.0F;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = queue_family_,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features.head,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data()};
    check(vkCreateDevice(physical_, &info, nullptr, &device_), "open the Vulkan device");
    vkGetDeviceQueue(device_, queue_family_, 0, &queue_);
}

Device::~Device() {
    vkDestroyDevice(device_, nullptr);
}

Owned<VkDeviceMemory> Device::allocate(const VkMemoryRequirements& requirements,
                                       Memory memory) const {
    constexpr VkMemoryPropertyFlags kMapped =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const VkMemoryPropertyFlags needed = memory == Memory::Device ? 0 : kMapped;
    const VkMemoryPropertyFlags liked = memory == Memory::Host
                                            ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT
                                            : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    VkPhysicalDeviceMemoryProperties types;
    vkGetPhysicalDeviceMemoryProperties(physical_, &types);

    const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                          .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    for (const VkMemoryPropertyFlags wanted : {needed | liked, needed}) {
        for (uint32_t type = 0; type < types.memoryTypeCount; ++type) {
            if ((requirements.memoryTypeBits >> type & 1U) == 0) continue;
            if ((types.memoryTypes[type].propertyFlags & wanted) != wanted) continue;
            const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags,
                                            requirements.size, type};
            return {device_, vkAllocateMemory, vkFreeMemory, info, "allocate memory"};
        }
    }
    throw std::runtime_error("the Vulkan device has no suitable kind of memory");
}

void Device::wait_idle() const {
    check(vkDeviceWaitIdle(device_), "wait for the GPU");
}

}  // namespace gnomon::gpu
