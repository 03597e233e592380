#include "viewer/viewer.h"

#include <algorithm>
#include <filesystem>

#include <imgui.h>

#include "viewer/gui.h"
#include "viewer/interface.h"
#include "viewer/screen.h"

namespace gnomon::viewer {
namespace {

// Dear ImGui sizes a new box in one frame and shows it in the next.
constexpr int kLayoutFrames = 3;
constexpr double kNap = 0.05;  // seconds between looks at other threads' work
constexpr double kSleep = 0.5;

class Viewer {
public:
    Viewer(const Options& options, scene::Scene first)
        : device_(Window::presentation()),
          screen_(device_, window_),
          gui_(window_, device_, screen_.render_pass()),
          session_(device_, options, std::move(first)) {
        // The first frame is drawn unseen, so that what fails there fails before a window appears.
        const VkExtent2D size{options.settings.width, options.settings.height};
        session_.update(0.0, size);
        window_.show({size.width + full_panel_pixels(), size.height});
    }

    void run() {
        while (!window_.closed() && !interface_.quit) {
            const VkExtent2D pixels = window_.pixels();
            if (pixels.width == 0 || pixels.height == 0) {
                window_.poll(kSleep);
                last_ = Clock::now();
                continue;
            }
            frame(pixels);
            const bool busy = frames_owed_ > 0 || session_.animating() ||
                              (!window_.events.empty() && !session_.saving());
            window_.poll(busy ? 0.0 : session_.waiting() ? kNap : kSleep);
            // Time spent asleep must not count as time that a key was held.
            if (!busy) last_ = Clock::now();
        }
        window_.close();
    }

private:
    using Clock = std::chrono::steady_clock;

    uint32_t full_panel_pixels() const {
        return static_cast<uint32_t>(kPanelWidth * window_.magnification() * window_.pixel_ratio());
    }

    void frame(VkExtent2D pixels) {
        const Clock::time_point now = Clock::now();
        const double seconds =
            std::chrono::duration<double>(now - std::exchange(last_, now)).count();
        if (const auto path = std::exchange(window_.dropped, std::nullopt)) session_.open(*path);
        const bool stirred =
            std::exchange(window_.damaged, false) || !window_.events.empty() || Gui::keys_held();

        const bool has_panel = interface_.shown && pixels.width > full_panel_pixels();
        const uint32_t left = has_panel ? full_panel_pixels() : 0;
        gui_.begin(pixels, !session_.saving());
        lay_out(static_cast<float>(left) / window_.pixel_ratio(), seconds);
        Gui::end();

        // Input that is waiting goes first, or each click would cost a slow device three frames.
        unplayed_ += seconds;
        const bool may_draw = window_.events.empty() || session_.saving();
        const auto scaled = [this](uint32_t side) {
            const auto wanted =
                static_cast<uint32_t>(static_cast<float>(side) * interface_.resolution);
            return std::clamp(wanted, 1U, device_.limits().maxImageDimension2D);
        };
        const bool changed =
            may_draw && session_.update(std::exchange(unplayed_, 0.0),
                                        {scaled(pixels.width - left), scaled(pixels.height)});
        if (stirred || changed) frames_owed_ = kLayoutFrames;
        if (frames_owed_ > 0 && screen_.present(pixels, left, session_.picture(), Gui::record))
            --frames_owed_;
        if (title_ != session_.document->name) {
            title_ = session_.document->name;
            window_.set_title(std::filesystem::path(title_).filename().string() + " - gnomon");
        }
    }

    void lay_out(float panel, double seconds) {
        const ImVec2 display = ImGui::GetIO().DisplaySize;
        const Area area{{panel, 0.0F}, {display.x - panel, display.y}};
        read_controls(session_, interface_, area, seconds);
        if (panel > 0.0F) show_panel(session_, interface_, panel);
        if (interface_.shown && interface_.figures) show_figures(session_, area);
        if (interface_.shown) show_legend(session_, area);
        show_notices(session_, area);
    }

    Window window_;
    gpu::Device device_;
    Screen screen_;
    Gui gui_;
    Session session_;
    Interface interface_;
    Clock::time_point last_ = Clock::now();
    double unplayed_ = 0.0;  // seconds
    int frames_owed_ = 0;    // to the screen
    std::string title_;
};

}  // namespace

void run(const Options& options) {
    Viewer(options, options.open(options.scene)).run();
}

}  // namespace gnomon::viewer
