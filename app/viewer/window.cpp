#include "viewer/window.h"

#include <algorithm>
#include <stdexcept>

#include <GLFW/glfw3.h>

namespace gnomon::viewer {
namespace {

[[noreturn]] void fail_to_open() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    const std::string message = std::string("cannot open a window (") +
                                (cause != nullptr ? cause : "no cause given") +
                                "); `gnomon render` needs no display";
    glfwTerminate();
    throw std::runtime_error(message);
}

Window& owner_of(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

}  // namespace

Window::Window() {
    if (glfwInit() == GLFW_FALSE) fail_to_open();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "gnomon");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "gnomon");
    window_ = glfwCreateWindow(640, 480, "gnomon", nullptr, nullptr);
    if (window_ == nullptr) fail_to_open();
    listen();
}

Window::~Window() {
    glfwTerminate();
}

// GLFW releases every key and button when focus is lost, so nothing stays held.
void Window::listen() {
    using Kind = Event::Kind;
    glfwSetWindowUserPointer(window_, this);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        owner_of(window).events.push_back({.kind = Kind::Move, .value = {x, y}});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
        owner_of(window).events.push_back({.kind = Kind::Scroll, .value = {x, y}});
    });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
        owner_of(window).events.push_back({Kind::Character, static_cast<int>(character)});
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int) {
        if (action == GLFW_REPEAT) return;
        owner_of(window).events.push_back({Kind::Key, key, action == GLFW_PRESS});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int) {
        owner_of(window).events.push_back({Kind::Button, button, action == GLFW_PRESS});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        // A .gltf is often dropped together with its buffers and images.
        const auto* scene = std::find_if(paths, paths + count, [](std::string path) {
            for (char& letter : path) letter |= 'a' - 'A';
            return path.ends_with(".gltf") || path.ends_with(".glb");
        });
        if (count == 0) return;
        owner_of(window).dropped = scene != paths + count ? *scene : *paths;
        owner_of(window).damaged = true;
    });
    glfwSetWindowRefreshCallback(window_,
                                 [](GLFWwindow* window) { owner_of(window).damaged = true; });
    glfwSetWindowIconifyCallback(window_,
                                 [](GLFWwindow* window, int) { owner_of(window).damaged = true; });
    glfwSetFramebufferSizeCallback(
        window_, [](GLFWwindow* window, int, int) { owner_of(window).damaged = true; });
}

gpu::Presentation Window::presentation() {
    uint32_t count = 0;
    const char** extensions = glfwGetRequiredInstanceExtensions(&count);
    if (extensions == nullptr) {
        throw std::runtime_error("no usable Vulkan device: no driver can draw to this display");
    }
    return {{extensions, count}, [](VkInstance instance, VkPhysicalDevice device, uint32_t family) {
                return glfwGetPhysicalDevicePresentationSupport(instance, device, family) ==
                       GLFW_TRUE;
            }};
}

void Window::show(VkExtent2D size) {
    int width = static_cast<int>(static_cast<float>(size.width) / pixel_ratio());
    int height = static_cast<int>(static_cast<float>(size.height) / pixel_ratio());
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glm::ivec2 room{};
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
        if (room.x > 0) width = std::min(width, room.x);
        if (room.y > 0) height = std::min(height, room.y);
    }
    glfwSetWindowSize(window_, std::max(width, 1), std::max(height, 1));
    glfwShowWindow(window_);
}

void Window::set_title(const std::string& title) {
    glfwSetWindowTitle(window_, title.c_str());
}

void Window::close() {
    glfwSetWindowShouldClose(window_, GLFW_TRUE);
    glfwHideWindow(window_);
}

bool Window::closed() const {
    return glfwWindowShouldClose(window_) == GLFW_TRUE;
}

VkExtent2D Window::pixels() const {
    if (glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_TRUE) return {};
    glm::ivec2 size{};
    glfwGetFramebufferSize(window_, &size.x, &size.y);
    return {static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)};
}

float Window::pixel_ratio() const {
    int units = 0;
    int pixels = 0;
    glfwGetWindowSize(window_, &units, nullptr);
    glfwGetFramebufferSize(window_, &pixels, nullptr);
    return units > 0 && pixels > 0 ? static_cast<float>(pixels) / static_cast<float>(units) : 1.0F;
}

float Window::magnification() const {
    float scale = 1.0F;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return std::clamp(scale / pixel_ratio(), 1.0F, 4.0F);
}

void Window::poll(double seconds) {
    if (seconds > 0.0) return glfwWaitEventsTimeout(seconds);
    glfwPollEvents();
}

}  // namespace gnomon::viewer
