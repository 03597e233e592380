#include "viewer/screen.h"

#include <algorithm>
#include <stdexcept>

#include <GLFW/glfw3.h>

namespace gnomon::viewer {
namespace {

constexpr VkImageSubresourceRange kColorRange{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

VkSurfaceKHR make_surface(const gpu::Device& device, const Window& window) {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    gpu::check(glfwCreateWindowSurface(device.instance(), window, nullptr, &surface),
               "draw to the window");
    return surface;
}

// Pictures and the interface are sRGB already, so the format must not encode them again.
VkSurfaceFormatKHR choose_format(const gpu::Device& device, VkSurfaceKHR surface) {
    uint32_t count = 0;
    vkGetPhysicalDeviceSurfaceFormatsKHR(device.physical(), surface, &count, nullptr);
    std::vector<VkSurfaceFormatKHR> formats(count);
    vkGetPhysicalDeviceSurfaceFormatsKHR(device.physical(), surface, &count, formats.data());
    for (const VkFormat wanted :
         {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_A2R10G10B10_UNORM_PACK32,
          VK_FORMAT_A2B10G10R10_UNORM_PACK32}) {
        for (const VkSurfaceFormatKHR& offered : formats) {
            if (offered.format == wanted && offered.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR)
                return offered;
        }
    }
    throw std::runtime_error("the display offers no 8-bit or 10-bit colour format");
}

// Dear ImGui's back end wants a render pass. This one keeps the picture that was copied in.
gpu::Owned<VkRenderPass> make_render_pass(const gpu::Device& device, VkFormat format) {
    const VkAttachmentDescription attachment{.format = format,
                                             .samples = VK_SAMPLE_COUNT_1_BIT,
                                             .initialLayout = gpu::kCopyTarget.layout,
                                             .finalLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
    const VkAttachmentReference color{0, gpu::kColorTarget.layout};
    const VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &color};
    const VkSubpassDependency after_copy{
        .srcSubpass = VK_SUBPASS_EXTERNAL,
        .srcStageMask = VK_PIPELINE_STAGE_TRANSFER_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
        .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask =
            VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
    const VkRenderPassCreateInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                      .attachmentCount = 1,
                                      .pAttachments = &attachment,
                                      .subpassCount = 1,
                                      .pSubpasses = &subpass,
                                      .dependencyCount = 1,
                                      .pDependencies = &after_copy};
    return {device, vkCreateRenderPass, vkDestroyRenderPass, info, "create a render pass"};
}

gpu::Owned<VkSemaphore> make_semaphore(const gpu::Device& device) {
    const VkSemaphoreCreateInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    return {device, vkCreateSemaphore, vkDestroySemaphore, info, "create a semaphore"};
}

VkOffset3D far_corner(VkExtent2D extent) {
    return {static_cast<int32_t>(extent.width), static_cast<int32_t>(extent.height), 1};
}

}  // namespace

Screen::Screen(const gpu::Device& device, const Window& window)
    : device_(device),
      surface_(make_surface(device, window),
               [&device](VkSurfaceKHR surface) {
                   vkDestroySurfaceKHR(device.instance(), surface, nullptr);
               }),
      format_(choose_format(device, surface_.get())),
      pass_(make_render_pass(device, format_.format)),
      acquired_(make_semaphore(device)),
      commands_(device) {}

Screen::~Screen() {
    vkDeviceWaitIdle(device_);
}

bool Screen::present(VkExtent2D size, uint32_t left, gpu::Image& picture,
                     const std::function<void(VkCommandBuffer)>& overlay) {
    if ((size.width != extent_.width || size.height != extent_.height) && !resize(size))
        return false;
    const auto current = [this](VkResult result, const char* action) {
        if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) extent_ = {};
        if (result == VK_ERROR_OUT_OF_DATE_KHR) return false;
        gpu::check(result, action);
        return true;
    };
    uint32_t index = 0;
    const VkResult acquired =
        vkAcquireNextImageKHR(device_, swapchain_, UINT64_MAX, acquired_, VK_NULL_HANDLE, &index);
    // A suboptimal image must still be presented, which will report the same.
    if (acquired != VK_SUBOPTIMAL_KHR && !current(acquired, "get the window's image")) return false;

    const Target& target = targets_[index];
    VkCommandBuffer commands = commands_.begin();
    copy(commands, picture, target.image, left);
    const VkRenderPassBeginInfo pass{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     .renderPass = pass_,
                                     .framebuffer = target.framebuffer,
                                     .renderArea = {{}, size}};
    vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
    overlay(commands);
    vkCmdEndRenderPass(commands);
    commands_.submit(acquired_, target.drawn);

    VkSemaphore drawn = target.drawn;
    VkSwapchainKHR swapchain = swapchain_;
    const VkPresentInfoKHR info{
        VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, nullptr, 1, &drawn, 1, &swapchain, &index};
    const bool shown = current(vkQueuePresentKHR(device_.queue(), &info), "show the window");
    commands_.wait();
    return shown;
}

bool Screen::resize(VkExtent2D size) {
    VkSurfaceCapabilitiesKHR can;
    gpu::check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device_.physical(), surface_.get(), &can),
               "measure the window");
    if (size.width < can.minImageExtent.width || size.width > can.maxImageExtent.width ||
        size.height < can.minImageExtent.height || size.height > can.maxImageExtent.height) {
        return false;
    }
    const VkSwapchainCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface_.get(),
        .minImageCount = can.minImageCount,
        .imageFormat = format_.format,
        .imageColorSpace = format_.colorSpace,
        .imageExtent = size,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = can.currentTransform,
        .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE,
        .oldSwapchain = swapchain_};
    device_.wait_idle();
    targets_.clear();
    swapchain_ = {device_, vkCreateSwapchainKHR, vkDestroySwapchainKHR, info, "create a swapchain"};
    extent_ = size;

    uint32_t count = 0;
    vkGetSwapchainImagesKHR(device_, swapchain_, &count, nullptr);
    std::vector<VkImage> images(count);
    gpu::check(vkGetSwapchainImagesKHR(device_, swapchain_, &count, images.data()),
               "list the window's images");
    for (VkImage image : images) targets_.push_back(make_target(image));
    return true;
}

Screen::Target Screen::make_target(VkImage image) const {
    Target target{.image = image, .drawn = make_semaphore(device_)};
    const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = image,
                                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                     .format = format_.format,
                                     .subresourceRange = kColorRange};
    target.view = {device_, vkCreateImageView, vkDestroyImageView, view, "create an image view"};
    VkImageView attachment = target.view;
    const VkFramebufferCreateInfo framebuffer{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                              .renderPass = pass_,
                                              .attachmentCount = 1,
                                              .pAttachments = &attachment,
                                              .width = extent_.width,
                                              .height = extent_.height,
                                              .layers = 1};
    target.framebuffer = {device_, vkCreateFramebuffer, vkDestroyFramebuffer, framebuffer,
                          "create a framebuffer"};
    return target;
}

void Screen::copy(VkCommandBuffer commands, gpu::Image& picture, VkImage target,
                  uint32_t left) const {
    picture.use(commands, gpu::kCopySource);
    gpu::barrier(commands, target, kColorRange, {VK_PIPELINE_STAGE_2_TRANSFER_BIT},
                 gpu::kCopyTarget);
    constexpr VkImageSubresourceLayers kLayer{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkImageBlit blit{kLayer,
                           {{}, far_corner(picture.extent())},
                           kLayer,
                           {{static_cast<int32_t>(left), 0, 0}, far_corner(extent_)}};
    const bool stretched = picture.extent().height != extent_.height;
    vkCmdBlitImage(commands, picture.handle(), gpu::kCopySource.layout, target,
                   gpu::kCopyTarget.layout, 1, &blit,
                   stretched ? VK_FILTER_LINEAR : VK_FILTER_NEAREST);
}

}  // namespace gnomon::viewer
