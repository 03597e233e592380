// What shadows cost in Filament, measured as `gnomon bench` measures it.
#include <algorithm>
#include <chrono>
#include <cstdio>

#include <fmt/format.h>
#include <unistd.h>
#include <CLI/CLI.hpp>

#include "device_name.h"
#include "peer.h"
#include "reference/reference.h"
#include "scene/files.h"
#include "scene/gltf.h"

namespace gnomon::bench {
namespace {

constexpr double kStep = 1.0 / 60.0;
constexpr uint32_t kWarmFrames = 2;
constexpr uint32_t kSettlingFrames = 8;  // at most
constexpr uint32_t kFlightFrames = 3;  // `gnomon bench` scores the last of these, after those timed

struct Options {
    std::vector<std::string> workloads;
    uint32_t frames = 240;
    std::pair<uint32_t, uint32_t> size{1920, 1080};
    std::string picture;
};

uint32_t first_timed(uint32_t frames) {
    return kWarmFrames + std::min(kSettlingFrames, frames / 2);
}

double median_frame_ms(Peer& peer, scene::Poser& poser, uint32_t frames, bool shadows) {
    using Clock = std::chrono::steady_clock;
    const uint32_t first = first_timed(frames);
    std::vector<double> times;
    for (uint32_t frame = 0; frame < first + frames; ++frame) {
        poser.set_time(frame * kStep);
        const Clock::time_point start = Clock::now();
        peer.draw(poser.pose(), shadows);
        const std::chrono::duration<double, std::milli> took = Clock::now() - start;
        if (frame >= first) times.push_back(took.count());
    }
    std::sort(times.begin(), times.end());
    return times[(times.size() - 1) / 2];
}

// One JSON object.
std::string measure(const std::filesystem::path& workload, const Options& options,
                    const std::string& device) {
    const auto [width, height] = options.size;
    const scene::Scene scene = scene::load_gltf(workload);
    scene::Poser poser(scene);
    Peer peer(scene, poser.pose(), {width, height});
    const double shadowed = median_frame_ms(peer, poser, options.frames, true);
    if (!options.picture.empty()) {
        scene::write_file(options.picture, scene::encode_png(width, height, 3, peer.read()));
    }
    const double bare = median_frame_ms(peer, poser, options.frames, false);

    poser.set_time((first_timed(options.frames) + options.frames + kFlightFrames - 1) * kStep);
    const scene::Pose& pose = poser.pose();
    const reference::Truth truth = reference::Tracer(scene, pose)
                                       .trace(pose.cameras[0], pose.lights[0],
                                              static_cast<int>(width), static_cast<int>(height));
    const double wrong = reference::score(truth, peer.mask(pose)).wrong;
    fmt::print(stderr, "{}: {:.3f} ms with shadows, {:.3f} without\n", workload.string(), shadowed,
               bare);
    return fmt::format(R"({{"workload": {:?}, "config": "filament", "shadow_ms": {:.3f}, )"
                       R"("frame_ms": {:.3f}, "unshadowed_ms": {:.3f}, "wrong": {:.4f}, )"
                       R"("device": {:?}}})",
                       workload.stem().string(), shadowed - bare, shadowed, bare, wrong, device);
}

void run(const Options& options) {
    if (!options.picture.empty()) {
        if (options.workloads.size() > 1) throw std::runtime_error("-o takes only one workload");
        scene::check_writable(options.picture);
    }
    // Filament logs to standard output, which is for the JSON alone.
    const int json = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);

    const std::string device = device_name();
    std::vector<std::string> rows;
    rows.reserve(options.workloads.size());
    for (const std::string& path : options.workloads)
        rows.push_back(measure(path, options, device));
    dprintf(json, "%s", fmt::format("[\n  {}\n]\n", fmt::join(rows, ",\n  ")).c_str());
}

}  // namespace
}  // namespace gnomon::bench

int main(int argc, char** argv) try {
    gnomon::bench::Options options;
    CLI::App app("Prints what a sun's shadows cost in Filament, as JSON.");
    app.add_option("workloads", options.workloads, "Files from `gnomon export`")->required();
    app.add_option("--frames", options.frames, "Frames to time (240)")
        ->check(CLI::Range(1, 100000));
    app.add_option("--size", options.size, "WxH (1920x1080)")
        ->delimiter('x')
        ->check(CLI::Range(1, 8192));
    app.add_option("-o,--output", options.picture, "A PNG of the last frame with shadows");
    CLI11_PARSE(app, argc, argv);
    gnomon::bench::run(options);
} catch (const std::exception& error) {
    std::fprintf(stderr, "filament_bench: %s\n", error.what());
    return 1;
}
