#include "cli/commands.h"

#include <unistd.h>

#include <utility>

#include <fmt/core.h>

#include "builtin/builtin.h"
#include "cli/outputs.h"
#include "cli/report.h"
#include "cli/shot.h"
#include "scene/gltf.h"
#include "viewer/viewer.h"

namespace gnomon::cli {
namespace {

// One line that counts up on a terminal; in a log, a line for each tenth.
void show_progress(uint32_t done, uint32_t total) {
    const bool terminal = isatty(STDERR_FILENO) != 0;
    if (!terminal && done * 10 / total == (done - 1) * 10 / total) return;
    fmt::print(stderr, "frame {} of {}{}", done, total, terminal && done < total ? '\r' : '\n');
}

void check_render_flags(const Request& request, const ShotOptions& options) {
    if (request.has("--mask") && request.has("--shadow-catcher")) {
        throw UsageError("--mask cannot be written with --shadow-catcher; make two runs");
    }
    if (request.has("--atlas") && options.settings.shadows != renderer::ShadowMode::Gnomon) {
        refuse_idle("--atlas", "--shadows gnomon");
    }
}

}  // namespace

void run_render(const Request& request) {
    const ShotOptions options(request);
    check_render_flags(request, options);
    const Outputs outputs(request, "gnomon.png");
    Shot shot(request.scene(), options);
    const renderer::DebugView debug = options.settings.debug;
    const bool masked = outputs.wants("--mask") || debug == renderer::DebugView::Visibility ||
                        debug == renderer::DebugView::Levels;
    if (options.light != 0 && !masked) warn_idle("--light", "--mask");

    const gpu::Device device;
    renderer::Renderer renderer(device, shot.scene());
    const renderer::Settings settings = shot.settings(masked);
    const auto width = static_cast<int>(settings.width);
    const auto height = static_cast<int>(settings.height);
    const bool sequence = outputs.wants("--sequence");
    const uint32_t frames = options.frames.value_or(sequence ? shot.frames_to_end() : 1);
    std::vector<renderer::FrameStats> stats;
    // Frames follow one another without a wait, unless something of each is wanted.
    for (uint32_t frame = 0; frame < frames; ++frame) {
        shot.seek(frame);
        shot.draw(renderer, settings);
        if (outputs.wants("--stats")) {
            renderer.wait();
            stats.push_back(renderer.stats());
        }
        if (sequence) {
            outputs.write_frame(frame, width, height, renderer.read().rgba);
            show_progress(frame + 1, frames);
        }
    }

    const renderer::Picture picture = renderer.read();
    const scene::Image maps = outputs.wants("--atlas") ? renderer.read_maps() : scene::Image{};
    const std::string text = stats_json(stats);
    outputs.write_png("--output", width, height, picture.rgba);
    outputs.write_png("--mask", width, height, picture.mask);
    outputs.write_png("--atlas", maps.width, maps.height, maps.rgba);
    outputs.write("--stats", std::vector<uint8_t>(text.begin(), text.end()));
    outputs.announce();
    warn_of_budgets(renderer.stats(), request.has("--memory-budget"));
}

void run_view(const Request& request) {
    ShotOptions options(request);
    Shot shot(request.scene(), options);
    // These name parts of the first scene, so files that are dropped in later go without them.
    options.animation.reset();
    options.staging = {};
    bool first = true;
    const auto open = [&](const std::string& name) {
        return std::exchange(first, false) ? shot.release_scene() : open_scene(name, options);
    };
    viewer::run({.open = open,
                 .settings = shot.settings(true),
                 .scene = request.scene(),
                 .camera = options.camera,
                 .time = request.has("--time") ? options.time : std::nullopt});
}

void run_export(const Request& request) {
    const std::optional<scene::Scene> scene = builtin::make(request.scene());
    if (!scene) {
        throw UsageError(
            fmt::format("no built-in scene is named '{}' (see export --help)", request.scene()));
    }
    const Outputs outputs(request, request.scene() + ".glb");
    outputs.write("--output", scene::encode_glb(*scene));
    outputs.announce();
}

}  // namespace gnomon::cli
