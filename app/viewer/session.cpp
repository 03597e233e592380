#include "viewer/session.h"

#include <fmt/core.h>

#include "renderer/shadows.h"
#include "scene/files.h"
#include "viewer/cpp_text.h"

namespace gnomon::viewer {
namespace {

// The library fits each frame to the depths of the one before, so a change takes two to settle.
constexpr uint32_t kSettlingFrames = 2;
constexpr size_t kMostNotices = 4;

bool needs_library(int view) {
    return view >= static_cast<int>(renderer::DebugView::Levels) && view != kTruthView;
}

void require_index(const char* kind, size_t index, size_t count) {
    if (index >= count)
        throw renderer::SettingsError(fmt::format("the scene has no {} {}", kind, index));
}

std::filesystem::path free_screenshot_name() {
    for (int number = 1;; ++number) {
        std::filesystem::path path = fmt::format("gnomon-{}.png", number);
        if (!std::filesystem::exists(path)) return path;
    }
}

}  // namespace

Session::Session(const gpu::Device& device, const Options& options, scene::Scene first)
    : document(
          std::make_unique<Document>(device, options.scene, std::move(first), options.settings)),
      settings(options.settings),
      device_(device),
      options_(options),
      view_(static_cast<int>(settings.debug)) {
    const size_t light = settings.mask_light.value_or(0);
    require_index("light", light, document->lights.all.size());
    require_index("camera", options.camera, document->pose().cameras.size());
    document->lights.selected = light;
    document->choose_camera(options.camera);
    if (options.time) document->playing = false;
    document->time = std::clamp(options.time.value_or(0.0), 0.0, document->duration());
    if (device.is_software())
        notify("Drawing without a GPU: a frame may take seconds, less at a small --size");
}

void Session::open(const std::string& name) {
    if (loading_.valid()) {
        next_to_open_ = name;
        return;
    }
    opening_ = name;
    loading_ = std::async(std::launch::async, options_.open, name);
}

void Session::invalidate() {
    if (!has_library()) return;
    document->renderer.backend().planner().invalidate();
    redraw_wanted_ = true;
}

void Session::choose_view(int index) {
    if (needs_library(index) && settings.shadows != renderer::ShadowMode::Gnomon) {
        return notify("That view needs gnomon's shadows", true);
    }
    view_ = index;
    if (view_ == kTruthView) document->playing = false;
}

std::string Session::settings_as_cpp() {
    update(0.0, {settings.width, settings.height});
    std::vector<LightOptions> lights;
    lights.reserve(document->lights.all.size());
    for (const EditedLight& light : document->lights.all) lights.push_back(light.accepted);
    return cpp_text(settings, has_library() ? document->renderer.methods() : renderer::Methods{},
                    lights);
}

void Session::notify(const std::string& text, bool fault) {
    fmt::print(fault ? stderr : stdout, "{}{}\n", fault ? "gnomon: " : "", text);
    std::fflush(stdout);
    if (notices.size() == kMostNotices) notices.erase(notices.begin());
    notices.push_back(
        {text, fault, std::chrono::steady_clock::now() + std::chrono::seconds(fault ? 12 : 4)});
}

bool Session::waiting() const {
    return loading_.valid() || (view_ == kTruthView && !comparison_.ready());
}

bool Session::update(double seconds, VkExtent2D size) {
    settings.width = size.width;
    settings.height = size.height;
    if (needs_library(view_) && settings.shadows != renderer::ShadowMode::Gnomon) view_ = 0;
    if (screenshot_wanted_ && view_ == kTruthView) document->playing = false;

    bool changed = finish_opening();
    document->advance(seconds, settings.planner);
    note_changes();
    if (frames_owed_ > 0 || continuous) {
        draw();
        changed = true;
    }
    if (view_ == kTruthView && frames_owed_ == 0) changed = compare() || changed;
    const bool settled =
        view_ == kTruthView ? comparison_.ready() : frames_owed_ == 0 || document->playing;
    if (screenshot_wanted_ && settled) {
        write_screenshot();
        changed = true;
    }
    const auto expired = [](const Notice& notice) {
        return notice.until < std::chrono::steady_clock::now();
    };
    return std::erase_if(notices, expired) > 0 || changed;
}

gpu::Image& Session::picture() {
    return view_ == kTruthView && comparison_.ready() ? wiped_ : document->renderer.image();
}

renderer::Settings Session::frame_settings(const Document& drawn) const {
    renderer::Settings frame = settings;
    frame.debug = view_ == kTruthView ? renderer::DebugView::Visibility
                                      : static_cast<renderer::DebugView>(view_);
    frame.mask_light.reset();
    if (frame.debug == renderer::DebugView::Visibility ||
        frame.debug == renderer::DebugView::Levels) {
        frame.mask_light = drawn.lights.selected;
    }
    return frame;
}

bool Session::finish_opening() {
    if (!loading_.valid() ||
        loading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        return false;
    const std::string name = std::exchange(opening_, {});
    try {
        auto opened = std::make_unique<Document>(device_, name, loading_.get(), options_.settings);
        opened->playing = opened->playing && view_ != kTruthView;
        opened->advance(0.0, settings.planner);
        opened->draw(frame_settings(*opened));
        document = std::move(opened);
        drawn_.reset();
        notify("Opened " + name);
    } catch (const std::exception& error) {
        notify(error.what(), true);
    }
    if (next_to_open_) open(std::exchange(next_to_open_, std::nullopt).value_or(""));
    return true;
}

void Session::note_changes() {
    const Snapshot now(*document, frame_settings(*document));
    if (!std::exchange(redraw_wanted_, false) && drawn_ && drawn_->same_picture(now)) return;
    // A second frame would wipe out what the first redrew.
    frames_owed_ = shows(renderer::DebugView::Redrawn) ? 1 : kSettlingFrames;
    comparison_.forget(!drawn_ || !drawn_->same_rays(now));
}

// Settings that the renderer cannot honour are taken back, and the user is told why.
void Session::draw() {
    double elapsed_ms = 0.0;
    try {
        const renderer::Stopwatch stopwatch(elapsed_ms);
        document->draw(frame_settings(*document));
    } catch (const std::runtime_error& error) {
        if (!drawn_) throw;
        notify(error.what(), true);
        const std::pair size(settings.width, settings.height);
        settings = drawn_->settings;
        std::tie(settings.width, settings.height) = size;
        if (needs_library(view_)) view_ = static_cast<int>(drawn_->settings.debug);
        document->lights = drawn_->lights;
        document->advance(0.0, settings.planner);
        document->draw(frame_settings(*document));
    }
    // A frame that made pipelines says nothing of those after it.
    frame_ms = elapsed_ms < 0.5 * frame_ms || frame_ms == 0.0
                   ? elapsed_ms
                   : std::lerp(frame_ms, elapsed_ms, 0.2);
    drawn_.emplace(*document, frame_settings(*document));
    if (frames_owed_ > 0) --frames_owed_;
}

bool Session::compare() {
    try {
        if (comparison_.advance(*document)) wiped_at_.reset();
    } catch (const std::exception& error) {
        notify(error.what(), true);
        view_ = 0;
        return true;
    }
    if (!comparison_.ready() || std::exchange(wiped_at_, wipe) == wipe) return false;
    constexpr VkImageUsageFlags kUsage = VK_IMAGE_USAGE_SAMPLED_BIT |
                                         VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                         VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    wiped_ =
        gpu::Image(device_, {VK_FORMAT_R8G8B8A8_UNORM, {settings.width, settings.height}, kUsage});
    wiped_.upload(device_, comparison_.picture(wipe));
    return true;
}

void Session::write_screenshot() {
    screenshot_wanted_ = false;
    try {
        const bool truth = view_ == kTruthView;
        const std::vector<uint8_t> rgba =
            truth ? comparison_.picture(wipe) : document->renderer.read().rgba;
        const std::filesystem::path path = free_screenshot_name();
        scene::write_file(path, scene::encode_png(static_cast<int>(settings.width),
                                                  static_cast<int>(settings.height), 4, rgba));
        const reference::Score& score = comparison_.score();
        notify("Saved " + path.string() +
               (truth ? fmt::format(": wrong {:.3f}%, mae {:.3f}%", score.wrong, score.mae) : ""));
    } catch (const std::runtime_error& error) {
        notify(error.what(), true);
    }
}

}  // namespace gnomon::viewer
