// Shader text for hosts that draw for themselves. The same request always gives the same text.
#pragma once

#include <string>
#include <string_view>

#include "gnomon/light.h"

namespace gnomon::shaders {

// Later releases may add values.
enum class Language : uint8_t {
    Glsl,  // for Vulkan and OpenGL 4.5 alike
    Hlsl,  // shader model 5.0 and later
    Wgsl,
    Glsl330,  // OpenGL 3.3
    Essl300,  // OpenGL ES 3.0 and WebGL 2; the host's default precisions are left as they are
};

// How the receiver library reaches the planner's bytes. With Buffer and Texture the text declares
// these, for the methods that it holds, at consecutive bindings:
//
//   rays    gnomon_ray_words   what Plan::uploads fill
//   atlas   gnomon_map_rows    Plan::receiver_bytes
//           gnomon_atlas       the atlas, with no comparison or filter (WGSL: unfilterable-float)
//           gnomon_sampler     WGSL and HLSL only; in HLSL its register has the atlas's number
//
// Glsl330 and Essl300 have no bindings: set those uniforms by name.
enum class Accessors : uint8_t {
    Host,     // the host defines the functions that the text's first lines give, before the text
    Buffer,   // storage buffers; in Glsl330, RGBA32UI buffer textures. Essl300 has neither
    Texture,  // RGBA32UI textures, kDataTextureWidth texels wide and unfiltered
};

// Give the planner the same filters, soft lights and methods, and it refuses the lights that this
// text cannot show. What is left out is absent from the text.
struct ReceiverOptions {
    FilterSet filters = kAllFilters;  // of the atlas
    bool soft_lights = true;          // soft shadows, for lights that have a size
    // The atlas, rays or both. Pages are in gnomon/vulkan.glsl alone, so their bit adds nothing.
    MethodSet methods = method_bit(Method::Atlas);
    bool translucent = true;  // rays' partial and coloured shadows
    Accessors accessors = Accessors::Host;
    uint32_t group = 0;  // Vulkan's set, HLSL's space or WGSL's group; 0 on OpenGL and Direct3D 11
    uint32_t binding = 0;  // the first
    bool compact = false;  // no comments or indentation, for text that is downloaded
};

// gnomon_visibility and what it needs, to go before the host's shading code. It has no #version.
// Refuses a `group` or a `binding` where the text declares none.
GNOMON_API Result<std::string> receiver_library(Language language,
                                                const ReceiverOptions& options = {});

// Any command but Draw is three vertices with no attributes, through Cover and the fragment shader
// of its name, with no culling and a depth test that always passes.
enum class CommandShader : uint8_t {
    Cover,  // the vertex shader
    Clear,  // no bindings
    Copy,   // binding 0: the texture that is not the command's target
    Blur,   // the same, and binding 1: a uniform buffer that holds Command::constants
};

// A whole shader, whose entry point is `main`. Bindings are in set or group 0; in HLSL, t0 and b1.
// Glsl330 and Essl300 name them gnomon_source and GnomonConstants.
GNOMON_API Result<std::string> command_shader(Language language, CommandShader shader);

// The version of a text that either function gave, in any release; 0 if it holds no such text.
// For PlannerOptions::shader_version.
GNOMON_API uint32_t version_of(std::string_view text);

}  // namespace gnomon::shaders
