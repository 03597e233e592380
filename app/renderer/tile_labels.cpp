#include "renderer/tile_labels.h"

#include <algorithm>

#include <stb_easy_font.h>

namespace gnomon::renderer {
namespace {

// Paints boxes, given by their corners, within one part of a picture.
struct Brush {
    scene::Image& picture;
    glm::ivec2 low;
    glm::ivec2 high;

    void fill(glm::ivec2 from, glm::ivec2 to, glm::u8vec3 color) const {
        from = glm::max(from, low);
        to = glm::min(to, high);
        for (int y = from.y; y < to.y; ++y) {
            for (int x = from.x; x < to.x; ++x) {
                std::copy_n(&color.r, 3, &picture.rgba[4 * (size_t{1} * y * picture.width + x)]);
            }
        }
    }

    // As large as fits, up to twice the font's size; or not at all.
    void write(std::string text, glm::u8vec3 color) const {
        const glm::ivec2 size(stb_easy_font_width(text.data()) + 3,
                              stb_easy_font_height(text.data()));
        const glm::ivec2 fits = (high - low - 2) / size;
        const int scale = std::min(std::min(fits.x, fits.y) > 3 ? 2 : 1, std::min(fits.x, fits.y));
        if (scale <= 0) return;
        fill(low + 1, low + 1 + size * scale, {16, 16, 16});
        std::vector<glm::vec4> corners(text.size() * 64);
        const int quads = stb_easy_font_print(2, 2, text.data(), nullptr, corners.data(),
                                              static_cast<int>(corners.size() * sizeof(glm::vec4)));
        for (int quad = 0; quad < quads; ++quad) {
            fill(low + 1 + glm::ivec2(corners[4 * quad]) * scale,
                 low + 1 + glm::ivec2(corners[4 * quad + 2]) * scale, color);
        }
    }
};

}  // namespace

std::vector<Tile> tiles_of(const Planner& planner, std::span<const LightId> lights) {
    std::vector<ViewInfo> views(planner.views({}));
    planner.views(views);
    std::vector<Tile> tiles;
    tiles.reserve(views.size());
    for (const ViewInfo& view : views) {
        const auto light = std::ranges::find(lights, view.light);
        tiles.push_back({static_cast<size_t>(light - lights.begin()), view});
    }
    return tiles;
}

std::optional<Rect> extent_of(std::span<const Tile> tiles) {
    glm::uvec2 low(UINT32_MAX);
    glm::uvec2 high(0);
    for (const Tile& tile : tiles) {
        const Rect& rect = tile.view.rect;
        low = glm::min(low, {rect.x, rect.y});
        high = glm::max(high, {rect.x + rect.width, rect.y + rect.height});
    }
    if (low.x >= high.x || low.y >= high.y) return std::nullopt;
    return Rect{low.x, low.y, high.x - low.x, high.y - low.y};
}

std::string tile_label(const Tile& tile) {
    return 'L' + std::to_string(tile.light) + '.' + std::to_string(tile.view.index) + "\nage " +
           std::to_string(tile.view.age);
}

glm::u8vec3 tile_color(const Tile& tile) {
    if (!tile.view.active) return {150, 150, 150};
    return tile.view.age == 0 ? glm::u8vec3(255, 110, 90) : glm::u8vec3(110, 220, 140);
}

void label_tiles(scene::Image& picture, Rect part, std::span<const Tile> tiles) {
    const double scale = static_cast<double>(picture.width) / part.width;
    for (const Tile& tile : tiles) {
        const Rect& rect = tile.view.rect;
        const glm::dvec2 corner(rect.x - part.x, rect.y - part.y);
        const glm::ivec2 low = corner * scale;
        const glm::ivec2 high =
            glm::min(glm::ivec2((corner + glm::dvec2(rect.width, rect.height)) * scale),
                     {picture.width, picture.height});
        const Brush brush{picture, low, high};
        const glm::u8vec3 color = tile_color(tile);
        brush.fill(low, {high.x, low.y + 1}, color);
        brush.fill(low, {low.x + 1, high.y}, color);
        brush.fill({low.x, high.y - 1}, high, color);
        brush.fill({high.x - 1, low.y}, high, color);
        brush.write(tile_label(tile), color);
    }
}

}  // namespace gnomon::renderer
