#include "shaders/accessors.h"

#include "gnomon/planner.h"
#include "shaders/spelling.h"
#include "shaders/text.h"

namespace gnomon::shaders {
namespace {

// A resource of 16-byte rows: its declaration, and the expression that reads `row` of it.
struct RowSource {
    std::string_view declaration;
    std::string_view read;
};

// $AT is a resource's binding, and $NAME its name. $TEXEL is the two coordinates of `row`.
struct AccessorDialect {
    RowSource buffer;
    RowSource texture;
    std::string_view words;  // these two return $READ
    std::string_view data;
    std::string_view atlas;
};

constexpr RowSource kGlslTexture = {"$ATuniform highp usampler2D $NAME;\n",
                                    "texelFetch($NAME, ivec2($TEXEL), 0)"};

constexpr AccessorDialect kGlslAccessors = {
    .buffer = {"$ATlayout(std430) readonly restrict buffer $NAME_block { uvec4 $NAME[]; };\n",
               "$NAME[row]"},
    .texture = kGlslTexture,
    .words = "uvec4 gnomon_words(uint row) { return $READ; }\n",
    .data = "vec4 gnomon_data(uint row) { return uintBitsToFloat($READ); }\n",
    .atlas = R"($ATuniform sampler2D gnomon_atlas;
float gnomon_load(ivec2 texel) { return texelFetch(gnomon_atlas, texel, 0).x; }
vec4 gnomon_gather(vec2 uv) { return textureGather(gnomon_atlas, uv); }
)"};

// GLSL 3.30 accepts a precision, and ignores it.
constexpr AccessorDialect kOldGlslAccessors = {
    .buffer = {"uniform usamplerBuffer $NAME;\n", "texelFetch($NAME, int(row))"},
    .texture = kGlslTexture,
    .words = "highp uvec4 gnomon_words(highp uint row) { return $READ; }\n",
    .data = "highp vec4 gnomon_data(highp uint row) { return uintBitsToFloat($READ); }\n",
    .atlas = R"(uniform highp sampler2D gnomon_atlas;
highp float gnomon_load(highp ivec2 texel) { return texelFetch(gnomon_atlas, texel, 0).x; }
)"};

constexpr AccessorDialect kHlslAccessors = {
    .buffer = {"StructuredBuffer<uint4> $NAME : register(t$AT);\n", "$NAME[row]"},
    .texture = {"Texture2D<uint4> $NAME : register(t$AT);\n", "$NAME.Load(int3($TEXEL, 0))"},
    .words = "uint4 gnomon_words(uint row) { return $READ; }\n",
    .data = "float4 gnomon_data(uint row) { return asfloat($READ); }\n",
    .atlas = R"(Texture2D<float> gnomon_atlas : register(t$AT);
SamplerState gnomon_sampler : register(s$AT);
float gnomon_load(int2 texel) { return gnomon_atlas.Load(int3(texel, 0)); }
float4 gnomon_gather(float2 uv) { return gnomon_atlas.Gather(gnomon_sampler, uv); }
)"};

// WebGPU's compatibility mode cannot load from a texture_depth_2d.
constexpr AccessorDialect kWgslAccessors = {
    .buffer = {"$ATvar<storage> $NAME: array<vec4u>;\n", "$NAME[row]"},
    .texture = {"$ATvar $NAME: texture_2d<u32>;\n", "textureLoad($NAME, vec2u($TEXEL), 0)"},
    .words = "fn gnomon_words(row: u32) -> vec4u { return $READ; }\n",
    .data = "fn gnomon_data(row: u32) -> vec4f { return bitcast<vec4f>($READ); }\n",
    .atlas = R"($ATvar gnomon_atlas: texture_2d<f32>;
$NEXTvar gnomon_sampler: sampler;
fn gnomon_load(texel: vec2i) -> f32 { return textureLoad(gnomon_atlas, texel, 0).x; }
fn gnomon_gather(uv: vec2f) -> vec4f { return textureGather(0, gnomon_atlas, gnomon_sampler, uv); }
)"};

// By Language.
constexpr AccessorDialect kAccessorDialects[] = {kGlslAccessors, kHlslAccessors, kWgslAccessors,
                                                 kOldGlslAccessors, kOldGlslAccessors};

// Group 0 goes unsaid, since OpenGL has no sets and shader model 5.0 no spaces.
std::string binding_text(Language language, uint32_t group, uint32_t binding) {
    const std::string set = std::to_string(group);
    const std::string slot = std::to_string(binding);
    if (language == Language::Glsl) {
        return "layout(" + (group == 0 ? "" : "set = " + set + ", ") + "binding = " + slot + ") ";
    }
    if (language == Language::Hlsl) {
        return slot + (group == 0 ? "" : ", space" + set);
    }
    return language == Language::Wgsl ? "@group(" + set + ") @binding(" + slot + ") " : "";
}

}  // namespace

std::string accessor_prototypes(Language language, const ReceiverOptions& options) {
    std::string text;
    if (holds_method(options, Method::Rays)) {
        text += "uvec4 gnomon_words(uint row);  // 16 bytes of what Plan::uploads fill\n";
    }
    if (holds_method(options, Method::Atlas)) {
        text += "vec4 gnomon_data(uint row);  // 16 bytes of Plan::receiver_bytes\n";
        text += "float gnomon_load(ivec2 texel);  // one depth of the atlas\n";
        if (!is_old_glsl(language)) {
            text += "vec4 gnomon_gather(vec2 uv);  // four of them: a gather with no comparison\n";
        }
    }
    return text;
}

std::string ready_made_accessors(Language language, const ReceiverOptions& options) {
    const AccessorDialect& dialect = kAccessorDialects[static_cast<size_t>(language)];
    const RowSource& rows =
        options.accessors == Accessors::Buffer ? dialect.buffer : dialect.texture;
    uint32_t binding = options.binding;
    const auto bound = [&](std::string text) {
        text = replaced(text, "$AT", binding_text(language, options.group, binding++));
        return replaced(text, "$NEXT", binding_text(language, options.group, binding));
    };
    const auto rows_named = [&](std::string_view name, std::string_view accessor) {
        const std::string width = std::to_string(kDataTextureWidth) + "u";
        std::string text =
            replaced(std::string(rows.declaration).append(accessor), "$READ", rows.read);
        text = replaced(text, "$TEXEL", "row % " + width + ", row / " + width);
        return bound(replaced(text, "$NAME", name));
    };

    std::string text;
    if (holds_method(options, Method::Rays)) {
        text += rows_named("gnomon_ray_words", dialect.words);
    }
    if (holds_method(options, Method::Atlas)) {
        text += rows_named("gnomon_map_rows", dialect.data);
        text += bound(std::string(dialect.atlas));
    }
    return text;
}

}  // namespace gnomon::shaders
