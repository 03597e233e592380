// The parts of the command shaders that the subset cannot say: bindings and entry points.
#pragma once

#include <string_view>

namespace gnomon::shaders {

struct Dialect {
    std::string_view version;
    std::string_view cover;
    std::string_view source;     // defines gnomon_load
    std::string_view constants;  // defines gnomon_constant
    std::string_view main;       // writes gnomon_depth
};

// GLSL 3.30 accepts the precisions that GLSL ES needs, so the two differ in their first line alone.
constexpr Dialect old_glsl_dialect(std::string_view version) {
    return {version,
            R"(
void main() {
    gl_Position = vec4(vec2(gl_VertexID % 2, gl_VertexID / 2) * 4.0 - 1.0, 0.5, 1.0);
}
)",
            R"(
uniform highp sampler2D gnomon_source;

highp float gnomon_load(highp ivec2 texel) {
    return texelFetch(gnomon_source, texel, 0).x;
}
)",
            R"(
layout(std140) uniform GnomonConstants {
    highp vec4 gnomon_constants[4];
};

highp vec4 gnomon_constant(int row) {
    return gnomon_constants[row];
}
)",
            R"(
void main() {
    gl_FragDepth = gnomon_depth(gl_FragCoord.xy);
}
)"};
}

// By Language.
inline constexpr Dialect kDialects[] = {
    {"#version 450\n",
     R"(
void main() {
#ifdef VULKAN
    int vertex = gl_VertexIndex;
#else
    int vertex = gl_VertexID;
#endif
    gl_Position = vec4(vec2(vertex % 2, vertex / 2) * 4.0 - 1.0, 0.5, 1.0);
}
)",
     R"(
layout(binding = 0) uniform sampler2D gnomon_source;

float gnomon_load(ivec2 texel) {
    return texelFetch(gnomon_source, texel, 0).x;
}
)",
     R"(
layout(binding = 1, std140) uniform GnomonConstants {
    vec4 gnomon_constants[4];
};

vec4 gnomon_constant(int row) {
    return gnomon_constants[row];
}
)",
     R"(
void main() {
    gl_FragDepth = gnomon_depth(gl_FragCoord.xy);
}
)"},

    {"",
     R"(
float4 main(uint vertex : SV_VertexID) : SV_Position {
    return float4(float2(vertex % 2u, vertex / 2u) * 4.0 - 1.0, 0.5, 1.0);
}
)",
     R"(
Texture2D<float> gnomon_source : register(t0);

float gnomon_load(int2 texel) {
    return gnomon_source.Load(int3(texel, 0));
}
)",
     R"(
cbuffer GnomonConstants : register(b1) {
    float4 gnomon_constants[4];
};

float4 gnomon_constant(int row) {
    return gnomon_constants[row];
}
)",
     R"(
float main(float4 position : SV_Position) : SV_Depth {
    return gnomon_depth(position.xy);
}
)"},

    {"",
     R"(
@vertex
fn main(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(vertex % 2u, vertex / 2u)) * 4.0 - 1.0, 0.5, 1.0);
}
)",
     R"(
@group(0) @binding(0) var gnomon_source: texture_depth_2d;

fn gnomon_load(texel: vec2i) -> f32 {
    return textureLoad(gnomon_source, texel, 0);
}
)",
     R"(
@group(0) @binding(1) var<uniform> gnomon_constants: array<vec4f, 4>;

fn gnomon_constant(row: i32) -> vec4f {
    return gnomon_constants[row];
}
)",
     R"(
@fragment
fn main(@builtin(position) position: vec4f) -> @builtin(frag_depth) f32 {
    return gnomon_depth(position.xy);
}
)"},

    old_glsl_dialect("#version 330\n"),
    old_glsl_dialect("#version 300 es\n"),
};

}  // namespace gnomon::shaders
