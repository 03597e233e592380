// Boxes of floats in vector registers, for building and refitting trees.
#pragma once

#include "rays/rows.h"

namespace gnomon::detail::rays {

#ifdef __GNUC__
using Float4 = float __attribute__((vector_size(16)));

inline Float4 lesser(Float4 a, Float4 b) {
    return a < b ? a : b;
}
inline Float4 greater(Float4 a, Float4 b) {
    return a > b ? a : b;
}
#else
using Float4 = vec4;

inline Float4 lesser(Float4 a, Float4 b) {
    return min(a, b);
}
inline Float4 greater(Float4 a, Float4 b) {
    return max(a, b);
}
#endif

inline Float4 splat(float value) {
    return Float4{value, value, value, value};
}

inline Float4 to_float4(const vec3& v) {
    return Float4{v.x, v.y, v.z, 0.0F};
}

inline Float4 magnitude(Float4 v) {
    return greater(v, -v);
}

inline float largest_of_three(Float4 v) {
    return std::max({v[0], v[1], v[2]});
}

// The fourth lanes mean nothing.
struct Aabb {
    Float4 low = splat(std::numeric_limits<float>::max());
    Float4 high = splat(-std::numeric_limits<float>::max());

    void add(Float4 point) { *this = {lesser(low, point), greater(high, point)}; }
    void add(const Aabb& box) { *this = joined(box); }
    Aabb joined(const Aabb& box) const { return {lesser(low, box.low), greater(high, box.high)}; }
    Float4 centre() const { return (low + high) * 0.5F; }
    Float4 size() const { return high - low; }
    // Half of it, which is in proportion to the chance that a ray meets the box.
    float area() const {
        const Float4 s = size();
        return s[0] * s[1] + s[2] * (s[0] + s[1]);
    }
};

}  // namespace gnomon::detail::rays
