// Vectors, handles and errors, shared by every gnomon header.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

#include "gnomon/version.h"

// Xlib makes macros of these two names. Each header sets them aside, and restores them at its end.
#pragma push_macro("None")
#undef None
#pragma push_macro("Status")
#undef Status

namespace gnomon {

// World lengths may be in any unit: the comments say metres, but nothing assumes a scale.
using Vector = std::array<double, 3>;

// Column-major, for column vectors: the translation is in elements 12 to 14.
using Matrix = std::array<double, 16>;

inline constexpr Matrix kIdentity = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
inline constexpr float kUnlimited = std::numeric_limits<float>::infinity();
inline constexpr uint32_t kAllLayers = 0xFFFFFFFF;

// Of the receiver bytes and the shader text that reads them: GNOMON_LAYOUT_VERSION there.
inline constexpr uint32_t kShaderVersion = 2;

// From the host's own vector type, or anything else that can be indexed.
template <class T>
constexpr Vector vector_from(const T& xyz) {
    return {xyz[0], xyz[1], xyz[2]};
}

// From 16 floats or doubles, in Matrix's order.
template <class T>
constexpr Matrix matrix_from(const T* elements) {
    Matrix matrix{};
    for (double& element : matrix) {
        element = *elements++;
    }
    return matrix;
}

struct Bounds {
    Vector min{};
    Vector max{};

    bool operator==(const Bounds&) const = default;
};

// Names an object until it is removed; from then on every call refuses it. The default names none.
template <class Tag>
struct Handle {
    // Counts from 0 in the order of adding, and a removed object's is given out again first. So it
    // can index the host's own arrays.
    uint32_t index = 0;
    uint32_t generation = 0;

    explicit operator bool() const { return generation != 0; }
    bool operator==(const Handle&) const = default;
};

// Shaders name a light by its handle's index.
using LightId = Handle<struct LightTag>;
using CasterId = Handle<struct CasterTag>;

// The host's heap, for all that the library keeps on the CPU. Give both functions, or neither for
// operator new. `allocate` may throw or stop the program, but a null from it aborts. A block may be
// released on another thread than took it, and `user` must outlive every block.
struct CpuAllocator {
    void* (*allocate)(size_t bytes, size_t alignment, void* user) = nullptr;
    void (*release)(void* block, void* user) = nullptr;
    void* user = nullptr;
};

// Later releases may add values.
enum class Error : uint8_t {
    None,
    InvalidArgument,
    StaleHandle,
    OutOfOrder,
    LimitExceeded,
    Unsupported,
    OutOfMemory,
    DeviceFailed,
};

// True on success. A call that fails changes nothing.
struct [[nodiscard]] Status {
    Error error = Error::None;
    const char* message = "";  // the cause and the cure; never freed

    explicit operator bool() const { return error == Error::None; }

    // On failure, hands the message to the host's own way of logging, throwing or stopping.
    template <class Handler>
    void or_else(Handler&& handler) const {
        if (!*this) {
            handler(message);
        }
    }
};

template <class T>
struct [[nodiscard]] Result {
    T value{};  // meaningful only on success
    Status status;

    explicit operator bool() const { return static_cast<bool>(status); }

    // The value, after Status::or_else.
    template <class Handler>
    T or_else(Handler&& handler) && {
        status.or_else(handler);
        return std::move(value);
    }
};

}  // namespace gnomon

#pragma pop_macro("None")
#pragma pop_macro("Status")
