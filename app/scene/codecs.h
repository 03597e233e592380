// The image formats that glTF allows. Each function throws std::runtime_error with one line.
#pragma once

#include <span>

#include "scene/scene.h"

namespace gnomon::scene {

enum class Decode { Size, Pixels };

// With Decode::Size, `rgba` stays empty. Each checks the size against kImageSide first, and ignores
// gamma and colour profiles, as glTF asks.
Image read_png(std::span<const uint8_t> encoded, Decode wanted);
Image read_jpeg(std::span<const uint8_t> encoded, Decode wanted);

// Of that size, with room for its pixels if they are wanted.
Image blank_image(uint64_t width, uint64_t height, Decode wanted);

[[noreturn]] void fail_damaged_image(std::string_view detail);

}  // namespace gnomon::scene
