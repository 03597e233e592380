#include "cli/shader.h"

#include <cstdio>

#include "gnomon/shaders.h"

namespace gnomon::cli {
namespace {

MethodSet read_methods(const Value& list) {
    MethodSet methods = 0;
    for (const Value& name : list.split(',')) {
        if (name.text == "paged") name.refuse("rays|atlas; for pages, include gnomon/vulkan.glsl");
        methods |= method_bit(name.choice("rays|atlas") == 0 ? Method::Rays : Method::Atlas);
    }
    return methods;
}

FilterSet read_filters(const Value& list) {
    FilterSet filters = 0;
    for (const Value& name : list.split(',')) {
        filters |= filter_bit(static_cast<Filter>(name.choice("pcf|hard|square|pcss|esm")));
    }
    return filters;
}

shaders::ReceiverOptions receiver_options(const Request& request) {
    const Flags& flags = request.flags;
    shaders::ReceiverOptions options{.soft_lights = !request.has("--no-soft-lights"),
                                     .translucent = !request.has("--no-translucent"),
                                     .compact = request.has("--compact")};
    if (const auto value = find(flags, "--maps")) options.methods = read_methods(*value);
    if (const auto value = find(flags, "--filter")) options.filters = read_filters(*value);
    if (const auto value = find(flags, "--accessors")) {
        options.accessors = static_cast<shaders::Accessors>(value->choice(kShaderAccessors));
    }
    if (const auto value = find(flags, "--group")) options.group = value->whole(0, 255);
    if (const auto value = find(flags, "--binding")) options.binding = value->whole(0, 65535);

    const bool rays = (options.methods & method_bit(Method::Rays)) != 0;
    if (!options.soft_lights && (options.filters & filter_bit(Filter::Pcf)) == 0) {
        refuse_idle("--no-soft-lights", "--filter pcf");
    }
    if (!options.translucent && !rays) refuse_idle("--no-translucent", "--maps rays");
    return options;
}

Result<std::string> shader_text(const Request& request) {
    const std::optional<Value> name = find(request.flags, "--lang");
    if (!name) throw UsageError(std::string("shader needs --lang ") + kShaderLanguages);
    const auto language = static_cast<shaders::Language>(name->choice(kShaderLanguages));
    const std::optional<Value> part = find(request.flags, "--part");
    const size_t position = part ? part->choice(kShaderParts) : 0;
    if (position == 0) return shaders::receiver_library(language, receiver_options(request));

    for (const auto& [flag, text] : request.flags) {
        if (flag != "--lang" && flag != "--part") refuse_idle(flag, "--part receiver");
    }
    return shaders::command_shader(language, static_cast<shaders::CommandShader>(position - 1));
}

}  // namespace

void run_shader(const Request& request) {
    const auto refuse = [](const char* message) { throw UsageError(message); };
    if (std::fputs(shader_text(request).or_else(refuse).c_str(), stdout) == EOF) {
        throw std::runtime_error("cannot write to standard output");
    }
}

}  // namespace gnomon::cli
