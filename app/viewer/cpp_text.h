// The current settings as C++ for a host to paste.
#pragma once

#include <string>

#include "renderer/methods.h"

namespace gnomon::viewer {

// Statements that fill in `options`, `frame`, and `light0`, `light1` and so on. Defaults are left
// out, and numbers read back exactly.
std::string cpp_text(const renderer::Settings& settings, const renderer::Methods& methods,
                     std::span<const LightOptions> lights);

}  // namespace gnomon::viewer
