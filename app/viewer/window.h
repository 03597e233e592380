// The GLFW window, and its input as a queue.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include <glm/vec2.hpp>

#include "gpu/device.h"

struct GLFWwindow;

namespace gnomon::viewer {

struct Event {
    enum class Kind { Move, Scroll, Character, Key, Button };

    Kind kind;
    int code = 0;  // GLFW's key or button, or a Unicode code point
    bool down = false;
    glm::dvec2 value{};  // a position or a scroll
};

class Window {
public:
    // Hidden until `show`.
    Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    operator GLFWwindow*() const { return window_; }
    static gpu::Presentation presentation();

    // In pixels, or less if the screen is smaller.
    void show(VkExtent2D size);
    void set_title(const std::string& title);
    void close();
    bool closed() const;

    // Empty while the window is minimised.
    VkExtent2D pixels() const;
    // Pixels for each of the window's units, and the desktop's magnification in those units.
    float pixel_ratio() const;
    float magnification() const;

    // Takes in what has happened, first sleeping up to `seconds` if nothing has.
    void poll(double seconds);

    std::deque<Event> events;
    std::optional<std::string> dropped;  // the latest file
    bool damaged = true;                 // the desktop wants the window drawn again

private:
    void listen();

    GLFWwindow* window_ = nullptr;
};

}  // namespace gnomon::viewer
