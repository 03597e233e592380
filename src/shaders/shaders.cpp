// Puts each text together: a heading, the source that is wanted, and the language's own parts.
#include "gnomon/shaders.h"

#include <charconv>

#include "shaders/dialects.h"
#include "shaders/prune.h"
#include "shaders/source.h"
#include "shaders/text.h"
#include "shaders/translate.h"

namespace gnomon::shaders {
namespace {

constexpr std::string_view kStamp = "// gnomon shaders, version ";

constexpr Status kUnknownLanguage{Error::InvalidArgument,
                                  "the language is not one of its enum's values"};

// By Filter.
constexpr std::string_view kFilterConstants[] = {"GNOMON_PCF", "GNOMON_HARD", "GNOMON_SQUARE",
                                                 "GNOMON_PCSS", "GNOMON_ESM"};
static_assert(kAllFilters + 1 == 1U << std::size(kFilterConstants));

constexpr std::string_view kPublicFunctions[] = {
    "gnomon_visibility", "gnomon_receiver", "gnomon_transparent_receiver", "gnomon_volume_receiver",
    "gnomon_geometric_normal"};

constexpr std::string_view kAccessors =
    R"(vec4 gnomon_data(uint row) { ... }  // 16 bytes of Plan::receiver_bytes
float gnomon_load(ivec2 texel) { ... }  // one depth of the atlas
vec4 gnomon_gather(vec2 uv) { ... }  // four depths of the atlas: a gather with no comparison
)";

std::string heading(std::string_view subject) {
    return std::string(kStamp) + std::to_string(kShaderVersion) + ": " + std::string(subject) +
           "\n";
}

std::string receiver_heading(Language language) {
    std::string text =
        heading("the receiver library.") +
        "//\n"
        "// Multiply a light's direct term by\n"
        "//     gnomon_visibility(light, gnomon_receiver(position, normal, pixel, camera))\n"
        "// Before this text, define\n";
    const std::string accessors = translate(kAccessors, language);
    for (const std::string_view line : split_lines(accessors)) {
        text.append("//     ").append(line);
    }
    return text;
}

std::string receiver_source(const ReceiverOptions& options) {
    std::string source = portable_source("receiver.glsl");
    source.erase(0, source.find("\n\n"));  // its own heading is for those who include it
    for (size_t i = 0; i < std::size(kFilterConstants); ++i) {
        if ((options.filters & filter_bit(static_cast<Filter>(i))) == 0) {
            source = without_branches(
                source, "gnomon_uses(kind, " + std::string(kFilterConstants[i]) + ")) {");
        }
    }
    if (!options.soft_lights) {
        source = without_branches(source, "GNOMON_SOFT_LIGHTS &&");
    }
    const std::string choices =
        "\nconst bool GNOMON_ATLAS = true;\nconst uint GNOMON_FILTERS = " +
        std::to_string(options.filters) +
        "u;\nconst bool GNOMON_SOFT_LIGHTS = " + (options.soft_lights ? "true;\n\n" : "false;\n\n");
    return reachable_from(choices + source.substr(source.find_first_not_of('\n')),
                          kPublicFunctions);
}

std::string fragment_shader(Language language, const std::string& helpers, std::string_view depth) {
    const std::string function =
        "\nfloat gnomon_depth(vec2 pixel) {\n    return " + std::string(depth) + ";\n}\n";
    return translate(helpers + function, language) +
           std::string(kDialects[static_cast<size_t>(language)].main);
}

}  // namespace

Result<std::string> receiver_library(Language language, const ReceiverOptions& options) {
    if (language > Language::Wgsl) {
        return {.status = kUnknownLanguage};
    }
    if (options.filters == 0 || (options.filters & ~kAllFilters) != 0) {
        return {
            .status = {Error::InvalidArgument,
                       "ReceiverOptions::filters must be the filter_bit of one filter or more"}};
    }
    return {receiver_heading(language) + translate(receiver_source(options), language)};
}

Result<std::string> command_shader(Language language, CommandShader shader) {
    if (language > Language::Wgsl) {
        return {.status = kUnknownLanguage};
    }
    const Dialect& dialect = kDialects[static_cast<size_t>(language)];
    std::string text(dialect.version);
    switch (shader) {
        case CommandShader::Cover:
            return {text.append(heading("one triangle over the viewport.")).append(dialect.cover)};
        case CommandShader::Clear:
            text.append(heading("the Clear command."));
            return {text + fragment_shader(language, "", "0.0")};
        case CommandShader::Copy:
            text.append(heading("the Copy command.")).append(dialect.source);
            return {text + fragment_shader(language, "", "gnomon_load(ivec2(pixel))")};
        case CommandShader::Blur:
            text.append(heading("the Blur command."))
                .append(dialect.source)
                .append(dialect.constants);
            return {text + fragment_shader(language, "\n" + portable_source("atlas/blur.glsl"),
                                           "gnomon_blur(pixel, gnomon_constants[0], "
                                           "gnomon_constants[1],\n                       "
                                           "gnomon_constants[2], gnomon_constants[3])")};
    }
    return {
        .status = {Error::InvalidArgument, "the command shader is not one of its enum's values"}};
}

uint32_t version_of(std::string_view text) {
    uint32_t version = 0;
    if (const size_t at = text.find(kStamp); at != std::string_view::npos) {
        std::from_chars(text.data() + at + kStamp.size(), text.data() + text.size(), version);
    }
    return version;
}

}  // namespace gnomon::shaders
