// What the shader texts hold, with no GPU.
#include <set>

#include <gtest/gtest.h>

#include "gnomon/planner.h"
#include "gnomon/shaders.h"
#include "shaders/text.h"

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

TEST(ShaderText, HoldsOnlyTheMethodsAskedFor) {
    constexpr MethodSet kAtlas = method_bit(Method::Atlas);
    constexpr MethodSet kRays = method_bit(Method::Rays);
    for (const Language language :
         {Language::Glsl, Language::Hlsl, Language::Wgsl, Language::Glsl330, Language::Essl300}) {
        for (const MethodSet methods : {kAtlas, kRays, kAtlas | kRays}) {
            const Result<std::string> text = receiver_library(language, {.methods = methods});
            ASSERT_TRUE(text) << text.status.message;
            EXPECT_EQ(holds(text.value, "gnomon_data("), methods != kRays);
            EXPECT_EQ(holds(text.value, "gnomon_words("), methods != kAtlas);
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

TEST(ShaderText, KeepsItsCommentsInEachLanguage) {
    const std::string glsl = receiver_library(Language::Glsl).value;
    ASSERT_GT(split_lines(comments_of(glsl)).size(), 50U);
    for (const Language language : kLanguages) {
        const std::string text = receiver_library(language).value;
        EXPECT_EQ(comments_of(text), comments_of(glsl));
    }
}

TEST(ShaderText, CallsOnlyTheAccessorsThatItNames) {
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

TEST(ShaderText, CompactTextKeepsEveryTokenAndItsVersion) {
    const auto words_of = [](const std::string& text) {
        std::vector<std::string> words;
        for (const Token& token : tokenize(text)) {
            words.push_back(token.text);
        }
        return words;
    };
    for (const Language language : {Language::Essl300, Language::Wgsl}) {
        const std::string full = receiver_library(language).value;
        const std::string compact = receiver_library(language, {.compact = true}).value;
        EXPECT_EQ(words_of(compact), words_of(full));
        EXPECT_EQ(compact.rfind("//"), 0U);
        EXPECT_LT(compact.size(), full.size() * 2 / 3);
        EXPECT_EQ(version_of(compact), kShaderVersion);
    }
}

TEST(ShaderText, BindsReadyMadeAccessorsWhereAsked) {
    const ReceiverOptions options{.accessors = Accessors::Buffer, .group = 2, .binding = 5};
    for (const auto& [language, binding] :
         {std::pair{Language::Glsl, "layout(set = 2, binding = 6) uniform sampler2D gnomon_atlas"},
          {Language::Hlsl, "gnomon_map_rows : register(t5, space2)"},
          {Language::Wgsl, "@group(2) @binding(7) var gnomon_sampler"}}) {
        EXPECT_TRUE(holds(receiver_library(language, options).value, binding)) << binding;
    }
}

TEST(ShaderText, BadRequestsAreRefused) {
    for (const ReceiverOptions& options : {ReceiverOptions{.methods = 0},
                                           {.methods = method_bit(Method::Pages)},
                                           {.methods = ~0U},
                                           {.accessors = Accessors::Buffer},
                                           {.accessors = Accessors{3}},
                                           {.accessors = Accessors::Texture, .binding = 1}}) {
        EXPECT_EQ(receiver_library(Language::Essl300, options).status.error,
                  Error::InvalidArgument);
    }
    EXPECT_EQ(receiver_library(Language::Wgsl, {.group = 1}).status.error, Error::InvalidArgument);
    EXPECT_EQ(receiver_library(Language::Glsl, {0}).status.error, Error::InvalidArgument);
    EXPECT_EQ(receiver_library(Language::Glsl, {kAllFilters + 1}).status.error,
              Error::InvalidArgument);
    EXPECT_EQ(receiver_library(Language{5}).status.error, Error::InvalidArgument);
    EXPECT_EQ(command_shader(Language{5}, CommandShader::Copy).status.error,
              Error::InvalidArgument);
    EXPECT_EQ(command_shader(Language::Hlsl, CommandShader{4}).status.error,
              Error::InvalidArgument);
}

TEST(ShaderText, ThePlannerRefusesAnotherVersionAndWhatWasLeftOut) {
    std::string text = "// the host's own\n" + receiver_library(Language::Hlsl).value;
    EXPECT_TRUE(
        Planner::create({.conventions = kVulkanConventions, .shader_version = version_of(text)}));
    text.insert(text.find("version ") + 8, "9");
    const Status stale =
        Planner::create({.conventions = kVulkanConventions, .shader_version = version_of(text)})
            .status;
    EXPECT_TRUE(holds(stale.message, "version")) << stale.message;
    EXPECT_EQ(version_of("void main() {}"), 0U);

    const auto planner = Planner::create({.conventions = kVulkanConventions,
                                          .filters = filter_bit(Filter::Pcf),
                                          .soft_lights = false});
    EXPECT_TRUE(planner.value->add_light({}));
    EXPECT_FALSE(planner.value->add_light({.filter = {Filter::Hard}}));
    EXPECT_FALSE(planner.value->add_light({.angular_diameter = 0.01F}));
}

}  // namespace
}  // namespace gnomon::shaders
