// All that the user can change, and the work that follows from a change. It knows no window.
#pragma once

#include <chrono>

#include "viewer/comparison.h"
#include "viewer/snapshot.h"
#include "viewer/viewer.h"

namespace gnomon::viewer {

// The renderer's debug views, in their order, and then the wipe against ray tracing.
inline constexpr int kTruthView = static_cast<int>(renderer::DebugView::Cost) + 1;

struct Notice {
    std::string text;
    bool fault = false;
    std::chrono::steady_clock::time_point until;
};

class Session {
public:
    Session(const gpu::Device& device, const Options& options, scene::Scene first);

    // The open scene stays until the new one has been read and drawn.
    void open(const std::string& name);
    // To the first free gnomon-N.png, once the picture is final.
    void save_screenshot() { screenshot_wanted_ = true; }
    // Drops every cached shadow.
    void invalidate();
    // Refused, with a notice, if the shadow system has no such view.
    void choose_view(int index);
    std::string settings_as_cpp();
    // Shows a line for a while, and prints it.
    void notify(const std::string& text, bool fault = false);

    // Draws the scene, if it would look any different. True if anything has to be shown anew.
    bool update(double seconds, VkExtent2D size);
    // Whether update will draw even with no input, and whether it waits for another thread.
    bool animating() const { return frames_owed_ > 0 || continuous || document->playing; }
    bool waiting() const;
    // Input must wait meanwhile, or it would end up in the screenshot.
    bool saving() const { return screenshot_wanted_; }
    gpu::Image& picture();

    int view() const { return view_; }
    bool shows(renderer::DebugView debug) const { return view_ == static_cast<int>(debug); }
    // Whether the view is of the library's maps, and there are some.
    bool shows_tiles() const { return shows(renderer::DebugView::Maps) && has_library(); }
    const Comparison& comparison() const { return comparison_; }
    const std::string& opening() const { return opening_; }  // empty if none
    const char* device_name() const { return device_.name(); }

    std::unique_ptr<Document> document;
    renderer::Settings settings;
    Navigation navigation = Navigation::Orbit;
    float wipe = 0.5F;
    bool continuous = false;  // draw frames that change nothing, to time them
    double frame_ms = 0.0;    // smoothed, of the frames that drew the scene
    std::vector<Notice> notices;

private:
    renderer::Settings frame_settings(const Document& drawn) const;
    bool finish_opening();
    bool has_library() const {
        return drawn_ && drawn_->settings.shadows == renderer::ShadowMode::Gnomon;
    }
    void draw();
    void note_changes();
    bool compare();
    void write_screenshot();

    const gpu::Device& device_;
    const Options& options_;
    int view_ = 0;
    std::optional<Snapshot> drawn_;  // the latest frame
    uint32_t frames_owed_ = 0;
    bool screenshot_wanted_ = false;
    bool redraw_wanted_ = false;

    Comparison comparison_;
    gpu::Image wiped_;
    std::optional<float> wiped_at_;

    std::string opening_;
    std::optional<std::string> next_to_open_;
    std::future<scene::Scene> loading_;
};

}  // namespace gnomon::viewer
