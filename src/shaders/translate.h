// Rewrites the GLSL subset that shaders/gnomon/receiver.glsl describes. It changes tokens where
// they stand, so names, comments and layout survive. A name that the language reserves gains a `_`.
#pragma once

#include "gnomon/shaders.h"

namespace gnomon::shaders {

std::string translate(std::string_view glsl, Language language);

}  // namespace gnomon::shaders
