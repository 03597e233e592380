// Loops over an image whose pixels are stored row by row.
#pragma once

#include <algorithm>
#include <atomic>
#include <span>
#include <thread>
#include <vector>

namespace gnomon::reference {

struct Pixels {
    int width = 0;
    int height = 0;

    size_t count() const { return index(0, height); }
    size_t index(int x, int y) const { return static_cast<size_t>(y) * width + x; }
    auto row(auto& image, int y) const { return std::span(image).subspan(index(0, y), width); }

    // Whether test(index) holds for all of the 3x3 pixels round (x, y) that are in the image.
    template <typename Test>
    bool all_around(int x, int y, const Test& test) const {
        for (int line = std::max(y - 1, 0); line <= std::min(y + 1, height - 1); ++line) {
            for (int column = std::max(x - 1, 0); column <= std::min(x + 1, width - 1); ++column) {
                if (!test(index(column, line))) return false;
            }
        }
        return true;
    }

    // Calls visit(y) for every row, on all cores.
    template <typename Visit>
    void rows_in_parallel(const Visit& visit) const {
        std::atomic<int> next_row = 0;
        const auto work = [&] {
            for (int y = next_row++; y < height; y = next_row++) visit(y);
        };
        std::vector<std::jthread> workers(std::max(std::thread::hardware_concurrency(), 1U));
        for (std::jthread& worker : workers) worker = std::jthread(work);
    }

    // Calls visit(x, y, index) for every pixel, on all cores.
    template <typename Visit>
    void in_parallel(const Visit& visit) const {
        rows_in_parallel([&](int y) {
            for (int x = 0; x < width; ++x) visit(x, y, index(x, y));
        });
    }
};

}  // namespace gnomon::reference
