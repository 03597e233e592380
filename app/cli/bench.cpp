// What shadows cost: the same frames with and without them, each waited for.
#include <algorithm>
#include <chrono>
#include <cmath>

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/report.h"
#include "cli/shot.h"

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

// The passes that shadows add to: their own, lighting and blending.
double shading_ms(const FrameStats& frame) {
    return frame.pass_ms[1] + frame.pass_ms[2] + frame.pass_ms[3];
}

renderer::Maps maps_of(std::string_view config) {
    return static_cast<renderer::Maps>(Value{"--config", config}.choice("auto|atlas|paged|rays"));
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
        } else {
            settings_.maps = maps_of(config);
        }
    }

    // Compiles the pipelines, and returns a first guess at the frame time.
    double warm_up() { return time_frames(0, kWarmFrames).back(); }

    // The baseline shades in whichever stage is the cheaper on this device.
    void choose_lighting() {
        const auto lighting_ms = [&](renderer::LightingStage stage) {
            settings_.lighting = stage;
            time_frames(0, kWarmFrames + 1);
            return std::min(stats_[1].pass_ms[2], stats_[2].pass_ms[2]);
        };
        using enum renderer::LightingStage;
        const double compute_ms = lighting_ms(Compute);
        if (compute_ms < lighting_ms(Fragment)) settings_.lighting = Compute;
    }

    BenchRow measure(uint32_t frames) {
        const uint32_t first = kWarmFrames + std::min(kSettlingFrames, frames / 2);
        time_frames(kWarmFrames, first - kWarmFrames);
        const std::vector<double> shadowed = time_frames(first, frames);
        row_.frames = frames;
        const bool compute = settings_.path == renderer::Path::Deferred &&
                             settings_.lighting == renderer::LightingStage::Compute;
        row_.lighting = compute ? "compute" : "fragment";
        row_.frame_ms = percentile(shadowed, 0.5);
        row_.stats = typical(stats_);
        score_in_flight(first + frames);

        settings_.shadows = renderer::ShadowMode::None;
        time_frames(first - 1, 1);
        const std::vector<double> bare = time_frames(first, frames);
        row_.unshadowed_ms = percentile(bare, 0.5);
        row_.gpu_ms = shading_ms(row_.stats) - shading_ms(typical(stats_));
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

// Whether the other flags leave this method free to be measured.
bool allows(const Flags& flags, Shot& shot, std::string_view config) {
    if (config == "classic") return true;
    renderer::Settings settings = shot.settings(false);
    const renderer::Maps maps = maps_of(config);
    const bool listed = find(flags, "--maps").value_or(Value{}).split(',').size() > 1;
    if (listed || settings.time_budget_ms > 0.0F) return maps == renderer::Maps::Auto;
    if (settings.maps != renderer::Maps::Auto) return settings.maps == maps;
    if (maps == renderer::Maps::Rays && flags.contains("--no-cache")) return false;
    settings.maps = maps;
    try {
        renderer::methods_for(shot.pose(), settings);
    } catch (const UsageError&) {
        return false;
    }
    return true;
}

std::vector<std::string_view> read_configs(const Flags& flags, Shot& shot) {
    renderer::methods_for(shot.pose(), shot.settings(false));  // refuses flags that contradict
    const std::optional<Value> given = find(flags, "--config");
    std::vector<std::string_view> configs;
    if (!given) {
        for (const char* config : {"classic", "atlas", "paged", "rays"}) {
            if (allows(flags, shot, config)) configs.emplace_back(config);
        }
        if (configs.size() == 1) configs.emplace_back("auto");
        return configs;
    }
    for (const Value& name : given->split(',')) {
        name.choice("classic|atlas|paged|rays|auto");
        if (!allows(flags, shot, name.text)) {
            throw UsageError(
                fmt::format("--config {} does not go with the other flags", name.text));
        }
        configs.push_back(name.text);
    }
    const std::optional<Value> library_flag = find_library_flag(flags);
    if (library_flag && std::ranges::count(configs, "classic") == std::ssize(configs)) {
        throw UsageError(fmt::format("{} has no effect: it needs a --config other than classic",
                                     library_flag->flag));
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
        if ((device.methods() & method_bit(Method::Atlas)) == 0 && !request.has("--config")) {
            std::erase(configs[i], "atlas");
        }
        for (const std::string_view config : configs[i]) {
            Trial& trial = *trials.emplace_back(std::make_unique<Trial>(device, *shots[i], config));
            if (config == "classic" && !request.has("--lighting") &&
                options.settings.path == renderer::Path::Deferred)
                trial.choose_lighting();
            frame_ms += trial.warm_up();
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
