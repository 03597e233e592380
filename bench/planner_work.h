// What planner_bench's two tables share.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string_view>

namespace bench {

inline void stop(const char* message) {
    std::fprintf(stderr, "planner_bench: %s\n", message);
    std::exit(1);
}

// CPU time. It is never inlined, so that callgrind can count within it alone.
template <class Work>
[[gnu::noinline]] double timed_ms(const Work& work) {
    const std::clock_t start = std::clock();
    work();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

// Every kind of work, at sizes ten times apart.
void report_growth();
// One kind at one size, once. False if no kind has that name.
bool report_work(std::string_view name, int count);

}  // namespace bench
