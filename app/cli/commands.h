// The program's commands. They throw UsageError for bad usage, and std::runtime_error otherwise.
#pragma once

#include "cli/request.h"

namespace gnomon::cli {

void run_render(const Request& request);
void run_check(const Request& request);
void run_bench(const Request& request);
void run_view(const Request& request);
void run_export(const Request& request);

}  // namespace gnomon::cli
