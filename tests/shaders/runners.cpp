#include "shaders/runners.h"

#include <cmath>
#include <cstring>

#include "gpu/instance.h"
#include "shaders/dialects.h"
#include "shaders/translate.h"

namespace gnomon::test {
namespace {

using shaders::Language;

constexpr size_t kTextureRowBytes = size_t{kDataTextureWidth} * 16;

std::string translated(const std::string& source, Language language) {
    const shaders::Translation translation = shaders::translate(source, language);
    if (!translation.error.empty()) {
        throw std::runtime_error(translation.error);
    }
    return translation.text;
}

// By Language. A group is a row of 64 texels, and binding 3 takes them.
constexpr std::string_view kComputeMains[] = {R"(
layout(local_size_x = 64) in;
layout(binding = 3, std430) buffer Results { float results[]; };
void main() {
    uvec2 at = gl_GlobalInvocationID.xy;
    results[64u * at.y + at.x] = gnomon_depth(vec2(at) + 0.5);
})",
                                              R"(
RWStructuredBuffer<float> results : register(u3);
[numthreads(64, 1, 1)]
void main(uint3 at : SV_DispatchThreadID) {
    results[64u * at.y + at.x] = gnomon_depth(float2(at.xy) + 0.5);
})",
                                              R"(
@group(0) @binding(3) var<storage, read_write> results: array<f32>;
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) at: vec3u) {
    results[64u * at.y + at.x] = gnomon_depth(vec2f(at.xy) + 0.5);
})"};

std::string whole_shader(Language language, const std::string& text,
                         Stage stage = Stage::Fragment) {
    const shaders::Dialect& dialect = shaders::kDialects[static_cast<size_t>(language)];
    return std::string(dialect.version)
        .append(text)
        .append(stage == Stage::Compute ? kComputeMains[static_cast<size_t>(language)]
                                        : dialect.main);
}

}  // namespace

std::string cover_in(Language language) {
    return shaders::command_shader(language, shaders::CommandShader::Cover).value;
}

std::vector<std::byte> whole_rows(std::span<const std::byte> bytes) {
    std::vector<std::byte> rows(bytes.begin(), bytes.end());
    rows.resize((bytes.size() / kTextureRowBytes + 1) * kTextureRowBytes);
    return rows;
}

uint32_t texture_height(std::span<const std::byte> rows) {
    return static_cast<uint32_t>(rows.size() / kTextureRowBytes);
}

Depths like(const Depths& source, const void* texels) {
    Depths depths = source;
    std::memcpy(depths.texels.data(), texels, depths.texels.size() * sizeof(float));
    return depths;
}

std::string fragment_in(Language language, const std::string& source) {
    return whole_shader(language, translated(source, language));
}

std::string probe_in(Language language, const std::string& source, shaders::ReceiverOptions options,
                     Stage stage) {
    if (language == Language::Essl300) {
        options.accessors = shaders::Accessors::Texture;
    }
    if (language <= Language::Wgsl) {
        options.binding = options.accessors == shaders::Accessors::Buffer ? 2 : 6;
        options.binding += (options.methods & method_bit(Method::Rays)) == 0 ? 1 : 0;
    }
    // The probe needs the library's declarations, but not their text a second time.
    const std::string probe = translated(R"(#include "surface.glsl"
float gnomon_visibility(uint light, GnomonReceiver receiver);
vec3 gnomon_transmittance(uint light, GnomonReceiver receiver);
// The probe.
)" + source,
                                         language);
    const auto fail = [](const char* message) { throw std::runtime_error(message); };
    return whole_shader(language,
                        shaders::receiver_library(language, options).or_else(fail) +
                            probe.substr(probe.find("// The probe.")),
                        stage);
}

float greatest_difference(const Depths& a, const Depths& b) {
    float greatest = 0.0F;
    for (size_t i = 0; i < a.texels.size(); ++i) {
        const float difference = std::abs(a.texels[i] - b.texels[i]);
        greatest = std::max(greatest, std::isnan(difference) ? 1.0F : difference);
    }
    return greatest;
}

void Languages::SetUpTestSuite() {
    runners.push_back(make_vulkan_runner(Language::Glsl));
    runners.push_back(make_vulkan_runner(Language::Hlsl));
    runners.push_back(make_webgpu_runner());
    runners.push_back(make_opengl_runner(Language::Glsl330));
    runners.push_back(make_opengl_runner(Language::Essl300));
}

void Languages::TearDown() {
    EXPECT_EQ(gpu::take_validation_messages().size(), 0U);
}

}  // namespace gnomon::test
