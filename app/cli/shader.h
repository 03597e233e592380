// gnomon shader: prints the receiver library, or one of the command shaders.
#pragma once

#include "cli/request.h"

namespace gnomon::cli {

inline constexpr const char* kShaderLanguages = "glsl|hlsl|wgsl|glsl330|essl300";
inline constexpr const char* kShaderAccessors = "host|buffer|texture";
inline constexpr const char* kShaderParts = "receiver|cover|clear|copy|blur";

void run_shader(const Request& request);

}  // namespace gnomon::cli
