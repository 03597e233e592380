// Vectors, handles and errors, shared by every gnomon header.
#pragma once

#include <array>
#include <cstdint>
#include <limits>

namespace gnomon {

// World lengths may be in any unit: the comments say metres, but nothing assumes a scale.
using Vector = std::array<double, 3>;

// Column-major, for column vectors: the translation is in elements 12 to 14.
using Matrix = std::array<double, 16>;

inline constexpr Matrix kIdentity = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
inline constexpr float kUnlimited = std::numeric_limits<float>::infinity();
inline constexpr uint32_t kAllLayers = 0xFFFFFFFF;

struct Bounds {
    Vector min{};
    Vector max{};

    bool operator==(const Bounds&) const = default;
};

// Names an object until it is removed; from then on every call refuses it. The default names none.
template <class Tag>
struct Handle {
    uint32_t index = 0;  // small and reused, so it can index the host's own arrays
    uint32_t generation = 0;

    explicit operator bool() const { return generation != 0; }
    bool operator==(const Handle&) const = default;
};

// Shaders name a light by its handle's index.
using LightId = Handle<struct LightTag>;
using CasterId = Handle<struct CasterTag>;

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
};

template <class T>
struct [[nodiscard]] Result {
    T value{};  // meaningful only on success
    Status status;

    explicit operator bool() const { return static_cast<bool>(status); }
};

}  // namespace gnomon
