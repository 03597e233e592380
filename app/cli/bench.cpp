// What shadows cost: the same frames with and without them, each waited for.
#include <algorithm>
#include <chrono>
#include <cmath>

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/report.h"
#include "cli/shot.h"
#include "renderer/library_shadows.h"

namespace gnomon::cli {
namespace {

using Clock = std::chrono::steady_clock;
using renderer::FrameStats;

constexpr double kWorkloadMs = 180e3;  // aimed at; the limit is five minutes, the estimate rough
constexpr uint32_t kMostFrames = 240;
constexpr uint32_t kWarmFrames = 2;
constexpr uint32_t kSettlingFrames = 8;  // at most
constexpr uint32_t kFlightFrames = renderer::kFramesInFlight + 1;

double ms_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

double percentile(std::vector<double> values, double share) {
    std::sort(values.begin(), values.end());
    const double rank = std::ceil(share * static_cast<double>(values.size()));
    return values[static_cast<size_t>(rank) - 1];
}

// The last frame's, with each time and each count of work replaced by its median.
FrameStats typical(std::vector<FrameStats> frames) {
    FrameStats result = frames.back();
    const auto take_median = [&](auto field) {
        std::vector<double> values;
        values.reserve(frames.size());
        for (FrameStats& frame : frames) values.push_back(field(frame));
        field(result) = static_cast<std::decay_t<decltype(field(result))>>(percentile(values, 0.5));
    };
    for (size_t pass = 0; pass < result.pass_ms.size(); ++pass) {
        take_median([pass](FrameStats & frame) -> auto& { return frame.pass_ms[pass]; });
    }
    for (const auto member : {&FrameStats::shadow_cpu_ms, &FrameStats::update_cpu_ms}) {
        take_median([member](FrameStats & frame) -> auto& { return frame.*member; });
    }
    using Gpu = vulkan::GpuStats;
    for (const auto member : {&Gpu::update_ms, &Gpu::mark_ms, &Gpu::draw_ms, &Gpu::resolve_ms}) {
        take_median([member](FrameStats & frame) -> auto& { return frame.shadow_gpu.*member; });
    }
    for (const auto member : {&Gpu::triangles_drawn, &Gpu::casters_drawn}) {
        take_median([member](FrameStats & frame) -> auto& { return frame.shadow_gpu.*member; });
    }
    for (const auto member : {&Stats::views_drawn, &Stats::views_cached}) {
        take_median([member](FrameStats & frame) -> auto& { return frame.shadows.*member; });
    }
    return result;
}

// One configuration of one workload.
class Trial {
public:
    Trial(const gpu::Device& device, Shot& shot, std::string_view config)
        : shot_(shot), renderer_(device, shot.scene()), settings_(shot.settings(false)) {
        row_ = {.config = std::string(config),
                .device = device.name(),
                .width = settings_.width,
                .height = settings_.height};
        if (config == "classic") {
            settings_.shadows = renderer::ShadowMode::Classic;
            settings_.lighting = renderer::LightingStage::Fragment;
        }
        settings_.maps = config == "paged" ? renderer::Maps::Paged : renderer::Maps::Atlas;
    }

    // Compiles the pipelines, and returns a first guess at the frame time.
    double warm_up() { return time_frames(0, kWarmFrames).back(); }

    BenchRow measure(uint32_t frames) {
        const uint32_t first = kWarmFrames + std::min(kSettlingFrames, frames / 2);
        time_frames(kWarmFrames, first - kWarmFrames);
        const std::vector<double> shadowed = time_frames(first, frames);
        row_.frames = frames;
        row_.frame_ms = percentile(shadowed, 0.5);
        row_.stats = typical(stats_);
        score_in_flight(first + frames);

        settings_.shadows = renderer::ShadowMode::None;
        time_frames(first - 1, 1);
        const std::vector<double> bare = time_frames(first, frames);
        row_.unshadowed_ms = percentile(bare, 0.5);
        row_.shadow_p99_ms = percentile(shadowed, 0.99) - percentile(bare, 0.99);
        return row_;
    }

private:
    std::vector<double> time_frames(uint32_t first, uint32_t count) {
        std::vector<double> times;
        stats_.clear();
        for (uint32_t frame = first; frame < first + count; ++frame) {
            shot_.seek(frame);
            const Clock::time_point start = Clock::now();
            shot_.draw(renderer_, settings_);
            renderer_.wait();
            times.push_back(ms_since(start));
            stats_.push_back(renderer_.stats());
        }
        return times;
    }

    // With no waits, so that the fit rests on measurements as late as a game's.
    void score_in_flight(uint32_t first) {
        renderer::Settings masked = settings_;
        masked.mask_light = shot_.settings(true).mask_light;
        for (uint32_t frame = first; frame < first + kFlightFrames; ++frame) {
            shot_.seek(frame);
            shot_.draw(renderer_, masked);
        }
        row_.score = reference::score(shot_.trace(), renderer_.read().mask);
    }

    Shot& shot_;
    renderer::Renderer renderer_;
    renderer::Settings settings_;
    std::vector<FrameStats> stats_;  // of the last time_frames
    BenchRow row_;
};

std::vector<std::string_view> read_configs(const Flags& flags, Shot& shot) {
    using renderer::Maps;
    const renderer::Settings settings = shot.settings(false);
    const bool atlas = settings.maps != Maps::Paged;
    const bool paged = renderer::uses_pages(shot.pose(), settings);
    const std::optional<Value> given = find(flags, "--config");
    if (!given) {
        std::vector<std::string_view> configs{"classic"};
        if (atlas) configs.emplace_back("atlas");
        if (paged) configs.emplace_back("paged");
        return configs;
    }
    std::vector<std::string_view> configs;
    for (const Value& name : given->split(',')) {
        const size_t config = name.choice("classic|atlas|paged");
        if ((config == 1 && !atlas) || (config == 2 && !paged)) {
            throw UsageError(
                fmt::format("--config {} does not go with the other flags", name.text));
        }
        configs.push_back(name.text);
    }
    const std::optional<Value> library_flag = find_library_flag(flags);
    if (library_flag && std::ranges::count(configs, "classic") == std::ssize(configs)) {
        throw UsageError(
            fmt::format("{} has no effect: it needs --config atlas or paged", library_flag->flag));
    }
    return configs;
}

// Each frame is drawn twice, and up to half as many again settle the cache.
uint32_t affordable_frames(double ms_left, double frame_ms) {
    const double frames = (ms_left / frame_ms - kFlightFrames - 1.0) / 2.5;
    return static_cast<uint32_t>(std::clamp<double>(frames, 1.0, kMostFrames));
}

}  // namespace

void run_bench(const Request& request) {
    ShotOptions options(request);
    options.time = options.time.value_or(0.0);
    const std::vector<std::string> defaults{"stage", "city"};
    const std::vector<std::string>& workloads = request.scenes.empty() ? defaults : request.scenes;
    std::vector<std::unique_ptr<Shot>> shots;
    shots.reserve(workloads.size());
    std::vector<std::vector<std::string_view>> configs;
    configs.reserve(workloads.size());
    for (const std::string& name : workloads) {
        configs.push_back(read_configs(request.flags,
                                       *shots.emplace_back(std::make_unique<Shot>(name, options))));
    }

    const gpu::Device device;
    std::vector<BenchRow> rows;
    for (size_t i = 0; i < shots.size(); ++i) {
        const Clock::time_point start = Clock::now();
        std::vector<std::unique_ptr<Trial>> trials;
        double frame_ms = 0.0;
        for (const std::string_view config : configs[i]) {
            frame_ms +=
                trials.emplace_back(std::make_unique<Trial>(device, *shots[i], config))->warm_up();
        }
        // One count for all, so that every configuration draws and scores the same frames.
        const uint32_t frames =
            options.frames.value_or(affordable_frames(kWorkloadMs - ms_since(start), frame_ms));
        for (const std::unique_ptr<Trial>& trial : trials) {
            rows.emplace_back(trial->measure(frames)).workload = workloads[i];
        }
    }
    fmt::print("{}", request.has("--json") ? bench_json(rows) : bench_table(rows));
}

}  // namespace gnomon::cli
