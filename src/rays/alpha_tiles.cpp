#include "rays/alpha_tiles.h"

namespace gnomon::detail::rays {
namespace {

uint32_t tiles_along(uint32_t texels) {
    return texels / GNOMON_TILE_STEP + 1;
}

uint32_t planes_of(const AlphaMapData& map) {
    return map.rgb != nullptr ? 4 : 1;
}

uint32_t mode_of(Wrap wrap) {
    return wrap == Wrap::Mirror ? GNOMON_MIRRORS : wrap == Wrap::Clamp ? GNOMON_CLAMPS : 0;
}

// The texels that a tile holds along one axis. The first tile starts on the rim, at -1.
std::array<size_t, 4> texels_of(uint32_t tile, uint32_t size, Wrap wrap) {
    std::array<size_t, 4> texels{};
    for (uint32_t i = 0; i < 4; ++i) {
        const uint32_t past_rim = tile * GNOMON_TILE_STEP + i;
        texels[i] = wrap == Wrap::Repeat ? (past_rim + size - 1) % size
                                         : std::clamp(past_rim, 1U, size) - 1;
    }
    return texels;
}

}  // namespace

uint64_t rows_for(const AlphaMapData& map) {
    return 1 + uint64_t{tiles_along(map.width)} * tiles_along(map.height) * planes_of(map);
}

void write_tiles(const AlphaMapData& map, List<Row>& rows) {
    rows.clear();
    rows.reserve(static_cast<size_t>(rows_for(map)));
    rows.push_back(
        {map.width, map.height,
         mode_of(map.wrap_u) | mode_of(map.wrap_v) << 2 | (map.nearest ? GNOMON_NEAREST : 0),
         planes_of(map)});
    List<std::array<size_t, 4>> columns(tiles_along(map.width));
    for (uint32_t tile = 0; tile < columns.size(); ++tile) {
        columns[tile] = texels_of(tile, map.width, map.wrap_u);
    }
    for (uint32_t tile = 0; tile < tiles_along(map.height); ++tile) {
        const std::array<size_t, 4> ys = texels_of(tile, map.height, map.wrap_v);
        for (const std::array<size_t, 4>& xs : columns) {
            for (uint32_t plane = 0; plane < planes_of(map); ++plane) {
                const uint8_t* first = plane == 0 ? map.alpha : map.rgb + plane - 1;
                const auto line = [&](size_t y) {
                    const auto at = [&](size_t x) -> uint32_t {
                        return first[(y * map.width + x) * map.stride];
                    };
                    return at(xs[0]) | at(xs[1]) << 8 | at(xs[2]) << 16 | at(xs[3]) << 24;
                };
                rows.push_back({line(ys[0]), line(ys[1]), line(ys[2]), line(ys[3])});
            }
        }
    }
}

}  // namespace gnomon::detail::rays
