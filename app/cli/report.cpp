#include "cli/report.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/values.h"
#include "renderer/methods.h"

namespace gnomon::cli {
namespace {

using Json = nlohmann::ordered_json;

struct Figure {
    const char* name;
    double reference::Score::*value;
    const char* meaning;
};

constexpr Figure kFigures[] = {
    {"false_dark", &reference::Score::false_dark, "lit in truth, dark in the mask"},
    {"false_lit", &reference::Score::false_lit, "dark in truth, lit in the mask"},
    {"wrong", &reference::Score::wrong, "the two together"},
    {"wrong_interior", &reference::Score::wrong_interior, "wrong, and away from any true edge"},
    {"mae", &reference::Score::mae, "mean absolute error"},
    {"hard_mae", &reference::Score::hard_mae, "that of a perfect hard shadow"},
    {"shadowed", &reference::Score::shadowed, "dark in truth"},
};

struct Ratio {
    const char* name;
    std::optional<double> CheckReport::*value;
    const char* meaning;
};

constexpr Ratio kRatios[] = {
    {"soft_ratio", &CheckReport::soft_ratio, "mae over hard_mae"},
    {"coverage", &CheckReport::coverage, "error in each pixel's lit share, over one ray's"},
    {"flicker", &CheckReport::flicker, "change in that error between frames, over one ray's"},
};

// By reference::Region.
constexpr const char* kRegionNames[] = {"plain",         "silhouette",     "terminator",
                                        "back_lit_thin", "back_lit_solid", "blended"};

std::string text_of(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json json_of(const renderer::FrameStats& frame) {
    const Stats& plan = frame.shadows;
    const vulkan::GpuStats& gpu = frame.shadow_gpu;
    Json json{{"method", renderer::method_names(frame.methods)},
              {"effort", renderer::effort_name(plan.effort)},
              {"lights_traced", plan.lights_traced},
              {"bytes_uploaded", plan.bytes_uploaded},
              {"triangles_stored", plan.triangles_stored},
              {"views_drawn", plan.views_drawn},
              {"views_cached", plan.views_cached},
              {"views_deferred", plan.views_deferred},
              {"triangles_drawn", gpu.triangles_drawn},
              {"casters_drawn", gpu.casters_drawn},
              {"passes", plan.passes},
              {"lights_visible", plan.lights_visible},
              {"lights_degraded", plan.lights_degraded},
              {"lights_dropped", plan.lights_dropped},
              {"tiles", plan.tiles},
              {"active_tiles", plan.active_tiles},
              {"atlas_texels", plan.atlas_texels},
              {"resident_texels", plan.resident_texels},
              {"wasted_texels", plan.wasted_texels},
              {"texels_drawn", plan.texels_drawn},
              {"redraws_avoided", plan.redraws_avoided},
              {"memory_bytes", gpu.memory_bytes},
              {"update_ms", gpu.update_ms},
              {"mark_ms", gpu.mark_ms},
              {"draw_ms", gpu.draw_ms},
              {"resolve_ms", gpu.resolve_ms},
              {"cpu_ms", frame.shadow_cpu_ms},
              {"update_cpu_ms", frame.update_cpu_ms}};
    for (size_t i = 0; i < frame.pass_ms.size(); ++i) {
        json["pass_ms"][std::string(renderer::kPassNames[i])] = frame.pass_ms[i];
    }
    return json;
}

}  // namespace

void warn_of_budgets(const renderer::FrameStats& frame, bool memory_stated) {
    const Stats& plan = frame.shadows;
    if (plan.effort != Effort::Full) {
        warn(fmt::format("auto stepped down to meet --time-budget: effort {}, method {}",
                         renderer::effort_name(plan.effort),
                         renderer::method_names(frame.methods)));
    }
    if (plan.lights_dropped > 0) {
        warn(fmt::format(
            "{} of the lights have no shadow: raise --memory-budget, or use --maps rays",
            plan.lights_dropped));
    } else if (plan.lights_degraded > 0 && memory_stated) {
        warn(fmt::format("--memory-budget leaves {} of the lights with coarser shadows",
                         plan.lights_degraded));
    }
}

std::string stats_json(std::span<const renderer::FrameStats> frames) {
    Json list = Json::array();
    for (const renderer::FrameStats& frame : frames) list.push_back(json_of(frame));
    return text_of({{"frames", list}});
}

std::string check_json(const CheckReport& report) {
    Json json{{"judged", report.plain.judged}};
    for (const Figure& figure : kFigures) json[figure.name] = report.plain.*figure.value;
    for (const Ratio& ratio : kRatios) {
        const std::optional<double>& value = report.*ratio.value;
        json[ratio.name] = value ? Json(*value) : Json();
    }
    for (const auto& [region, score] : report.regions) {
        const std::string name = kRegionNames[static_cast<size_t>(region)];
        json[name + "_pixels"] = score.judged;
        json[name + "_false_dark"] = score.false_dark;
        json[name + "_false_lit"] = score.false_lit;
        json[name + "_mae"] = score.mae;
    }
    return text_of(json);
}

std::string check_table(const CheckReport& report) {
    std::string table = fmt::format("{:<15}{:>9}    pixels\n", "judged", report.plain.judged);
    for (const Figure& figure : kFigures) {
        table += fmt::format("{:<15}{:>9.4f} %  {}\n", figure.name, report.plain.*figure.value,
                             figure.meaning);
    }
    for (const Ratio& ratio : kRatios) {
        if (const std::optional<double>& value = report.*ratio.value) {
            table += fmt::format("{:<15}{:>9.4f}    {}\n", ratio.name, *value, ratio.meaning);
        }
    }
    table += "\nother pixels       count  false_dark %  false_lit %     mae %\n";
    for (const auto& [region, score] : report.regions) {
        table += fmt::format("{:<15}{:>9}{:>14.4f}{:>13.4f}{:>10.4f}\n",
                             kRegionNames[static_cast<size_t>(region)], score.judged,
                             score.false_dark, score.false_lit, score.mae);
    }
    return table;
}

std::string bench_json(std::span<const BenchRow> rows) {
    Json list = Json::array();
    for (const BenchRow& row : rows) {
        Json json{{"workload", row.workload}, {"config", row.config},
                  {"lighting", row.lighting}, {"shadow_ms", row.frame_ms - row.unshadowed_ms},
                  {"gpu_ms", row.gpu_ms},     {"shadow_p99_ms", row.shadow_p99_ms},
                  {"frame_ms", row.frame_ms}, {"unshadowed_ms", row.unshadowed_ms},
                  {"wrong", row.score.wrong}, {"judged", row.score.judged},
                  {"device", row.device},     {"width", row.width},
                  {"height", row.height},     {"frames", row.frames}};
        json.update(json_of(row.stats));
        list.push_back(json);
    }
    return text_of(list);
}

std::string bench_table(std::span<const BenchRow> rows) {
    if (rows.empty()) return {};
    std::string table = fmt::format(
        "{}, {}x{}; times in ms\n"
        "workload     config   frames   shadow      p99    frame     mark     draw  resolve "
        "lighting"
        "     cpu  update     MB  Mtexels degraded  wrong %  took\n",
        rows[0].device, rows[0].width, rows[0].height);
    for (const BenchRow& row : rows) {
        const renderer::FrameStats& stats = row.stats;
        const vulkan::GpuStats& gpu = stats.shadow_gpu;
        // The baseline has no phases: its whole shadow pass is drawing.
        const double draw_ms = row.config == "classic" ? stats.pass_ms[1] : gpu.draw_ms;
        std::string took =
            row.config == "classic" ? row.lighting : renderer::method_names(stats.methods);
        if (stats.shadows.effort != Effort::Full)
            (took += ", ") += renderer::effort_name(stats.shadows.effort);
        table += fmt::format(
            "{:<12} {:<8} {:>6} {:>8.2f} {:>8.2f} {:>8.2f} {:>8.2f} {:>8.2f} {:>8.2f} {:>8.2f} "
            "{:>7.3f} {:>7.3f} {:>6.0f} {:>8.1f} {:>8} {:>8.3f}  {}\n",
            row.workload, row.config, row.frames, row.frame_ms - row.unshadowed_ms,
            row.shadow_p99_ms, row.frame_ms, gpu.mark_ms, draw_ms, gpu.resolve_ms, stats.pass_ms[2],
            stats.shadow_cpu_ms, stats.update_cpu_ms, gpu.memory_bytes * 1e-6,
            stats.shadows.resident_texels * 1e-6, stats.shadows.lights_degraded, row.score.wrong,
            took);
    }
    return table;
}

}  // namespace gnomon::cli
