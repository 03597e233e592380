// Dear ImGui, bound to the window and the device.
#pragma once

#include "viewer/window.h"

namespace gnomon::viewer {

class Gui {
public:
    Gui(Window& window, const gpu::Device& device, VkRenderPass render_pass);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    // Starts a frame for a window of `pixels`, with as many events as it can tell apart, or
    // with none unless `listening`.
    void begin(VkExtent2D pixels, bool listening);
    static bool keys_held();
    static void end();
    static void record(VkCommandBuffer commands);

private:
    void take_events();

    Window& window_;
    const gpu::Device& device_;
    gpu::Owned<VkDescriptorPool> pool_;
    glm::dvec2 mouse_{-1.0};
    bool buttons_[3]{};
};

}  // namespace gnomon::viewer
