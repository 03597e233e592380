#include <stb_image_write.h>
#include <webp/decode.h>

#include "scene/capacity.h"
#include "scene/codecs.h"
#include "scene/files.h"

namespace gnomon::scene {
namespace {

constexpr int kRgba = 4;

Image read_webp(std::span<const uint8_t> encoded, Decode wanted) {
    glm::ivec2 size{0};
    if (WebPGetInfo(encoded.data(), encoded.size(), &size.x, &size.y) == 0) {
        throw std::runtime_error("the image is not a PNG, JPEG or WebP");
    }
    Image image = blank_image(size.x, size.y, wanted);
    if (wanted == Decode::Pixels &&
        WebPDecodeRGBAInto(encoded.data(), encoded.size(), image.rgba.data(), image.rgba.size(),
                           kRgba * size.x) == nullptr) {
        fail_damaged_image("libwebp cannot decode it");
    }
    return image;
}

Image read_image(std::span<const uint8_t> encoded, Decode wanted) {
    const std::string_view text(reinterpret_cast<const char*>(encoded.data()), encoded.size());
    if (text.starts_with("\x89PNG")) return read_png(encoded, wanted);
    if (text.starts_with("\xFF\xD8")) return read_jpeg(encoded, wanted);
    return read_webp(encoded, wanted);
}

}  // namespace

Image blank_image(uint64_t width, uint64_t height, Decode wanted) {
    kImageSide.check(std::max(width, height));
    return {static_cast<int>(width), static_cast<int>(height),
            std::vector<uint8_t>(wanted == Decode::Pixels ? width * height * kRgba : 0)};
}

void fail_damaged_image(std::string_view detail) {
    throw std::runtime_error("the image is truncated or damaged: " + std::string(detail));
}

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
    const Image image = read_image(encoded, Decode::Size);
    return {image.width, image.height};
}

Image decode_image(std::span<const uint8_t> encoded) {
    return read_image(encoded, Decode::Pixels);
}

}  // namespace gnomon::scene
