#include "shaders/translate.h"

#include "shaders/parser.h"
#include "shaders/preprocess.h"

namespace gnomon::shaders {

Translation translate(std::string_view glsl, Language language,
                      std::span<const std::string_view> roots) {
    Preprocessed source = preprocess(glsl);
    if (!source.error.empty()) {
        return {.error = source.error};
    }
    Module module{language};
    Parser parser{module, Reader(std::move(source.tokens))};
    parse_declarations(parser);
    if (!parser.in.error().empty()) {
        return {.error = parser.in.error()};
    }
    std::string text = reachable_from(module.output, roots);
    return {text.erase(0, text.find_first_not_of('\n')) + "\n"};
}

}  // namespace gnomon::shaders
