// Clustered light culling. Columns, rows and depth slices each keep a bit for every light, and a
// cluster's lights are the AND of three such lists, so the CPU builds it all in microseconds. It
// needs no depth buffer, and serves blended surfaces too.
#pragma once

#include <span>

#include "renderer/view.h"

namespace gnomon::renderer {

inline constexpr size_t kGridCells = 32;  // on each axis

struct LightGrid {
    static constexpr size_t words_for(size_t lights) {
        return 3 * kGridCells * ((lights + 31) / 32);
    }

    void build(const View& view, std::span<const scene::PosedLight> lights);

    // Slice boundaries lie at depth x (i / kGridCells) squared. The last slice has no end.
    double depth = 1.0;
    std::vector<uint32_t> bits;  // by axis, then cell, then word
};

}  // namespace gnomon::renderer
