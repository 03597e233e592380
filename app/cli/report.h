// Results as tables and as JSON. Each text ends in a newline.
#pragma once

#include "reference/reference.h"
#include "renderer/settings.h"

namespace gnomon::cli {

// One workload under one configuration. Times are medians unless their names say otherwise.
struct BenchRow {
    std::string workload;
    std::string config;
    std::string device;
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t frames = 0;
    double frame_ms = 0.0;
    double shadow_p99_ms = 0.0;
    double unshadowed_ms = 0.0;
    renderer::FrameStats stats;
    reference::Score score;
};

std::string stats_json(std::span<const renderer::FrameStats> frames);
std::string score_json(const reference::Score& score);
std::string score_table(const reference::Score& score);
std::string bench_json(std::span<const BenchRow> rows);
std::string bench_table(std::span<const BenchRow> rows);

}  // namespace gnomon::cli
