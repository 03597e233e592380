// Runs a fragment shader that writes depth: GLSL and HLSL on Vulkan, and WGSL on WebGPU.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "gnomon/planner.h"
#include "gnomon/shaders.h"

namespace gnomon::test {

struct Depths {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<float> texels;
};

struct ShaderInputs {
    const Depths& source;                // binding 0; in WGSL its sampler is binding 3
    std::array<float, 16> constants{};   // binding 1
    std::span<const std::byte> storage;  // binding 2
};

class Runner {
public:
    virtual ~Runner() = default;

    // Draws the language's Cover over part of a target of zeros, of the source's size.
    virtual Depths run(const std::string& fragment, const ShaderInputs& inputs,
                       const Rect& part) = 0;
};

std::unique_ptr<Runner> make_runner(shaders::Language language);

// The three accessors, over those bindings.
std::string accessors_for(shaders::Language language);

}  // namespace gnomon::test
