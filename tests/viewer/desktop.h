// A private X server, and the real program running on it. Failures throw.
#pragma once

#include <sys/types.h>

#include <array>
#include <filesystem>
#include <functional>

#include "scene/scene.h"

struct _XDisplay;

namespace gnomon::viewer_test {

// Polls, and is false if the condition stays so for far longer than any machine needs.
bool eventually(const std::function<bool()>& condition);

// A child process, which is ended with this object or with the test program.
class Process {
public:
    // Its output and errors go to `log`.
    Process(const std::vector<std::string>& arguments, const std::filesystem::path& log);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    // The exit status, or -1 after a signal; nothing while it runs.
    std::optional<int> status();
    int wait();
    std::string output() const;

private:
    std::filesystem::path log_;
    pid_t id_;
    std::optional<int> status_;
};

// Also makes a folder of its own the current one.
class Desktop {
public:
    Desktop();
    ~Desktop();

    // Runs `gnomon view` and waits for its window.
    void launch(std::vector<std::string> arguments);
    Process& viewer() { return *viewer_; }

    // Runs xdotool. WINDOW stands for the viewer's.
    void act(const std::string& words) const;
    void click(glm::ivec2 at) const;
    void drag(glm::ivec2 from, glm::ivec2 to, int button = 1) const;
    // As a file manager does, by the XDND protocol.
    void drop(const std::string& file);
    // As a window manager does.
    void set_minimised(bool minimised);
    void take_focus();

    // Presses P, and so also waits until all earlier input has had its effect.
    scene::Image screenshot();
    // What the window shows now.
    scene::Image capture() const;
    std::string title() const;
    std::string clipboard() const;

private:
    unsigned long atom(const char* name) const;
    std::string property(unsigned long window, const char* name) const;
    void send(const char* type, std::array<unsigned long, 4> data) const;

    std::filesystem::path previous_folder_ = std::filesystem::current_path();
    std::filesystem::path folder_;
    std::unique_ptr<Process> server_;
    std::unique_ptr<Process> viewer_;
    _XDisplay* display_ = nullptr;
    unsigned long own_ = 0;  // windows
    unsigned long window_ = 0;
    int screenshots_ = 0;
};

}  // namespace gnomon::viewer_test
