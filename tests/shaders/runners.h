// Runs a fragment shader that writes depth: GLSL 4.50 and HLSL on Vulkan, WGSL on WebGPU, and the
// older GLSLs on OpenGL.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include <gtest/gtest.h>

#include "gnomon/planner.h"
#include "gnomon/shaders.h"

namespace gnomon::test {

inline constexpr shaders::Language kAllLanguages[] = {
    shaders::Language::Glsl, shaders::Language::Hlsl, shaders::Language::Wgsl,
    shaders::Language::Glsl330, shaders::Language::Essl300};
inline constexpr const char* kLanguageNames[] = {"GLSL", "HLSL", "WGSL", "GLSL 3.30", "GLSL ES"};

struct Depths {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<float> texels;
};

// Bindings 0 and 1 are the command shaders'. From 2 come the buffer accessors' resources, for rays
// and the atlas, and from 6 the texture accessors'.
struct ShaderInputs {
    const Depths& source;  // and the atlas
    std::array<float, 16> constants{};
    std::span<const std::byte> map_rows;
    std::span<const std::byte> ray_words;
};

class Runner {
public:
    virtual ~Runner() = default;

    // Draws the language's Cover over part of a target of zeros, of the source's size.
    virtual Depths run(const std::string& fragment, const ShaderInputs& inputs,
                       const Rect& part) = 0;
    // Runs a Stage::Compute probe of rays, for each texel of a source that is 64 wide.
    virtual Depths dispatch(const std::string& /*compute*/, const ShaderInputs& /*inputs*/) {
        throw std::runtime_error("this language has no compute stage");
    }
};

std::unique_ptr<Runner> make_vulkan_runner(shaders::Language language);
std::unique_ptr<Runner> make_webgpu_runner();
std::unique_ptr<Runner> make_opengl_runner(shaders::Language language);

// For the runners.
std::string cover_in(shaders::Language language);
// Padded to whole rows of a data texture, and never empty.
std::vector<std::byte> whole_rows(std::span<const std::byte> bytes);
uint32_t texture_height(std::span<const std::byte> rows);
Depths like(const Depths& source, const void* texels);

// A whole shader. `source` is in the translator's subset, and defines gnomon_depth.
std::string fragment_in(shaders::Language language, const std::string& source);
enum class Stage : uint8_t { Fragment, Compute };
// The same, after the receiver library with ready-made accessors at the runners' bindings.
std::string probe_in(shaders::Language language, const std::string& source,
                     shaders::ReceiverOptions options, Stage stage = Stage::Fragment);

float greatest_difference(const Depths& a, const Depths& b);

class Languages : public testing::Test {
protected:
    static void SetUpTestSuite();
    static void TearDownTestSuite() { runners.clear(); }
    void TearDown() override;

    static Runner& runner(shaders::Language language) {
        return *runners[static_cast<size_t>(language)];
    }

    // What GLSL gives, once the others are seen to agree.
    template <class Text>
    static Depths run_all(const Text& text_in, const ShaderInputs& inputs, const Rect& part,
                          float tolerance) {
        Depths glsl = runners[0]->run(text_in(shaders::Language::Glsl), inputs, part);
        for (size_t i = 1; i < runners.size(); ++i) {
            const Depths other = runners[i]->run(text_in(kAllLanguages[i]), inputs, part);
            EXPECT_LE(greatest_difference(glsl, other), tolerance) << kLanguageNames[i];
        }
        return glsl;
    }

private:
    static inline std::vector<std::unique_ptr<Runner>> runners;  // by Language
};

}  // namespace gnomon::test
