// Shader text for hosts that draw for themselves. The same request always gives the same text.
#pragma once

#include <string>
#include <string_view>

#include "gnomon/light.h"

namespace gnomon::shaders {

enum class Language : uint8_t {
    Glsl,  // for Vulkan and OpenGL 4.5 alike
    Hlsl,
    Wgsl,
};

// Give the planner the same, and it refuses the lights that this text cannot show.
struct ReceiverOptions {
    FilterSet filters = kAllFilters;
    bool soft_lights = true;  // PCF's soft shadows, for lights that have a size
};

// gnomon_visibility and what it needs. The text declares no bindings: it goes after the host's
// three accessors, whose signatures its first lines give.
Result<std::string> receiver_library(Language language, const ReceiverOptions& options = {});

// Any command but Draw is three vertices with no attributes, through Cover and the fragment shader
// of its name, with no culling and a depth test that always passes.
enum class CommandShader : uint8_t {
    Cover,  // the vertex shader
    Clear,  // no bindings
    Copy,   // binding 0: the texture that is not the command's target
    Blur,   // the same, and binding 1: a uniform buffer that holds Command::constants
};

// A whole shader, whose entry point is `main`. Bindings are in set or group 0; in HLSL, t0 and b1.
Result<std::string> command_shader(Language language, CommandShader shader);

// The version of a text that either function gave, in any release; 0 if it holds no such text.
// For PlannerOptions::shader_version.
uint32_t version_of(std::string_view text);

}  // namespace gnomon::shaders
