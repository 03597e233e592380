// Shader text as C strings.
#include "c/call.h"

namespace gnomon::c {
namespace {

Status keep_text(const Result<std::string>& made, char** text) {
    if (made) {
        *text = new char[made.value.size() + 1];
        std::copy_n(made.value.c_str(), made.value.size() + 1, *text);
    }
    return made.status;
}

}  // namespace

extern "C" {

gnomon_status gnomon_receiver_library(gnomon_language language,
                                      const gnomon_receiver_options* options, char** text) {
    GNOMON_NEED_RESULT(text);
    GNOMON_NEED(options);
    return guard([&] {
        return keep_text(shaders::receiver_library(as<shaders::Language>(language),
                                                   as<shaders::ReceiverOptions>(*options)),
                         text);
    });
}

gnomon_status gnomon_command_shader_text(gnomon_language language, gnomon_command_shader shader,
                                         char** text) {
    GNOMON_NEED_RESULT(text);
    return guard([&] {
        return keep_text(shaders::command_shader(as<shaders::Language>(language),
                                                 as<shaders::CommandShader>(shader)),
                         text);
    });
}

void gnomon_free_text(char* text) {
    delete[] text;
}

uint32_t gnomon_version_of(const char* text) {
    return text != nullptr ? shaders::version_of(text) : 0;
}

}  // extern "C"
}  // namespace gnomon::c
