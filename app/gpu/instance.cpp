#include "gpu/instance.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <stdexcept>
#include <string_view>

namespace gnomon::gpu {
namespace {

constexpr const char* kValidationLayer = "VK_LAYER_KHRONOS_validation";

struct MessageLog {
    std::mutex mutex;
    std::vector<std::string> messages;
};

MessageLog& message_log() {
    static MessageLog log;
    return log;
}

VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                          VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                          const VkDebugUtilsMessengerCallbackDataEXT* data,
                                          void* /*user*/) {
    const std::string name = data->pMessageIdName != nullptr ? data->pMessageIdName : "validation";
    const std::scoped_lock lock(message_log().mutex);
    const std::string& message = message_log().messages.emplace_back(name + ": " + data->pMessage);
    std::fprintf(stderr, "%s\n", message.c_str());
    return VK_FALSE;
}

bool validation_requested() {
    const char* value = std::getenv("GNOMON_VALIDATE");
    return value != nullptr && std::string_view(value) == "1";
}

bool is_offered(std::string_view extension) {
    uint32_t count = 0;
    vkEnumerateInstanceExtensionProperties(nullptr, &count, nullptr);
    std::vector<VkExtensionProperties> offered(count);
    vkEnumerateInstanceExtensionProperties(nullptr, &count, offered.data());
    return std::ranges::any_of(offered,
                               [&](const auto& one) { return one.extensionName == extension; });
}

template <class Function>
Function load(VkInstance instance, const char* name) {
    return reinterpret_cast<Function>(vkGetInstanceProcAddr(instance, name));
}

std::string describe(VkResult result) {
    switch (result) {
        case VK_ERROR_OUT_OF_HOST_MEMORY:
            return "out of memory";
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
            return "out of GPU memory";
        case VK_ERROR_DEVICE_LOST:
            return "the device was lost";
        default:
            return "Vulkan error " + std::to_string(result);
    }
}

}  // namespace

void check(VkResult result, const char* action) {
    if (result < 0) {
        throw std::runtime_error(std::string("cannot ") + action + ": " + describe(result));
    }
}

Instance::Instance(std::span<const char* const> extensions) {
    const bool validate = validation_requested();
    const bool debug_utils = validate || is_offered(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    std::vector<const char*> enabled(extensions.begin(), extensions.end());
    if (debug_utils) enabled.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    // The loader hides drivers that are layered over another API, such as MoltenVK, unless asked.
    const bool portability = is_offered(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    if (portability) enabled.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .pApplicationName = "gnomon",
                                        .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .flags = portability
                     ? VkInstanceCreateFlags{VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR}
                     : 0,
        .pApplicationInfo = &application,
        .enabledExtensionCount = static_cast<uint32_t>(enabled.size()),
        .ppEnabledExtensionNames = enabled.data()};

    const auto synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                           .enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronisation};
    if (validate) {
        info.pNext = &features;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &kValidationLayer;
    }

    const VkResult result = vkCreateInstance(&info, nullptr, &instance_);
    if (result == VK_ERROR_LAYER_NOT_PRESENT) {
        throw std::runtime_error(std::string("GNOMON_VALIDATE=1 needs the layer ") +
                                 kValidationLayer + ", which was not found");
    }
    if (result != VK_SUCCESS) {
        throw std::runtime_error(
            "no usable Vulkan device: no driver was found (mesa-vulkan-drivers needs no GPU)");
    }
    if (debug_utils) {
        begin_label_ = load<decltype(begin_label_)>(instance_, "vkCmdBeginDebugUtilsLabelEXT");
        end_label_ = load<decltype(end_label_)>(instance_, "vkCmdEndDebugUtilsLabelEXT");
    }
    if (!validate) return;

    const VkDebugUtilsMessengerCreateInfoEXT messenger{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = on_message};
    const auto create =
        load<PFN_vkCreateDebugUtilsMessengerEXT>(instance_, "vkCreateDebugUtilsMessengerEXT");
    check(create(instance_, &messenger, nullptr, &messenger_), "listen to validation");
}

Instance::~Instance() {
    if (validating()) {
        load<PFN_vkDestroyDebugUtilsMessengerEXT>(instance_, "vkDestroyDebugUtilsMessengerEXT")(
            instance_, messenger_, nullptr);
    }
    vkDestroyInstance(instance_, nullptr);
}

void Instance::begin_label(VkCommandBuffer commands, const char* name) const {
    const VkDebugUtilsLabelEXT label{VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, nullptr, name};
    if (labelling()) begin_label_(commands, &label);
}

void Instance::end_label(VkCommandBuffer commands) const {
    if (labelling()) end_label_(commands);
}

std::vector<std::string> take_validation_messages() {
    const std::scoped_lock lock(message_log().mutex);
    return std::exchange(message_log().messages, {});
}

}  // namespace gnomon::gpu
