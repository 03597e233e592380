// Puts each text together: a heading, the source that is wanted, and the language's own parts.
#include "gnomon/shaders.h"

#include <charconv>

#include "shaders/accessors.h"
#include "shaders/dialects.h"
#include "shaders/spelling.h"
#include "shaders/text.h"
#include "shaders/translate.h"

namespace gnomon::shaders {
namespace {

constexpr std::string_view kStamp = "// gnomon shaders, version ";

// What a host may call or read.
constexpr std::string_view kPublic[] = {
    "gnomon_visibility",       "gnomon_transmittance",        "gnomon_ray_cost",
    "gnomon_receiver",         "gnomon_transparent_receiver", "gnomon_volume_receiver",
    "gnomon_geometric_normal", "gnomon_raster_receiver",      "gnomon_from_view",
    "gnomon_forward_receiver"};

Status bad_request(const char* message) {
    return {Error::InvalidArgument, message};
}

Status check_language(Language language) {
    return language <= Language::Essl300
               ? Status{}
               : bad_request("the language is not one of its enum's values");
}

Status check_request(Language language, const ReceiverOptions& options) {
    if ((options.filters == 0 && holds_method(options, Method::Atlas)) ||
        (options.filters & ~kAllFilters) != 0) {
        return bad_request("ReceiverOptions::filters must be the filter_bit of one filter or more");
    }
    if ((options.methods & ~kAllMethods) != 0 ||
        !(holds_method(options, Method::Atlas) || holds_method(options, Method::Rays))) {
        return bad_request(
            "ReceiverOptions::methods must hold the method_bit of the atlas, of rays or of both; "
            "for pages, include gnomon/vulkan.glsl");
    }
    if (options.accessors > Accessors::Texture) {
        return bad_request("ReceiverOptions::accessors is not one of its enum's values");
    }
    if (options.accessors == Accessors::Buffer && language == Language::Essl300) {
        return bad_request("GLSL ES 3.00 cannot read a buffer: ask for texture accessors");
    }
    if ((options.group != 0 || options.binding != 0) &&
        (options.accessors == Accessors::Host || is_old_glsl(language))) {
        return bad_request(
            "a group or a binding needs buffer or texture accessors, in a language that has "
            "bindings; in GLSL 3.30 and GLSL ES 3.00, set the uniforms by name");
    }
    return check_language(language);
}

// Only a fault in shaders/gnomon makes a translation fail, so one message serves a whole run.
Result<std::string> framed(const std::string& head, const Translation& translation,
                           std::string_view tail = "") {
    if (!translation.error.empty()) {
        static const std::string message = "cannot translate " + translation.error;
        return {.status = {Error::Unsupported, message.c_str()}};
    }
    return {head + "\n" + translation.text + std::string(tail)};
}

std::string heading(std::string_view subject) {
    return std::string(kStamp) + std::to_string(kShaderVersion) + ": " + std::string(subject) +
           "\n";
}

// How to call the library; then its accessors, or what the host's must be.
std::string receiver_preface(Language language, const ReceiverOptions& options) {
    std::string text =
        "//\n"
        "// Multiply a light's direct term by\n"
        "//     gnomon_visibility(light, gnomon_receiver(position, normal, pixel, camera))\n";
    if (options.accessors != Accessors::Host) {
        return text + "\n" + ready_made_accessors(language, options);
    }
    text += "// Before this text, define\n";
    const std::string stubs =
        translate(replaced(accessor_prototypes(language, options), ";", " {}"), language).text;
    for (const std::string_view line : split_lines(stubs)) {
        text += "//     " + replaced(std::string(line), "{}", "{ ... }");
    }
    return text;
}

std::string receiver_source(Language language, const ReceiverOptions& options) {
    std::string source = accessor_prototypes(language, options);
    source += "#define GNOMON_FILTERS " + std::to_string(options.filters) + "u\n";
    source += options.soft_lights ? "#define GNOMON_SOFT_LIGHTS true\n"
                                  : "#define GNOMON_SOFT_LIGHTS false\n";
    if (holds_method(options, Method::Atlas)) {
        source += "#define GNOMON_ATLAS true\n";
    }
    if (holds_method(options, Method::Rays)) {
        source += "#define GNOMON_RAYS true\n";
        source += options.translucent ? "#define GNOMON_TRANSLUCENT true\n"
                                      : "#define GNOMON_TRANSLUCENT false\n";
    }
    if (language == Language::Glsl) {
        source += "#define GNOMON_STACK_IN_MEMORY\n";
    }
    if (is_old_glsl(language)) {
        source += "#define GNOMON_NO_GATHER\n";
    }
    return source + "#include \"receiver.glsl\"\n";
}

// `source` may call gnomon_load, and defines gnomon_depth.
Result<std::string> fragment_shader(const std::string& head, std::string_view source,
                                    Language language) {
    return framed(head,
                  translate("float gnomon_load(ivec2 texel);\n" + std::string(source), language),
                  kDialects[static_cast<size_t>(language)].main);
}

}  // namespace

Result<std::string> receiver_library(Language language, const ReceiverOptions& options) {
    if (const Status status = check_request(language, options); !status) {
        return {.status = status};
    }
    Result<std::string> text =
        framed(receiver_preface(language, options),
               translate(receiver_source(language, options), language, kPublic));
    if (text) {
        text.value = heading("the receiver library.") +
                     (options.compact ? compacted(text.value) : text.value);
    }
    return text;
}

Result<std::string> command_shader(Language language, CommandShader shader) {
    if (const Status status = check_language(language); !status) {
        return {.status = status};
    }
    const Dialect& dialect = kDialects[static_cast<size_t>(language)];
    std::string head(dialect.version);
    switch (shader) {
        case CommandShader::Cover:
            return {head.append(heading("one triangle over the viewport.")).append(dialect.cover)};
        case CommandShader::Clear:
            head.append(heading("the Clear command."));
            return fragment_shader(head, "float gnomon_depth(vec2 pixel) { return 0.0; }",
                                   language);
        case CommandShader::Copy:
            head.append(heading("the Copy command.")).append(dialect.source);
            return fragment_shader(
                head, "float gnomon_depth(vec2 pixel) { return gnomon_load(ivec2(pixel)); }",
                language);
        case CommandShader::Blur:
            head.append(heading("the Blur command."))
                .append(dialect.source)
                .append(dialect.constants);
            return fragment_shader(head, R"(vec4 gnomon_constant(int row);
#include "atlas/blur.glsl"

float gnomon_depth(vec2 pixel) {
    return gnomon_blur(pixel, gnomon_constant(0), gnomon_constant(1), gnomon_constant(2),
                       gnomon_constant(3));
})",
                                   language);
    }
    return {.status = bad_request("the command shader is not one of its enum's values")};
}

uint32_t version_of(std::string_view text) {
    uint32_t version = 0;
    if (const size_t at = text.find(kStamp); at != std::string_view::npos) {
        std::from_chars(text.data() + at + kStamp.size(), text.data() + text.size(), version);
    }
    return version;
}

}  // namespace gnomon::shaders
