// Obeys the directives of shader source. It includes from shaders/gnomon, as built into the
// library.
#pragma once

#include "shaders/text.h"

namespace gnomon::shaders {

struct Preprocessed {
    Tokens tokens;
    std::string error;  // with the file and line; empty on success
};

Preprocessed preprocess(std::string_view source);

}  // namespace gnomon::shaders
