// Each construct of the translator's subset, executed in each language, against the source as it
// is.
#include <set>

#include "shaders/dialects.h"
#include "shaders/runners.h"

namespace gnomon::test {
namespace {

// A case defines `void exercise(uint x)`, and passes what it computes to `note`.
constexpr const char* kBefore = R"(
uint digest = 0u;
void note(uint value) {
    digest = (digest ^ value) * 0x9E3779B1u;
    digest ^= digest >> 15;
}
void note_all(uvec4 values) {
    for (int i = 0; i < 4; ++i) note(values[i]);
}
)";

// Rows give 0, single bits, runs of ones, and scattered bits.
constexpr const char* kAfter = R"(
float gnomon_depth(vec2 pixel) {
    uvec2 at = uvec2(pixel);
    uint x = at.y == 0u ? 0u : at.y == 1u ? 1u << at.x : 0xFFFFFFFFu >> at.x;
    if (at.y > 2u) x = (at.x + 32u * at.y) * 0x85EBCA77u;
    exercise(x);
    return float(digest >> 12) / 1048576.0;
}
)";

class Subset : public Languages {
protected:
    static void expect_same_as_source(const std::string& exercise) {
        const std::string source = kBefore + exercise + kAfter;
        const Depths empty{32, 16, std::vector<float>(size_t{32} * 16)};
        const Rect whole{0, 0, empty.width, empty.height};
        const shaders::Dialect& glsl = shaders::kDialects[0];
        const Depths wanted =
            runner(shaders::Language::Glsl)
                .run(std::string(glsl.version).append(source).append(glsl.main), {empty}, whole);
        const auto text_in = [&](shaders::Language language) {
            return fragment_in(language, source);
        };
        EXPECT_EQ(greatest_difference(run_all(text_in, {empty}, whole, 0.0F), wanted), 0.0F);
        EXPECT_GT(std::set(wanted.texels.begin(), wanted.texels.end()).size(), 100U);
    }
};

TEST_F(Subset, CountsAndFindsBits) {
    expect_same_as_source(R"(
void exercise(uint x) {
    note_all(uvec4(bitCount(x), findLSB(x), findMSB(x), bitfieldExtract(x, 3, int(x % 9u))));
    uvec2 pair = uvec2(x, ~x);
    note_all(uvec4(bitCount(pair), findMSB(pair) + findLSB(pair)));
})");
}

TEST_F(Subset, UnpacksAndCasts) {
    expect_same_as_source(R"(
void exercise(uint x) {
    note_all(uvec4(unpackUnorm4x8(x) * 255.0 + 0.5));
    note_all(uvec4(round(unpackUnorm2x16(x) * 65535.0), 0u, 0u));
    uint finite = x & 0xBFFFBFFFu;
    note_all(floatBitsToUint(unpackHalf2x16(finite)).xyxy);
    vec3 small = uintBitsToFloat(uvec3(x, x >> 1, x >> 2) & 0x007FFFFFu | 0x3F800000u);
    note_all(uvec4(floatBitsToInt(small), floatBitsToUint(intBitsToFloat(int(x >> 9) | 0x40000000))));
})");
}

TEST_F(Subset, KeepsEachOperatorsMeaningAndRank) {
    expect_same_as_source(R"(
void exercise(uint x) {
    uvec4 v = uvec4(x) >> uvec4(0u, 3u, 9u, 20u);
    note_all(v << 2 | v >> 7u & 255u ^ 5u & ~v);
    v &= 0xFFFFu; v <<= 1; v ^= uvec4(1u); v |= x; v++;
    note_all(-v + 3u * v % 7u);
    int negative = -int(x >> 8);
    note(uint(negative >> (x & 7u)) + x << 1u + (x & 1u));
    note(uint(x > 9u && x < 4000u || (x & 1u) == 1u && !(x < x >> 1u)) - (x - (x - 1u)));
    bvec2 order = bvec2(v.x < v.y, v.z > v.w);
    note_all(uvec4(v.xy == v.xx, v.xy != v.xx, any(order), all(not(order))));
    note_all(mix(v, ~v, lessThan(v, v.yzwx)) + uvec4(equal(v & 1u, uvec4(1u))));
    note_all(uvec4(greaterThanEqual(v.xy, v.zw), notEqual(v.xy, v.yy)));
    note_all(x < 99u ? v : x % 2u == 0u ? v.wzyx : clamp(v, 9u, 900u));
})");
}

TEST_F(Subset, SpellsFloatFunctions) {
    expect_same_as_source(R"(
void exercise(uint x) {
    vec3 p = vec3(x & 15u, x >> 4 & 15u, x >> 8 & 15u) - 7.;
    note_all(uvec4(ivec4(mod(p, 4.0), sign(p.x) / 2.0 * 8.0)));
    note_all(uvec4(max(step(0.5, p), .25) * 4e0, fract(p.y / 4.0) * 4.0));
    note_all(uvec4(abs(mix(p, p.yzx, 0.5) * 2.0), fma(p.x, p.x, 1.0)));
    note_all(uvec4(abs(mix(p, vec3(3), greaterThan(p, vec3(0.0)))), inversesqrt(0.25) + 0.5));
    note(uint(atan(p.y + 0.5, p.x + 0.25) > 0.0) + uint(pow(2.0, abs(p.z)) + 0.5));
})");
}

TEST_F(Subset, WritesToEveryKindOfPlace) {
    expect_same_as_source(R"(
#define DEPTH (2 + 2)
struct Entry {
    uvec3 from;
    uint line[2];
};
struct Pair { uint type; bool pass; };
const uint PRIMES[3] = uint[3](2u, 3u, 5u);
Entry stack[DEPTH];
int top;

bool push(uint x, Pair pair) {
    x += pair.type;
    pair.pass = !pair.pass;
    stack[top].from = uvec3(x);
    stack[top].from[x % 3u] += 7u;
    stack[top].from.zx ^= uvec2(1u, 2u);
    stack[top].line[x & 1u] = x;
    stack[top].line[~x & 1u] = uint(pair.pass);
    top++;
    return top < DEPTH;
}

uint first_odd(uint x) {
    while (true) {
        if ((x & 1u) == 1u) break;
        x = x / 2u + 1u - uint(x == 2u);
    }
    return x;
}

void exercise(uint x) {
    top = 0;
    const uint step = first_odd(x);
    while (push(x, Pair(PRIMES[x % 3u], x > 77u))) x += step;
    uint local[DEPTH];
    for (uint i = 0u; ; i++) {
        if (i == uint(DEPTH)) {
            break;
        } else if (i == 9u) continue;
        Entry entry = stack[i];
        local[(i + x) % 4u] = entry.from[x % 3u] + entry.line[0];
        note_all(uvec4(entry.from, entry.line[1]));
    }
    if (x % 5u == 0u) {
        return;
    }
    note_all(uvec4(local[0], local[1], local[2], local[3]));
})");
}

}  // namespace
}  // namespace gnomon::test
