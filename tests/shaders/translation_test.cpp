// What the translator writes and refuses. subset_test.cpp runs what it writes.
#include <gmock/gmock.h>

#include "shaders/translate.h"

namespace gnomon::shaders {
namespace {

using testing::HasSubstr;

TEST(Translation, RespellsDeclarationsArraysAndReservedNames) {
    const char* glsl =
        "struct Pair { vec2 a; uint b; };\n"
        "const float K[2] = float[2](1.0, 2.0);  // a vec2\n"
        "float f(Pair pass, int point) { vec2 v = fract(pass.a); return K[point]; }\n";
    EXPECT_EQ(translate(glsl, Language::Glsl).text, glsl);
    EXPECT_EQ(translate(glsl, Language::Hlsl).text,
              "struct Pair { float2 a; uint b; };\n"
              "static const float K[2] = {1.0, 2.0};  // a vec2\n"
              "float f(Pair pass_, int point_) { float2 v = frac(pass_.a); return K[point_]; }\n");
    EXPECT_EQ(translate(glsl, Language::Wgsl).text,
              "struct Pair { a: vec2f, b: u32, }\n"
              "const K: array<f32, 2> = array<f32, 2>(1.0, 2.0);  // a vec2\n"
              "fn f(pass_: Pair, point: i32) -> f32 { var v: vec2f = fract(pass_.a); return "
              "K[point]; }\n");
    EXPECT_THAT(translate(glsl, Language::Essl300).text,
                HasSubstr("struct Pair { highp vec2 a; highp uint b; };"));
}

TEST(Translation, HonoursEveryCondition) {
    const auto arm_of = [](const std::string& condition) {
        const Translation translation = translate(
            "#define ONE 1\n#define TWO (ONE + ONE)\n#define GONE\n#undef GONE\n#if 0\n#if "
            "?\n#else\n"
            "int never;\n#endif\n" +
                condition + "\nint yes;\n#elif TWO\nint no;\n#else\nint never;\n#endif\n",
            Language::Glsl);
        return translation.text + translation.error;
    };
    for (const char* condition :
         {"defined ONE", "defined(ONE) && !defined(GONE)", "TWO * 3 == 6u", "1 + 2 * 3 == 7",
          "(0x10 >> TWO | 1) > 4", "defined(ONE) || GONE"}) {
        EXPECT_EQ(arm_of("#elif " + std::string(condition)), "int yes;\n") << condition;
    }
    for (const char* condition : {"defined(GONE) && GONE > 1", "TWO - 1 - 1", "-1 > 0", "!ONE"}) {
        EXPECT_EQ(arm_of("#elif " + std::string(condition)), "int no;\n") << condition;
    }
    for (const char* condition :
         {"GONE", "true", "1 / 0", "1.5", "1 1", "(1", "defined", "1 ? 1 : 0", ""}) {
        EXPECT_THAT(arm_of("#elif " + std::string(condition)),
                    HasSubstr("source:10: the condition"))
            << condition;
    }
}

TEST(Translation, KeepsOnlyWhatCanRun) {
    const std::string_view roots[] = {"f"};
    const char* glsl = R"(#define WANTED 2u
int a() { return 1; }
int b() { return 2; }
int c() { return 3; }
int f(bool x) {
    if (x && (WANTED & 1u) != 0u) {
        return a();
    } else if (WANTED == 2u && x) {
        return b();
    }
    if (WANTED > 0u) return WANTED == 2u ? 4 : c();
    return c();
})";
    EXPECT_EQ(translate(glsl, Language::Glsl, roots).text, R"(int b() { return 2; }
int f(bool x) {
    if (x) {
        return b();
    }
    { return 4; }
}
)");
}

TEST(Translation, RefusesWhatIsOutsideTheSubset) {
    const std::pair<const char*, const char*> cases[] = {
        {"mat3 m;", "`mat3` is not a type"},
        {"void f(out int x) {}", "`out` is not a type"},
        {"void f(int x[2]) {}", "an array cannot be a parameter"},
        {"void f() {}\nvoid f(int x) {}", "source:2: `f` is declared twice"},
        {"float x = 1;", "nothing converts by itself"},
        {"uint x = 1u & 1;", "`&` does not take uint and int"},
        {"int x = 0xFFFFFFFF;", "ends in u"},
        {"int x, y;", "one variable at a time"},
        {"bool x = isnan(1.0);", "no `isnan`"},
        {"vec2 x = vec2(vec3(1.0));", "exactly its own"},
        {"vec2 v; float x = v.z;", "has no `z`"},
        {"int n; int x[n];", "must be a constant"},
        {"void f(int x) { switch (x) {} }", "`switch` is outside the subset"},
        {"void f(int x) { int y = x++; }", "expected `;`"},
        {"const int x = 1; void f() { x = 2; }", "cannot assign"},
        {"int n; bool g() { n++; return true; } bool f(bool x) { return x && g(); }",
         "writes a global"},
        {"int n; int g() { n++; return n; } int f(bool x) { return x ? 1 + g() : 0; }",
         "writes a global"},
        {"void f() { if (true) {", "expected `}`"},
        {"#define F(x) x", "may not have parameters"},
        {"#define A A\nA", "names itself"},
        {"#pragma once", "outside the subset"},
        {"#include \"absent.glsl\"", "cannot include absent.glsl"},
        {"#if 1", "no #endif"},
        {"#else", "no #if"},
        {"#error Say why.", "Say why."},
    };
    for (const auto& [source, message] : cases) {
        for (const Language language : {Language::Glsl, Language::Hlsl, Language::Wgsl}) {
            EXPECT_THAT(translate(source, language).error, HasSubstr(message)) << source;
        }
    }
}

}  // namespace
}  // namespace gnomon::shaders
