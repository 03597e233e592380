// Lets C++ compile the *_records.glsl files; see shaders/addresses.glsl.
#pragma once

#include "base/geometry.h"
#include "gnomon/vulkan.h"

// NOLINTBEGIN(bugprone-macro-parentheses): Name is being declared
#define GNOMON_ARRAY(Name, Type, alignment, access) \
    static_assert(sizeof(Type) % (alignment) == 0); \
    using Name = Address
// NOLINTEND(bugprone-macro-parentheses)

namespace gnomon::vulkan {

using uint = uint32_t;
using Address = VkDeviceAddress;
using mat4 = std::array<float, 16>;
using detail::dmat3;
using detail::dmat4;
using detail::dvec2;
using detail::dvec3;
using detail::dvec4;
using detail::ivec2;
using detail::uvec2;
using detail::uvec4;
using detail::vec3;
using detail::vec4;

#include "vulkan/shaders/common_records.glsl"

inline mat4 to_floats(const dmat4& matrix) {
    mat4 floats{};
    for (int i = 0; i < 16; ++i) {
        floats[i] = static_cast<float>(matrix[i / 4][i % 4]);
    }
    return floats;
}

// A double as two floats.
struct SplitPosition {
    explicit SplitPosition(const dvec3& position) : high(position), low(position - dvec3(high)) {}

    vec3 high;
    vec3 low;
};

}  // namespace gnomon::vulkan
