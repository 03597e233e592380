// Says whose each tile of the atlas is, and how old.
#pragma once

#include <string>

#include "renderer/settings.h"
#include "scene/scene.h"

namespace gnomon::renderer {

// `lights` are by Pose::lights.
std::vector<Tile> tiles_of(const Planner& planner, std::span<const LightId> lights);

// The least rectangle that holds them all, if there are any.
std::optional<Rect> extent_of(std::span<const Tile> tiles);

// Two lines: "L2.1" for light 2's second cascade or face, then "age 0".
std::string tile_label(const Tile& tile);
// sRGB: red if drawn this frame, green if cached, and grey if it waits to be evicted.
glm::u8vec3 tile_color(const Tile& tile);

// Outlines and labels the tiles in a picture of that part of the atlas.
void label_tiles(scene::Image& picture, Rect part, std::span<const Tile> tiles);

}  // namespace gnomon::renderer
