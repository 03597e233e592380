// Typed arrays, whatever their storage.
#pragma once

#include "scene/gltf/document.h"
#include "scene/gltf/format.h"

namespace gnomon::scene::gltf {

// `count` elements of `width` numbers, all known to lie inside their bytes.
struct Accessor {
    Json source;  // named in errors
    size_t count = 0;
    size_t width = 1;
    Component component = Component::F32;
    bool normalized = false;
    size_t stride = 0;
    Blob bytes;

    size_t element_bytes() const;
    void expect_width(size_t wanted) const;

    // Runs of elements that are small enough to read whole. They depend on the count alone.
    size_t block_count() const;
    Accessor block(size_t index) const;

    // Each fills count x width numbers.
    void copy_to(std::span<float> out) const;
    void copy_to(std::span<uint32_t> out) const;

    // Elements as a scalar, or as a glm vector or matrix, of floats or of uint32_t.
    template <typename T, typename Scalar = float>
    std::vector<T> elements() const {
        expect_width(sizeof(T) / sizeof(Scalar));  // NOLINT(bugprone-sizeof-expression)
        std::vector<T> out(count);
        copy_to(std::span(reinterpret_cast<Scalar*>(out.data()), count * width));
        return out;
    }

    // The same, refusing NaN and infinity.
    template <typename T>
    std::vector<T> finite() const {
        std::vector<T> out = elements<T>();
        expect_finite({reinterpret_cast<const float*>(out.data()), count * width});
        return out;
    }

    void expect_finite(std::span<const float> numbers) const;
};

// The count that an accessor declares, for checking limits before anything is read.
size_t declared_count(const Document& document, const Json& index);

Accessor open_accessor(Document& document, const Json& index);

}  // namespace gnomon::scene::gltf
