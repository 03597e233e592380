#include "cli/shader.h"

#include <cstdio>

#include "gnomon/shaders.h"

namespace gnomon::cli {
namespace {

shaders::ReceiverOptions receiver_options(const Request& request) {
    shaders::ReceiverOptions options{.soft_lights = !request.has("--no-soft-lights")};
    if (const std::optional<Value> filters = find(request.flags, "--filter")) {
        options.filters = 0;
        for (const Value& name : filters->split(',')) {
            options.filters |=
                filter_bit(static_cast<Filter>(name.choice("pcf|hard|square|pcss|esm")));
        }
    }
    if (!options.soft_lights && (options.filters & filter_bit(Filter::Pcf)) == 0) {
        refuse_idle("--no-soft-lights", "--filter pcf");
    }
    return options;
}

Result<std::string> shader_text(const Request& request) {
    const std::optional<Value> name = find(request.flags, "--lang");
    if (!name) throw UsageError(std::string("shader needs --lang ") + kShaderLanguages);
    const auto language = static_cast<shaders::Language>(name->choice(kShaderLanguages));
    const std::optional<Value> part = find(request.flags, "--part");
    const size_t position = part ? part->choice(kShaderParts) : 0;
    if (position == 0) return shaders::receiver_library(language, receiver_options(request));

    for (const char* flag : {"--filter", "--no-soft-lights"}) {
        if (request.has(flag)) refuse_idle(flag, "--part receiver");
    }
    return shaders::command_shader(language, static_cast<shaders::CommandShader>(position - 1));
}

}  // namespace

void run_shader(const Request& request) {
    const auto fail = [](const char* message) { throw std::runtime_error(message); };
    if (std::fputs(shader_text(request).or_else(fail).c_str(), stdout) == EOF) {
        fail("cannot write to standard output");
    }
}

}  // namespace gnomon::cli
