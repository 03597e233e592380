// What the shader texts hold, with no GPU.
#include <set>

#include <gtest/gtest.h>

#include "gnomon/planner.h"
#include "gnomon/shaders.h"
#include "shaders/prune.h"
#include "shaders/text.h"
#include "shaders/translate.h"

namespace gnomon::shaders {
namespace {

constexpr Language kLanguages[] = {Language::Glsl, Language::Hlsl, Language::Wgsl};

bool holds(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

std::string comments_of(const std::string& text) {
    std::string comments;
    for (const std::string_view line :
         split_lines(std::string_view(text).substr(text.find("\n\n")))) {
        comments += line.substr(std::min(line.find("//"), line.size()));
    }
    return comments;
}

TEST(ShaderText, HoldsOnlyTheFiltersAskedFor) {
    for (FilterSet filters = 1; filters <= kAllFilters; ++filters) {
        const auto asked = [&](Filter filter) { return (filters & filter_bit(filter)) != 0; };
        for (const bool soft : {false, true}) {
            const std::string text =
                receiver_library(kLanguages[filters % 3], {filters, soft}).value;
            SCOPED_TRACE(testing::Message() << "filters " << filters << ", soft " << soft);
            EXPECT_EQ(holds(text, "gnomon_pcf("), asked(Filter::Pcf));
            EXPECT_EQ(holds(text, "gnomon_soft("), asked(Filter::Pcf) && soft);
            EXPECT_EQ(holds(text, "GNOMON_HARD"), asked(Filter::Hard));
            EXPECT_EQ(holds(text, "gnomon_square("), asked(Filter::Square));
            EXPECT_EQ(holds(text, "gnomon_pcss("), asked(Filter::Pcss));
            EXPECT_EQ(holds(text, "gnomon_esm("), asked(Filter::Esm));
        }
    }
}

TEST(ShaderText, IsTheSameForTheSameRequest) {
    for (const Language language : kLanguages) {
        const ReceiverOptions request{filter_bit(Filter::Pcss) | filter_bit(Filter::Esm)};
        const std::string first = receiver_library(language, request).value;
        const std::string blur = command_shader(language, CommandShader::Blur).value;
        EXPECT_NE(receiver_library(language).value, first);
        EXPECT_EQ(receiver_library(language, request).value, first);
        EXPECT_EQ(command_shader(language, CommandShader::Blur).value, blur);
    }
}

TEST(ShaderText, KeepsItsLinesAndCommentsInEachLanguage) {
    const std::string glsl = receiver_library(Language::Glsl).value;
    ASSERT_GT(split_lines(comments_of(glsl)).size(), 50U);
    for (const Language language : kLanguages) {
        const std::string text = receiver_library(language).value;
        EXPECT_EQ(split_lines(text).size(), split_lines(glsl).size());
        EXPECT_EQ(comments_of(text), comments_of(glsl));
    }
}

TEST(ShaderText, CallsNothingOfALaterAccessorSet) {
    const Tokens tokens = tokenize(receiver_library(Language::Wgsl).value);
    std::set<std::string> known{"gnomon_data", "gnomon_load", "gnomon_gather"};
    for (size_t at = 1; at < tokens.size(); ++at) {
        const std::string& name = tokens[at].text;
        EXPECT_NE(name, "#");
        if (tokens[at - 1].text == "fn") {
            known.insert(name);
        }
        EXPECT_TRUE(!name.starts_with("gnomon_") || known.contains(name)) << name;
    }
}

TEST(ShaderText, BadRequestsAreRefused) {
    EXPECT_EQ(receiver_library(Language::Glsl, {0}).status.error, Error::InvalidArgument);
    EXPECT_EQ(receiver_library(Language::Glsl, {kAllFilters + 1}).status.error,
              Error::InvalidArgument);
    EXPECT_EQ(receiver_library(Language{3}).status.error, Error::InvalidArgument);
    EXPECT_EQ(command_shader(Language{3}, CommandShader::Copy).status.error,
              Error::InvalidArgument);
    EXPECT_EQ(command_shader(Language::Hlsl, CommandShader{4}).status.error,
              Error::InvalidArgument);
}

TEST(ShaderText, ThePlannerRefusesAnotherVersionAndWhatWasLeftOut) {
    std::string text = "// the host's own\n" + receiver_library(Language::Hlsl).value;
    EXPECT_TRUE(Planner::create({.shader_version = version_of(text)}));
    text.insert(text.find("version ") + 8, "9");
    const Status stale = Planner::create({.shader_version = version_of(text)}).status;
    EXPECT_TRUE(holds(stale.message, "version")) << stale.message;
    EXPECT_EQ(version_of("void main() {}"), 0U);

    const auto planner =
        Planner::create({.filters = filter_bit(Filter::Pcf), .soft_lights = false});
    EXPECT_TRUE(planner.value->add_light({}));
    EXPECT_FALSE(planner.value->add_light({.filter = {Filter::Hard}}));
    EXPECT_FALSE(planner.value->add_light({.angular_diameter = 0.01F}));
}

TEST(Translation, RespellsDeclarationsArraysAndReservedNames) {
    const char* glsl =
        "struct GnomonPair { vec2 a; uint b; };\n"
        "const float K[2] = float[2](1.0, 2.0);  // a vec2\n"
        "float f(GnomonPair pass, int point) { vec3 v = fract(g()); return K[point]; }\n";
    EXPECT_EQ(translate(glsl, Language::Glsl), glsl);
    EXPECT_EQ(
        translate(glsl, Language::Hlsl),
        "struct GnomonPair { float2 a; uint b; };\n"
        "static const float K[2] = {1.0, 2.0};  // a vec2\n"
        "float f(GnomonPair pass_, int point_) { float3 v = frac(g()); return K[point_]; }\n");
    EXPECT_EQ(translate(glsl, Language::Wgsl),
              "struct GnomonPair { a: vec2f, b: u32, }\n"
              "const K = array<f32, 2>(1.0, 2.0);  // a vec2\n"
              "fn f(pass_: GnomonPair, point: i32) -> f32 { var v: vec3f = fract(g()); return "
              "K[point]; }\n");
}

TEST(Pruning, KeepsABranchThatHasAnElse) {
    const std::string alone =
        "    if (x && y) {\n        if (z) {\n        } else {\n        }\n    }\n";
    const std::string paired = "    if (x) {\n        a();\n    } else {\n        b();\n    }\n";
    EXPECT_EQ(without_branches(alone + paired, "x"), paired);
}

}  // namespace
}  // namespace gnomon::shaders
