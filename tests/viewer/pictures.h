// A small scene, and measures of pictures of it.
#pragma once

#include "builtin/builder.h"

namespace gnomon::viewer_test {

inline constexpr int kGroundMaterial = 0;
inline constexpr int kBlockMaterial = 1;

// A red block at the picture's centre, over white ground that fills its lower part. The sun is in
// the west, so the shadow falls to the right. If `moving`, the block slides east as time passes.
inline builtin::Builder yard(bool moving) {
    using namespace builtin;
    Builder b;
    b.add(quad(14.0, 10.0), b.material(glm::vec3(0.8F), 1.0F));
    const int block =
        b.add(box(glm::dvec3(1.0)), b.material({0.8F, 0.04F, 0.04F}), at(0.0, 1.0, 0.0));
    if (moving) b.track(block, [](double t) { return at(2.0 * (1.0 - std::exp(-t)), 1.0, 0.0); });
    b.light(sun(), aim({-1.0, 1.0, 0.0}, glm::dvec3(0.0)));
    b.camera({.yfov = 0.9}, aim({0.0, 3.5, 7.0}, {0.0, 1.0, 0.0}));
    return b;
}

inline glm::ivec4 pixel(const scene::Image& image, glm::ivec2 at) {
    const uint8_t* bytes = &image.rgba.at(4 * (size_t{1} * at.y * image.width + at.x));
    return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

// The pixels of some kind.
struct Patch {
    int count = 0;
    glm::dvec2 centre{};
};

template <class Kind>
Patch find(const scene::Image& image, Kind kind) {
    Patch patch;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (!kind(pixel(image, {x, y}))) continue;
            ++patch.count;
            patch.centre += glm::dvec2(x, y);
        }
    }
    patch.centre /= std::max(patch.count, 1);
    return patch;
}

// White but where `guide` has a pixel of some kind.
template <class Kind>
scene::Image where(const scene::Image& guide, Kind kind, scene::Image image) {
    for (int i = 0; i < image.width * image.height; ++i) {
        if (kind(pixel(guide, {i % image.width, i / image.width}))) continue;
        for (size_t channel = 0; channel < 3; ++channel) image.rgba[size_t{4} * i + channel] = 255;
    }
    return image;
}

inline bool is_red(glm::ivec4 c) {
    return c.r > 60 && c.r > 2 * c.g && c.r > 2 * c.b;
}
inline bool is_blue(glm::ivec4 c) {
    return c.b > 60 && c.b > 3 * c.r;
}
inline bool is_black(glm::ivec4 c) {
    return c.r + c.g + c.b < 24;
}

// The share of pixels in which some channel differs visibly; 1 if the sizes do.
inline double unlike(const scene::Image& a, const scene::Image& b) {
    if (a.width != b.width || a.height != b.height || a.rgba.empty()) return 1.0;
    int count = 0;
    for (size_t i = 0; i < a.rgba.size(); i += 4) {
        const auto differs = [&](size_t c) { return std::abs(a.rgba[i + c] - b.rgba[i + c]) > 12; };
        count += static_cast<int>(differs(0) || differs(1) || differs(2));
    }
    return static_cast<double>(count) / (a.width * a.height);
}

}  // namespace gnomon::viewer_test
