// A view of one attribute in a host's vertex array.
#pragma once

#include <cstddef>
#include <cstring>

namespace gnomon::detail {

// It reads by copying, since a stride need not keep the values aligned.
template <class T>
struct Strided {
    // `values` for each vertex. A stride of 0 is tightly packed. With no `first` there are none.
    Strided(const T* first, size_t stride_bytes, size_t values, size_t vertices)
        : bytes(reinterpret_cast<const std::byte*>(first)),
          size(values * sizeof(T)),
          stride(stride_bytes != 0 ? stride_bytes : size),
          count(first != nullptr ? vertices : 0) {}

    bool overlaps_itself() const { return stride < size; }

    T at(size_t vertex, size_t value) const {
        T result;
        std::memcpy(&result, bytes + vertex * stride + value * sizeof(T), sizeof(T));
        return result;
    }

    // Tightly packed.
    void copy_to(void* destination) const {
        const size_t run = stride == size ? count : 1;
        for (size_t vertex = 0; vertex < count; vertex += run) {
            std::memcpy(static_cast<std::byte*>(destination) + vertex * size,
                        bytes + vertex * stride, run * size);
        }
    }

    const std::byte* bytes;
    size_t size;  // of one vertex's values, in bytes
    size_t stride;
    size_t count;
};

}  // namespace gnomon::detail
