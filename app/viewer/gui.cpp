#include "viewer/gui.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_vulkan.h>
#include <imgui.h>

#include "gpu/commands.h"

namespace gnomon::viewer {
namespace {

constexpr float kFontSize = 15.0F;

// The desktop's plain sans serif, or else the font that Dear ImGui carries.
void load_font(float size) {
    static constexpr ImWchar kLatinGreekCyrillic[] = {0x20, 0x17F, 0x370, 0x4FF, 0};
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    for (const char* path : {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                             "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
                             "/usr/share/fonts/TTF/DejaVuSans.ttf"}) {
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(path, ignored)) continue;
        fonts.AddFontFromFileTTF(path, size, nullptr, kLatinGreekCyrillic);
        return;
    }
    ImFontConfig config;
    config.SizePixels = size;
    fonts.AddFontDefault(&config);
}

void set_theme(ImGuiStyle& style) {
    style.WindowPadding = {12, 10};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {7, 5};
    style.WindowRounding = 6;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.TabRounding = 3;
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 10;
    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImColor(color);
    };
    paint(IM_COL32(226, 228, 232, 255), {ImGuiCol_Text});
    paint(IM_COL32(144, 150, 162, 255), {ImGuiCol_TextDisabled});
    paint(IM_COL32(24, 26, 31, 255), {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
    paint(IM_COL32(33, 36, 43, 255), {ImGuiCol_PopupBg, ImGuiCol_Tab});
    paint(IM_COL32(44, 48, 57, 255), {ImGuiCol_FrameBg, ImGuiCol_Separator});
    paint(IM_COL32(56, 61, 73, 255),
          {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_FrameBgHovered, ImGuiCol_Border});
    paint(IM_COL32(76, 83, 99, 255),
          {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_FrameBgActive});
    paint(IM_COL32(150, 104, 38, 255),
          {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TabActive, ImGuiCol_TabHovered,
           ImGuiCol_SliderGrab, ImGuiCol_TextSelectedBg});
    paint(IM_COL32(240, 176, 76, 255),
          {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
}

gpu::Owned<VkDescriptorPool> make_font_pool(const gpu::Device& device) {
    const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1};
    const VkDescriptorPoolCreateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          nullptr,
                                          VK_DESCRIPTOR_POOL_CREATE_FREE_DESCRIPTOR_SET_BIT,
                                          1,
                                          1,
                                          &size};
    return {device, vkCreateDescriptorPool, vkDestroyDescriptorPool, info,
            "create a descriptor pool"};
}

}  // namespace

Gui::Gui(Window& window, const gpu::Device& device, VkRenderPass render_pass)
    : window_(window), device_(device), pool_(make_font_pool(device)) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    load_font(std::round(kFontSize * window.magnification()) * window.pixel_ratio());
    io.FontGlobalScale = 1.0F / window.pixel_ratio();
    set_theme(ImGui::GetStyle());
    ImGui::GetStyle().ScaleAllSizes(window.magnification());

    ImGui_ImplGlfw_InitForVulkan(window, false);
    ImGui_ImplVulkan_InitInfo info{
        .Instance = device.instance(),
        .PhysicalDevice = device.physical(),
        .Device = device,
        .QueueFamily = device.queue_family(),
        .Queue = device.queue(),
        .DescriptorPool = pool_,
        .MinImageCount = 2,
        .ImageCount = 2,
        .CheckVkResultFn = [](VkResult result) { gpu::check(result, "draw the interface"); }};
    ImGui_ImplVulkan_Init(&info, render_pass);
#if IMGUI_VERSION_NUM < 19000  // later ones upload the font by themselves
    gpu::submit_now(device, ImGui_ImplVulkan_CreateFontsTexture);
    ImGui_ImplVulkan_DestroyFontUploadObjects();
#endif
}

Gui::~Gui() {
    vkDeviceWaitIdle(device_);
    ImGui_ImplVulkan_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::begin(VkExtent2D pixels, bool listening) {
    ImGui_ImplVulkan_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    // The window may have been resized since `pixels` was measured.
    ImGuiIO& io = ImGui::GetIO();
    const float ratio = window_.pixel_ratio();
    io.DisplayFramebufferScale = {ratio, ratio};
    io.DisplaySize = {static_cast<float>(pixels.width) / ratio,
                      static_cast<float>(pixels.height) / ratio};
    if (listening) take_events();
    io.MousePos = {static_cast<float>(mouse_.x), static_cast<float>(mouse_.y)};
    std::ranges::copy(buttons_, io.MouseDown);
    ImGui::NewFrame();
}

// Dear ImGui sees only how things stand at each frame. On a slow device that would lose taps and
// misplace clicks, so each press and release gets a frame, and a click one after the mouse's move.
void Gui::take_events() {
    using Kind = Event::Kind;
    bool moved = false;
    for (bool last = false; !last && !window_.events.empty(); window_.events.pop_front()) {
        const Event& event = window_.events.front();
        if (event.kind == Kind::Button && moved) return;
        switch (event.kind) {
            case Kind::Move:
                mouse_ = event.value;
                moved = true;
                break;
            case Kind::Scroll:
                ImGui_ImplGlfw_ScrollCallback(window_, event.value.x, event.value.y);
                break;
            case Kind::Character:
                ImGui_ImplGlfw_CharCallback(window_, event.code);
                break;
            case Kind::Key:
                ImGui_ImplGlfw_KeyCallback(window_, event.code, 0,
                                           event.down ? GLFW_PRESS : GLFW_RELEASE, 0);
                last = true;
                break;
            case Kind::Button:
                if (event.code < std::ssize(buttons_)) buttons_[event.code] = event.down;
                last = true;
                break;
        }
    }
}

bool Gui::keys_held() {
    return std::ranges::count(ImGui::GetIO().KeysDown, true) > 0;
}

void Gui::end() {
    ImGui::Render();
}

void Gui::record(VkCommandBuffer commands) {
    ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), commands);
}

}  // namespace gnomon::viewer
