// The built-in functions of the subset, and how each language says them.
#pragma once

#include <string_view>

namespace gnomon::shaders {

// Each argument is a scalar, or a vector as wide as the widest. In `signature` the result comes
// first: b, i, u and f are scalar types at that width, n is whichever numeric type the first
// argument has, and a digit after a letter fixes the width.
//
// A spelling is a function's name, or a pattern in which $0 to $2 are the arguments and $R is the
// result's type. An empty one is GLSL's name, and `-` calls the fallback, where $B, $I, $U and $F
// are types of the widest argument's width, and $EACH chooses each component of a or b by that of
// c.
struct BuiltIn {
    std::string_view names;
    std::string_view signature;
    std::string_view hlsl;
    std::string_view wgsl;
    std::string_view essl300;
    std::string_view glsl330;
    std::string_view fallback;
};

inline constexpr BuiltIn kBuiltIns[] = {
    {" acos asin atan ceil cos degrees exp exp2 floor log log2 normalize radians round sin sqrt "
     "tan tanh trunc ",
     "f f"},
    {" reflect step ", "f f f"},
    {" smoothstep ", "f f f f"},
    {" length ", "f1 f"},
    {" distance dot ", "f1 f f"},
    {" cross ", "f3 f3 f3"},
    {" abs ", "n n"},
    {" min max ", "n n n"},
    {" clamp ", "n n n n"},
    {" sign ", "n n", "$R(sign($0))"},
    {" fract ", "f f", "frac"},
    {" pow ", "f f f", "pow(abs($0), $1)"},
    {" atan ", "f f f", "atan2", "atan2"},
    {" inversesqrt ", "f f", "rsqrt", "inverseSqrt"},
    {" faceforward ", "f f f f", "", "faceForward"},
    {" mix ", "f f f f", "lerp"},
    {" mix ", "f f f b", "-", "select", "", "", "$R NAME($R a, $R b, $B c) { return $R($EACH); }"},
    {" mix ", "n n n b", "-", "select", "-", "-",
     "$R NAME($R a, $R b, $B c) { return $R($EACH); }"},
    {" mod ", "f f f", "-", "-", "", "", "$F NAME($F x, $F y) { return x - y * floor(x / y); }"},
    {" fma ", "f f f f", "mad", "", "($0 * $1 + $2)", "($0 * $1 + $2)"},

    {" any all ", "b1 b"},
    {" not ", "b b", "(!$0)", "(!$0)"},
    {" equal ", "b n n", "($0 == $1)", "($0 == $1)"},
    {" notEqual ", "b n n", "($0 != $1)", "($0 != $1)"},
    {" lessThan ", "b n n", "($0 < $1)", "($0 < $1)"},
    {" lessThanEqual ", "b n n", "($0 <= $1)", "($0 <= $1)"},
    {" greaterThan ", "b n n", "($0 > $1)", "($0 > $1)"},
    {" greaterThanEqual ", "b n n", "($0 >= $1)", "($0 >= $1)"},

    {" floatBitsToUint ", "u f", "asuint", "bitcast<$R>($0)"},
    {" floatBitsToInt ", "i f", "asint", "bitcast<$R>($0)"},
    {" uintBitsToFloat ", "f u", "asfloat", "bitcast<$R>($0)"},
    {" intBitsToFloat ", "f i", "asfloat", "bitcast<$R>($0)"},
    {" bitCount ", "i u", "$R(countbits($0))", "$R(countOneBits($0))", "-", "-",
     R"($I NAME($U x) {
    x -= (x >> 1u) & 0x55555555u;
    x = (x & 0x33333333u) + ((x >> 2u) & 0x33333333u);
    return $I((((x + (x >> 4u)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24u);
})"},
    // A float's exponent is its top bit, if rounding cannot carry into that: so clear the next.
    {" findMSB ", "i u", "$R(firstbithigh($0))", "$R(firstLeadingBit($0))", "-", "-",
     "$I NAME($U x) { return max((floatBitsToInt($F(x & ~(x >> 1u))) >> 23) - 127, -1); }"},
    {" findLSB ", "i u", "$R(firstbitlow($0))", "$R(firstTrailingBit($0))", "-", "-",
     "$I NAME($U x) { return max((floatBitsToInt($F(x & (0u - x))) >> 23) - 127, -1); }"},
    {" bitfieldExtract ", "u u i1 i1", "-", "extractBits($0, u32($1), u32($2))", "-", "-",
     R"($U NAME($U x, int first, int count) {
    return count == 0 ? $U(0u) : (x >> first) & (0xFFFFFFFFu >> (32 - count));
})"},
    {" unpackUnorm4x8 ", "f4 u1", "-", "unpack4x8unorm", "-", "-",
     "vec4 NAME(uint x) { return vec4((uvec4(x) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0; }"},
    {" unpackUnorm2x16 ", "f2 u1", "-", "unpack2x16unorm", "", "-",
     "vec2 NAME(uint x) { return vec2(x & 0xFFFFu, x >> 16u) / 65535.0; }"},
    // GLSL ES has this one, but may flush the smallest halves to zero.
    {" unpackHalf2x16 ", "f2 u1", "f16tof32((uint2)$0 >> uint2(0u, 16u))", "unpack2x16float", "-",
     "-",
     R"(vec2 NAME(uint x) {
    uvec2 halves = uvec2(x, x >> 16u);
    uvec2 size = halves & 0x7FFFu;
    // The exponent's bias grows by 112, and that of an infinity or a NaN by twice as much.
    uvec2 bias = (1u + uvec2(greaterThanEqual(size, uvec2(0x7C00u)))) * 0x38000000u;
    vec2 value = mix(uintBitsToFloat((size << 13u) + bias), vec2(size) / 16777216.0,
                     lessThan(size, uvec2(0x400u)));
    return uintBitsToFloat(floatBitsToUint(value) | ((halves & 0x8000u) << 16u));
})"},
};

}  // namespace gnomon::shaders
