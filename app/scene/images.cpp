#include <array>
#include <memory>
#include <string_view>

#include <stb_image.h>
#include <stb_image_write.h>
#include <webp/decode.h>
#include <zlib.h>

#include "scene/capacity.h"
#include "scene/files.h"

namespace gnomon::scene {
namespace {

constexpr int kRgba = 4;

using Encoded = std::span<const uint8_t>;

std::string_view as_text(Encoded encoded) {
    return {reinterpret_cast<const char*>(encoded.data()), encoded.size()};
}

bool is_png(Encoded encoded) {
    return as_text(encoded).starts_with("\x89PNG");
}

// stb also reads formats that have no signature, so it is shown only the two that glTF allows.
bool is_png_or_jpeg(Encoded encoded) {
    return is_png(encoded) || as_text(encoded).starts_with("\xFF\xD8");
}

size_t big_endian(Encoded bytes) {
    size_t value = 0;
    for (const uint8_t byte : bytes) value = value << 8 | byte;
    return value;
}

// stb reads no checksums. A chunk is its length, its type, its data and the CRC of those two.
bool is_whole_png(Encoded png) {
    constexpr size_t kFraming = 12;
    for (size_t at = 8; at + kFraming <= png.size();) {
        const size_t length = big_endian(png.subspan(at, 4));
        if (length > png.size() - at - kFraming) return false;
        const Encoded chunk = png.subspan(at + 4, length + 4);
        if (as_text(chunk).starts_with("IEND")) return true;
        const bool critical = (chunk[0] & 0x20) == 0;
        const size_t crc = big_endian(png.subspan(at + 8 + length, 4));
        if (critical && crc32_z(0, chunk.data(), chunk.size()) != crc) return false;
        at += length + kFraming;
    }
    return false;
}

// The end marker must follow the segments before the first scan, which may hold a whole thumbnail.
bool is_whole_jpeg(Encoded jpeg) {
    const auto is_segment = [&](size_t at) {
        return at + 4 <= jpeg.size() && jpeg[at] == 0xFF && jpeg[at + 1] != 0xFF;
    };
    size_t at = 2;
    while (is_segment(at)) at += 2 + big_endian(jpeg.subspan(at + 2, 2));
    return as_text(jpeg).find("\xFF\xD9", at) != std::string_view::npos;
}

bool is_whole(Encoded encoded) {
    if (is_png_or_jpeg(encoded))
        return is_png(encoded) ? is_whole_png(encoded) : is_whole_jpeg(encoded);
    if (!as_text(encoded).starts_with("RIFF") || encoded.size() < 8) return false;
    const std::array length{encoded[7], encoded[6], encoded[5], encoded[4]};
    return big_endian(length) <= encoded.size() - 8;
}

}  // namespace

std::vector<uint8_t> encode_png(int width, int height, int channels,
                                std::span<const uint8_t> pixels) {
    if (width < 1 || height < 1 || channels < 1 || channels > kRgba ||
        pixels.size() != static_cast<size_t>(width) * height * channels) {
        throw std::runtime_error("cannot encode a PNG: the pixels do not match its size");
    }
    kImageSide.check(std::max(width, height));
    const auto append = [](void* context, void* data, int size) {
        auto& out = *static_cast<std::vector<uint8_t>*>(context);
        out.insert(out.end(), static_cast<uint8_t*>(data), static_cast<uint8_t*>(data) + size);
    };
    std::vector<uint8_t> png;
    if (stbi_write_png_to_func(append, &png, width, height, channels, pixels.data(), 0) == 0) {
        throw std::runtime_error("cannot encode a PNG: out of memory");
    }
    return png;
}

glm::ivec2 measure_image(std::span<const uint8_t> encoded) {
    glm::ivec2 size{0};
    if (is_png_or_jpeg(encoded)) {
        const int length = static_cast<int>(encoded.size());
        if (stbi_info_from_memory(encoded.data(), length, &size.x, &size.y, nullptr) == 0) {
            throw std::runtime_error("the image's header is damaged or its size is too large");
        }
    } else if (WebPGetInfo(encoded.data(), encoded.size(), &size.x, &size.y) == 0) {
        throw std::runtime_error("the image is not a PNG, JPEG or WebP");
    }
    kImageSide.check(std::max(size.x, size.y));
    if (!is_whole(encoded)) throw std::runtime_error("the image is truncated or damaged");
    return size;
}

Image decode_image(std::span<const uint8_t> encoded) {
    glm::ivec2 size = measure_image(encoded);
    const std::unique_ptr<uint8_t, void (*)(void*)> pixels(
        is_png_or_jpeg(encoded)
            ? stbi_load_from_memory(encoded.data(), static_cast<int>(encoded.size()), &size.x,
                                    &size.y, nullptr, kRgba)
            : WebPDecodeRGBA(encoded.data(), encoded.size(), &size.x, &size.y),
        is_png_or_jpeg(encoded) ? stbi_image_free : WebPFree);
    if (!pixels) throw std::runtime_error("the image is truncated or damaged");
    const size_t length = static_cast<size_t>(size.x) * size.y * kRgba;
    return {size.x, size.y, {pixels.get(), pixels.get() + length}};
}

}  // namespace gnomon::scene
