// The 16-byte rows that the rays' shader reads, and its constants.
#pragma once

#include <bit>

#include "base/geometry.h"

namespace gnomon::detail::rays {

using uint = uint32_t;
#include "gnomon/rays/layout.glsl"

struct alignas(16) Row {
    uint32_t x = 0;
    uint32_t y = 0;
    uint32_t z = 0;
    uint32_t w = 0;

    bool operator==(const Row&) const = default;
};

inline uint32_t bits_of(float value) {
    return std::bit_cast<uint32_t>(value);
}

inline Row row_of(const vec3& xyz, uint32_t w) {
    return {bits_of(xyz.x), bits_of(xyz.y), bits_of(xyz.z), w};
}

inline Row row_of(const vec3& xyz, float w) {
    return row_of(xyz, bits_of(w));
}

// The high part of a position in the casters' tree. Two that are on this grid, and within 16 km,
// subtract exactly, so neighbouring casters see one ray.
inline vec3 high_part(const dvec3& position) {
    const dvec3 steps = clamp(position, -1e30, 1e30) * 1024.0;
    // Unlike round, this needs no call.
    return vec3::each([&](int axis) { return std::rint(steps[axis]) / 1024.0; });
}

// A link counts rows from its tree's root in this many bits.
constexpr uint32_t kMaxTreeRows = 1U << (32 - GNOMON_LINK_ROW);

}  // namespace gnomon::detail::rays
