// Copies a value between its C and C++ forms, field by field and by name, so that neither
// language's layout binds the other's.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <tuple>
#include <type_traits>

#include "gnomon/gnomon.h"
#include "gnomon/types.h"

namespace gnomon::c {

// T, with a function that lists the fields that both languages spell alike. Deriving from T is
// what lets one list of bare names serve both structs.
template <class T>
struct Twin;

#define GNOMON_TWIN(Type, ...)                          \
    template <>                                         \
    struct Twin<Type> : Type {                          \
        auto fields() { return std::tie(__VA_ARGS__); } \
    }
#define GNOMON_TWINS(C, Cpp, ...) \
    GNOMON_TWIN(C, __VA_ARGS__);  \
    GNOMON_TWIN(Cpp, __VA_ARGS__)

// The fields that the two spell differently. Specialised for the structs that have some.
template <class To, class From>
void assign_rest(To& /*to*/, const From& /*from*/) {}

inline void assign(Vector& to, const gnomon_vector& from) {
    to = {from.x, from.y, from.z};
}

inline void assign(gnomon_vector& to, const Vector& from) {
    to = {from[0], from[1], from[2]};
}

inline void assign(Matrix& to, const gnomon_matrix& from) {
    for (size_t i = 0; i < 16; ++i) to[i] = from.columns[i / 4][i % 4];
}

template <class Number>
void assign(gnomon_matrix& to, const std::array<Number, 16>& from) {
    for (size_t i = 0; i < 16; ++i) to.columns[i / 4][i % 4] = from[i];
}

template <size_t N>
void assign(std::array<float, N>& to, const float (&from)[N]) {
    std::copy_n(from, N, to.begin());
}

template <size_t N>
void assign(float (&to)[N], const std::array<float, N>& from) {
    std::copy_n(from.begin(), N, to);
}

template <class To, class From>
void assign(To& to, const From& from) {
    if constexpr (std::is_same_v<To, From>) {
        to = from;
    } else if constexpr (std::is_enum_v<To>) {
        // Saturated, so that an unknown value is refused rather than wrapped onto a known one.
        constexpr uint32_t kMost = std::numeric_limits<std::underlying_type_t<To>>::max();
        to = static_cast<To>(std::min<uint32_t>(from, kMost));
    } else if constexpr (std::is_enum_v<From>) {
        to = static_cast<To>(from);
    } else {
        Twin<To> target{};
        Twin<From> source{from};
        const auto assign_each = [&](auto&... targets) {
            std::apply([&](auto&... sources) { (assign(targets, sources), ...); }, source.fields());
        };
        std::apply(assign_each, target.fields());
        to = target;
        assign_rest(to, from);
    }
}

template <class To, class From>
To as(const From& from) {
    To to{};
    assign(to, from);
    return to;
}

// In C an optional is a flag beside its value.
template <class T, class From>
void assign_optional(std::optional<T>& to, bool present, const From& from) {
    to = present ? std::optional(as<T>(from)) : std::nullopt;
}

// An absent value reads as its defaults, ready for a host that then sets the flag.
template <class To, class T>
void assign_optional(bool& present, To& to, const std::optional<T>& from) {
    present = from.has_value();
    assign(to, from.value_or(T{}));
}

}  // namespace gnomon::c
