#include <memory>
#include <string_view>

#include <stb_image.h>
#include <stb_image_write.h>
#include <webp/decode.h>

#include "scene/capacity.h"
#include "scene/files.h"

namespace gnomon::scene {
namespace {

constexpr int kRgba = 4;

// stb also reads formats that have no signature, so it is shown only the two that glTF allows.
bool is_png_or_jpeg(std::span<const uint8_t> encoded) {
    const std::string_view text(reinterpret_cast<const char*>(encoded.data()), encoded.size());
    return text.starts_with("\x89PNG") || text.starts_with("\xFF\xD8");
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
