// The window's swapchain: a picture is copied into it, and the interface drawn on top.
#pragma once

#include "gpu/image.h"
#include "viewer/window.h"

namespace gnomon::viewer {

class Screen {
public:
    Screen(const gpu::Device& device, const Window& window);
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen();

    // That `overlay` records in.
    VkRenderPass render_pass() const { return pass_; }

    // Stretches the picture over all but the `left` columns of a window of `size`, and waits until
    // the GPU has. False if the window changed meanwhile, so that nothing was shown.
    bool present(VkExtent2D size, uint32_t left, gpu::Image& picture,
                 const std::function<void(VkCommandBuffer)>& overlay);

private:
    struct Target {
        VkImage image = VK_NULL_HANDLE;
        gpu::Owned<VkImageView> view;
        gpu::Owned<VkFramebuffer> framebuffer;
        gpu::Owned<VkSemaphore> drawn;
    };

    bool resize(VkExtent2D size);
    Target make_target(VkImage image) const;
    void copy(VkCommandBuffer commands, gpu::Image& picture, VkImage target, uint32_t left) const;

    const gpu::Device& device_;
    std::unique_ptr<VkSurfaceKHR_T, std::function<void(VkSurfaceKHR)>> surface_;
    VkSurfaceFormatKHR format_;
    gpu::Owned<VkRenderPass> pass_;
    gpu::Owned<VkSwapchainKHR> swapchain_;
    VkExtent2D extent_{};  // empty if the swapchain must be made anew
    std::vector<Target> targets_;
    gpu::Owned<VkSemaphore> acquired_;
    gpu::Commands commands_;
};

}  // namespace gnomon::viewer
