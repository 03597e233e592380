// Results as tables and as JSON. Each text ends in a newline.
#pragma once

#include <map>

#include "reference/reference.h"
#include "renderer/settings.h"

namespace gnomon::cli {

// One workload under one configuration. Times are medians unless their names say otherwise.
struct BenchRow {
    std::string workload;
    std::string config;
    std::string lighting;  // the stage that shaded
    std::string device;
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t frames = 0;
    double frame_ms = 0.0;
    double shadow_p99_ms = 0.0;
    double unshadowed_ms = 0.0;
    double gpu_ms = 0.0;
    renderer::FrameStats stats;
    reference::Score score;
};

// A ratio is absent where it was not measured, or its baseline has no error.
struct CheckReport {
    reference::Score plain;
    std::optional<double> soft_ratio;
    std::optional<double> coverage;
    std::optional<double> flicker;
    std::map<reference::Region, reference::Score> regions;  // the others
};

// Says what a budget of time or memory cost the frame, if anything.
void warn_of_budgets(const renderer::FrameStats& frame, bool memory_stated);

std::string stats_json(std::span<const renderer::FrameStats> frames);
std::string check_json(const CheckReport& report);
std::string check_table(const CheckReport& report);
std::string bench_json(std::span<const BenchRow> rows);
std::string bench_table(std::span<const BenchRow> rows);

}  // namespace gnomon::cli
