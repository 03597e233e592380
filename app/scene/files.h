// Whole files and encoded images. Every failure throws std::runtime_error with one line.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <span>

#include "scene/scene.h"

namespace gnomon::scene {

// The length of a regular file, in bytes.
size_t file_length(const std::filesystem::path& path);

std::ifstream open_file(const std::filesystem::path& path);
std::vector<uint8_t> read_file(const std::filesystem::path& path);

// Replaces the file in one step, so a failure leaves what was there and nothing else. So does
// Ctrl-C, or another signal to stop, which takes effect as this returns.
void write_file(const std::filesystem::path& path, std::span<const uint8_t> bytes);

// Fails now as write_file would fail later, and changes nothing. Call it before long work.
void check_writable(const std::filesystem::path& path);

// 8 bits a channel, 1 to 4 channels, rows from the top.
std::vector<uint8_t> encode_png(int width, int height, int channels,
                                std::span<const uint8_t> pixels);

// The width and height of a PNG, JPEG or WebP. Tests a PNG's checksums too; decodes nothing.
glm::ivec2 measure_image(std::span<const uint8_t> encoded);

Image decode_image(std::span<const uint8_t> encoded);

}  // namespace gnomon::scene
