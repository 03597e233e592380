#include "viewer/desktop.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <sstream>
#include <thread>

#include "scene/files.h"

// Last, for its macros.
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace gnomon::viewer_test {
namespace {

void await(const std::string& what, const std::function<bool()>& condition) {
    if (!eventually(condition)) throw std::runtime_error("gave up waiting for " + what);
}

std::string move_to(glm::ivec2 at) {
    return " mousemove " + std::to_string(at.x) + ' ' + std::to_string(at.y);
}

}  // namespace

bool eventually(const std::function<bool()>& condition) {
    for (int tries = 0; tries < 6000; ++tries) {
        if (condition()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(15));
    }
    return false;
}

Process::Process(const std::vector<std::string>& arguments, const std::filesystem::path& log)
    : log_(log) {
    std::vector<char*> words;
    words.reserve(arguments.size() + 1);
    for (const std::string& word : arguments) words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);
    const int file = ::open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    id_ = fork();
    if (id_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(file, STDOUT_FILENO);
        dup2(file, STDERR_FILENO);
        execvp(words[0], words.data());
        std::perror(words[0]);
        _exit(127);
    }
    close(file);
    if (id_ < 0) throw std::runtime_error("cannot start " + arguments[0]);
}

Process::~Process() {
    if (status()) return;
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

std::optional<int> Process::status() {
    int code = 0;
    if (!status_ && waitpid(id_, &code, WNOHANG) == id_)
        status_ = WIFEXITED(code) ? WEXITSTATUS(code) : -1;
    return status_;
}

int Process::wait() {
    await("a process to end", [&] { return status().has_value(); });
    return status().value_or(-1);
}

std::string Process::output() const {
    const std::vector<uint8_t> bytes = scene::read_file(log_);
    return {bytes.begin(), bytes.end()};
}

Desktop::Desktop()
    : folder_(std::filesystem::temp_directory_path() /
              ("gnomon-window-" + std::to_string(getpid()))) {
    std::filesystem::remove_all(folder_);
    std::filesystem::create_directory(folder_);
    std::filesystem::current_path(folder_);
    // The server takes a free display, and prints its number.
    server_ = std::make_unique<Process>(
        std::vector<std::string>{
            "sh", "-c", "exec Xvfb -displayfd 1 -nolisten tcp -screen 0 1024x768x24 2>xvfb.log"},
        "display");
    await("Xvfb", [&] { return server_->status() || server_->output().ends_with('\n'); });
    if (server_->status()) throw std::runtime_error("Xvfb did not start; is it installed?");
    const std::string name = ':' + std::to_string(std::stoi(server_->output()));
    setenv("DISPLAY", name.c_str(), 1);
    unsetenv("WAYLAND_DISPLAY");
    display_ = XOpenDisplay(name.c_str());
    if (display_ == nullptr) throw std::runtime_error("cannot reach Xvfb");
    own_ = XCreateSimpleWindow(display_, DefaultRootWindow(display_), 1020, 764, 4, 4, 0, 0, 0);
    XMapWindow(display_, own_);
    XSync(display_, False);
}

Desktop::~Desktop() {
    viewer_.reset();
    XCloseDisplay(display_);
    server_.reset();
    std::error_code ignored;
    std::filesystem::current_path(previous_folder_, ignored);
    std::filesystem::remove_all(folder_, ignored);
}

void Desktop::launch(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {GNOMON_PROGRAM, "view"});
    XSelectInput(display_, DefaultRootWindow(display_), SubstructureNotifyMask);
    XSync(display_, True);
    viewer_ = std::make_unique<Process>(arguments, "viewer.log");
    XEvent mapped{};
    await("the window",
          [&] { return viewer_->status() || XCheckTypedEvent(display_, MapNotify, &mapped) != 0; });
    if (viewer_->status()) throw std::runtime_error("the viewer ended: " + viewer_->output());
    window_ = mapped.xmap.window;
    act("windowfocus WINDOW");
}

void Desktop::act(const std::string& words) const {
    std::vector<std::string> arguments{"xdotool"};
    std::istringstream stream(words);
    for (std::string word; stream >> word;)
        arguments.push_back(word == "WINDOW" ? std::to_string(window_) : word);
    Process tool(arguments, "xdotool.log");
    if (tool.wait() != 0) throw std::runtime_error("xdotool " + words + ": " + tool.output());
}

void Desktop::click(glm::ivec2 at) const {
    act(move_to(at) + " mousedown 1 mouseup 1");
}

void Desktop::drag(glm::ivec2 from, glm::ivec2 to, int button) const {
    const std::string which = std::to_string(button);
    act(move_to(from) + " mousedown " + which + move_to(to) + " mouseup " + which);
}

void Desktop::drop(const std::string& file) {
    constexpr unsigned long kVersion = 5UL << 24;
    XSetSelectionOwner(display_, atom("XdndSelection"), own_, CurrentTime);
    send("XdndEnter", {kVersion, atom("text/uri-list")});
    send("XdndPosition", {0, 400 << 16 | 100, CurrentTime, atom("XdndActionCopy")});
    send("XdndDrop", {0, CurrentTime});
    XEvent event{};
    await("the drop to be taken",
          [&] { return XCheckTypedEvent(display_, SelectionRequest, &event) != 0; });

    std::string list = "file://";
    for (const char letter : (folder_ / file).string())
        list += letter == ' ' ? "%20" : std::string(1, letter);
    list += "\r\n";
    const XSelectionRequestEvent request = event.xselectionrequest;
    XChangeProperty(display_, request.requestor, request.property, request.target, 8,
                    PropModeReplace, reinterpret_cast<const unsigned char*>(list.data()),
                    static_cast<int>(list.size()));
    event.xselection = {SelectionNotify,
                        0,
                        True,
                        display_,
                        request.requestor,
                        request.selection,
                        request.target,
                        request.property,
                        request.time};
    XSendEvent(display_, request.requestor, False, NoEventMask, &event);
    XSync(display_, False);
}

void Desktop::set_minimised(bool minimised) {
    const long state[] = {minimised ? IconicState : NormalState, 0};
    XChangeProperty(display_, window_, atom("WM_STATE"), atom("WM_STATE"), 32, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(state), 2);
    minimised ? XUnmapWindow(display_, window_) : XMapWindow(display_, window_);
    XSync(display_, False);
    if (!minimised) act("windowfocus WINDOW");
}

void Desktop::take_focus() {
    XSetInputFocus(display_, own_, RevertToParent, CurrentTime);
    XSync(display_, False);
}

scene::Image Desktop::screenshot() {
    const std::string name = "gnomon-" + std::to_string(++screenshots_) + ".png";
    act("key p");
    await(name, [&] {
        return viewer_->status() || viewer_->output().find("Saved " + name) != std::string::npos;
    });
    if (viewer_->status()) throw std::runtime_error("the viewer ended: " + viewer_->output());
    return scene::decode_image(scene::read_file(name));
}

scene::Image Desktop::capture() const {
    XWindowAttributes window{};
    XGetWindowAttributes(display_, window_, &window);
    XImage* shown =
        XGetImage(display_, window_, 0, 0, window.width, window.height, AllPlanes, ZPixmap);
    scene::Image image{window.width, window.height};
    image.rgba.assign(shown->data, shown->data + size_t{4} * window.width * window.height);
    XDestroyImage(shown);
    for (size_t i = 0; i < image.rgba.size(); i += 4) {
        std::swap(image.rgba[i], image.rgba[i + 2]);
        image.rgba[i + 3] = 255;
    }
    return image;
}

std::string Desktop::title() const {
    return property(window_, "_NET_WM_NAME");
}

std::string Desktop::clipboard() const {
    XConvertSelection(display_, atom("CLIPBOARD"), atom("UTF8_STRING"), atom("PASTED"), own_,
                      CurrentTime);
    XEvent event{};
    await("the clipboard",
          [&] { return XCheckTypedEvent(display_, SelectionNotify, &event) != 0; });
    return property(own_, "PASTED");
}

unsigned long Desktop::atom(const char* name) const {
    return XInternAtom(display_, name, False);
}

std::string Desktop::property(unsigned long window, const char* name) const {
    XTextProperty text{};
    if (XGetTextProperty(display_, window, &text, atom(name)) == 0) return {};
    std::string value(reinterpret_cast<const char*>(text.value), text.nitems);
    XFree(text.value);
    return value;
}

void Desktop::send(const char* type, std::array<unsigned long, 4> data) const {
    XEvent event{.xclient = {ClientMessage, 0, True, display_, window_, atom(type), 32}};
    event.xclient.data.l[0] = static_cast<long>(own_);
    std::ranges::copy(data, event.xclient.data.l + 1);
    XSendEvent(display_, window_, False, NoEventMask, &event);
}

}  // namespace gnomon::viewer_test
