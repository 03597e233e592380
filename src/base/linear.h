// Small vectors and matrices, with the names and the meanings that GLSL gives them.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <type_traits>

namespace gnomon::detail {

template <class T, int N>
struct Components;
template <class T>
struct Components<T, 2> {
    T x{}, y{};
    constexpr T& operator[](int i) { return i == 0 ? x : y; }
    constexpr const T& operator[](int i) const { return i == 0 ? x : y; }
    bool operator==(const Components&) const = default;
};
template <class T>
struct Components<T, 3> {
    T x{}, y{}, z{};
    constexpr T& operator[](int i) { return i == 0 ? x : i == 1 ? y : z; }
    constexpr const T& operator[](int i) const { return i == 0 ? x : i == 1 ? y : z; }
    bool operator==(const Components&) const = default;
};
template <class T>
struct Components<T, 4> {
    T x{}, y{}, z{}, w{};
    constexpr T& operator[](int i) { return i == 0 ? x : i == 1 ? y : i == 2 ? z : w; }
    constexpr const T& operator[](int i) const { return i == 0 ? x : i == 1 ? y : i == 2 ? z : w; }
    bool operator==(const Components&) const = default;
};

template <class T, int N>
struct Vec;

// How many components a constructor's argument brings.
template <class T>
inline constexpr int kWidth = std::is_arithmetic_v<T> ? 1 : -100;
template <class T, int N>
inline constexpr int kWidth<Vec<T, N>> = N;

template <class T, int N>
struct Vec : Components<T, N> {
    constexpr Vec() = default;
    constexpr explicit Vec(T all) : Vec(each([all](int) { return all; })) {}
    // Converts, and drops any components past the Nth.
    template <class U, int M, std::enable_if_t<(M >= N), int> = 0>
    constexpr explicit(M > N) Vec(const Vec<U, M>& v) : Vec(each([&v](int i) { return v[i]; })) {}
    // From any numbers and shorter vectors, in order.
    template <class... Parts,
              std::enable_if_t<(sizeof...(Parts) > 1 && (kWidth<Parts> + ... + 0) == N), int> = 0>
    constexpr Vec(const Parts&... parts) {
        int next = 0;
        (put(next, parts), ...);
    }

    // The vector whose component i is `component(i)`. Written out, so that no build leaves a loop.
    template <class Function>
    static constexpr Vec each(const Function& component) {
        Vec v;
        v.x = static_cast<T>(component(0));
        v.y = static_cast<T>(component(1));
        if constexpr (N > 2) {
            v.z = static_cast<T>(component(2));
        }
        if constexpr (N > 3) {
            v.w = static_cast<T>(component(3));
        }
        return v;
    }

    bool operator==(const Vec&) const = default;
    friend constexpr Vec operator-(const Vec& a) {
        return each([&](int i) { return -a[i]; });
    }

#define GNOMON_COMPONENTWISE(op, assign)                           \
    friend constexpr Vec operator op(const Vec& a, const Vec& b) { \
        return each([&](int i) { return a[i] op b[i]; });          \
    }                                                              \
    friend constexpr Vec operator op(const Vec& a, T b) {          \
        return each([&](int i) { return a[i] op b; });             \
    }                                                              \
    friend constexpr Vec operator op(T a, const Vec& b) {          \
        return each([&](int i) { return a op b[i]; });             \
    }                                                              \
    constexpr Vec& operator assign(const Vec& b) {                 \
        return *this = *this op b;                                 \
    }                                                              \
    constexpr Vec& operator assign(T b) {                          \
        return *this = *this op b;                                 \
    }
    GNOMON_COMPONENTWISE(+, +=)
    GNOMON_COMPONENTWISE(-, -=)
    GNOMON_COMPONENTWISE(*, *=)
    GNOMON_COMPONENTWISE(/, /=)
#undef GNOMON_COMPONENTWISE

private:
    template <class Part>
    constexpr void put(int& next, const Part& part) {
        if constexpr (kWidth<Part> == 1) {
            (*this)[next++] = static_cast<T>(part);
        } else {
            put(next, part.x);
            put(next, part.y);
            if constexpr (kWidth<Part> == 3) {
                put(next, part.z);
            }
        }
    }
};

using vec2 = Vec<float, 2>;
using vec3 = Vec<float, 3>;
using vec4 = Vec<float, 4>;
using dvec2 = Vec<double, 2>;
using dvec3 = Vec<double, 3>;
using dvec4 = Vec<double, 4>;
using ivec2 = Vec<int32_t, 2>;
using uvec2 = Vec<uint32_t, 2>;
using uvec3 = Vec<uint32_t, 3>;
using uvec4 = Vec<uint32_t, 4>;

template <class T, int N>
constexpr Vec<T, N> min(const Vec<T, N>& a, const Vec<T, N>& b) {
    return Vec<T, N>::each([&](int i) { return b[i] < a[i] ? b[i] : a[i]; });
}
template <class T, int N>
constexpr Vec<T, N> max(const Vec<T, N>& a, const Vec<T, N>& b) {
    return Vec<T, N>::each([&](int i) { return a[i] < b[i] ? b[i] : a[i]; });
}
template <class T, int N>
constexpr Vec<T, N> min(const Vec<T, N>& a, std::type_identity_t<T> b) {
    return min(a, Vec<T, N>(b));
}
template <class T, int N>
constexpr Vec<T, N> max(const Vec<T, N>& a, std::type_identity_t<T> b) {
    return max(a, Vec<T, N>(b));
}
template <class T, int N, class Limit>
constexpr Vec<T, N> clamp(const Vec<T, N>& v, const Limit& low, const Limit& high) {
    return min(max(v, low), high);
}
template <class T, int N>
constexpr Vec<T, N> mix(const Vec<T, N>& a, const Vec<T, N>& b, T t) {
    return a * (1 - t) + b * t;
}

template <class T, int N>
Vec<T, N> abs(const Vec<T, N>& v) {
    return Vec<T, N>::each([&](int i) { return std::abs(v[i]); });
}
template <class T, int N>
Vec<T, N> floor(const Vec<T, N>& v) {
    return Vec<T, N>::each([&](int i) { return std::floor(v[i]); });
}
template <class T, int N>
Vec<T, N> ceil(const Vec<T, N>& v) {
    return Vec<T, N>::each([&](int i) { return std::ceil(v[i]); });
}
template <class T, int N>
Vec<T, N> round(const Vec<T, N>& v) {
    return Vec<T, N>::each([&](int i) { return std::round(v[i]); });
}

template <class T, int N>
constexpr T dot(const Vec<T, N>& a, const Vec<T, N>& b) {
    const Vec<T, N> p = a * b;
    if constexpr (N == 2) {
        return p.x + p.y;
    } else if constexpr (N == 3) {
        return p.x + p.y + p.z;
    } else {
        return (p.x + p.y) + (p.z + p.w);
    }
}
template <class T>
constexpr Vec<T, 3> cross(const Vec<T, 3>& a, const Vec<T, 3>& b) {
    return {a.y * b.z - b.y * a.z, a.z * b.x - b.z * a.x, a.x * b.y - b.x * a.y};
}
template <class T>
constexpr T max_component(const Vec<T, 3>& v) {
    return std::max(std::max(v.x, v.y), v.z);
}
template <class T, int N>
T length(const Vec<T, N>& v) {
    return std::sqrt(dot(v, v));
}
template <class T, int N>
T distance(const Vec<T, N>& a, const Vec<T, N>& b) {
    return length(b - a);
}
template <class T, int N>
Vec<T, N> normalize(const Vec<T, N>& v) {
    return v * (1 / length(v));
}

// Square, as columns, for column vectors.
template <int N>
struct Mat {
    using Column = Vec<double, N>;

    constexpr Mat() = default;
    constexpr explicit Mat(double diagonal) {
        for (int i = 0; i < N; ++i) {
            columns[i][i] = diagonal;
        }
    }
    template <class... Columns, std::enable_if_t<sizeof...(Columns) == N, int> = 0>
    constexpr Mat(const Columns&... all) : columns{all...} {}
    // The upper left of a larger one; or a smaller one, filled out with the identity.
    template <int M>
    constexpr explicit Mat(const Mat<M>& m) : Mat(1.0) {
        for (int i = 0; i < std::min(N, M); ++i) {
            columns[i] = Column::each([&](int row) { return row < M ? m[i][row] : 0.0; });
        }
    }

    constexpr Column& operator[](int i) { return columns[i]; }
    constexpr const Column& operator[](int i) const { return columns[i]; }
    bool operator==(const Mat&) const = default;

    friend constexpr Column operator*(const Mat& m, const Column& v) {
        if constexpr (N == 3) {
            return m[0] * v.x + m[1] * v.y + m[2] * v.z;
        } else {
            return (m[0] * v.x + m[1] * v.y) + (m[2] * v.z + m[3] * v.w);
        }
    }
    // By the transpose.
    friend constexpr Column operator*(const Column& v, const Mat& m) {
        return Column::each([&](int i) { return dot(m[i], v); });
    }
    friend constexpr Mat operator*(const Mat& a, const Mat& b) {
        Mat product;
        for (int i = 0; i < N; ++i) {
            product[i] = a * b[i];
        }
        return product;
    }

    std::array<Column, N> columns;
};

using dmat3 = Mat<3>;
using dmat4 = Mat<4>;

template <int N>
constexpr Mat<N> transpose(const Mat<N>& m) {
    Mat<N> rows;
    for (int row = 0; row < N; ++row) {
        rows[row] = Vec<double, N>::each([&](int column) { return m[column][row]; });
    }
    return rows;
}

inline double determinant(const dmat3& m) {
    return dot(m[0], cross(m[1], m[2]));
}

// Both inverses hold infinities or NaNs if there is none. Each row of this one is at right angles
// to two of the columns.
inline dmat3 inverse(const dmat3& m) {
    const double scale = 1.0 / determinant(m);
    return transpose(
        dmat3(cross(m[1], m[2]) * scale, cross(m[2], m[0]) * scale, cross(m[0], m[1]) * scale));
}

// By cofactors: row i of the inverse is the generalised cross product of the other three columns.
inline dmat4 inverse(const dmat4& m) {
    const auto normal_to = [](const dvec4& a, const dvec4& b, const dvec4& c) {
        const dvec3 p(a);
        const dvec3 q(b);
        const dvec3 r(c);
        return dvec4(cross(q, r) * a.w + cross(r, p) * b.w + cross(p, q) * c.w,
                     -dot(p, cross(q, r)));
    };
    const dvec4 first = normal_to(m[1], m[2], m[3]);
    const double scale = 1.0 / dot(first, m[0]);
    return transpose(dmat4(first * scale, normal_to(m[0], m[2], m[3]) * -scale,
                           normal_to(m[0], m[1], m[3]) * scale,
                           normal_to(m[0], m[1], m[2]) * -scale));
}

}  // namespace gnomon::detail
