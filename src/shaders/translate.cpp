#include "shaders/translate.h"

#include <algorithm>

#include "shaders/text.h"

namespace gnomon::shaders {
namespace {

struct Spelling {
    std::string_view glsl;
    std::string_view hlsl;
    std::string_view wgsl;
};

constexpr Spelling kTypes[] = {
    {"bool", "bool", "bool"},    {"int", "int", "i32"},       {"uint", "uint", "u32"},
    {"float", "float", "f32"},   {"vec2", "float2", "vec2f"}, {"vec3", "float3", "vec3f"},
    {"vec4", "float4", "vec4f"}, {"ivec2", "int2", "vec2i"},  {"ivec3", "int3", "vec3i"},
    {"ivec4", "int4", "vec4i"},  {"uvec2", "uint2", "vec2u"}, {"uvec3", "uint3", "vec3u"},
    {"uvec4", "uint4", "vec4u"},
};

constexpr Spelling kFunctions[] = {
    {"mix", "lerp", "mix"},
    {"fract", "frac", "fract"},
    {"inversesqrt", "rsqrt", "inverseSqrt"},
    {"bitCount", "countbits", "countOneBits"},
    {"floatBitsToUint", "asuint", "bitcast<u32>"},
    {"uintBitsToFloat", "asfloat", "bitcast<f32>"},
};

// Those that GLSL allows and that would make a natural name.
constexpr std::string_view kReservedInHlsl =
    " compile half line linear matrix pass point register row_major string technique texture "
    "triangle vector ";
constexpr std::string_view kReservedInWgsl =
    " alias fn from get let loop macro match meta mod module move new of pass ref self set "
    "target type use var where with ";

bool is_type(const Token& token) {
    return token.text.starts_with("Gnomon") ||
           std::any_of(std::begin(kTypes), std::end(kTypes),
                       [&](const Spelling& type) { return type.glsl == token.text; });
}

void respell(Tokens& tokens, std::string_view Spelling::*language, std::string_view reserved) {
    for (Token& token : tokens) {
        if (is_name(token) && reserved.find(" " + token.text + " ") != std::string_view::npos) {
            token.text += '_';
        }
        for (const auto& table : {std::span<const Spelling>(kTypes), {kFunctions}}) {
            for (const Spelling& spelling : table) {
                token.text = token.text == spelling.glsl ? spelling.*language : token.text;
            }
        }
    }
}

// Where `TYPE NAME` stands, as indices of the type.
std::vector<size_t> find_declarations(const Tokens& tokens) {
    std::vector<size_t> found;
    for (size_t at = 0; at + 2 < tokens.size(); ++at) {
        if (is_type(tokens[at]) && is_name(tokens[at + 1])) {
            found.push_back(at);
        }
    }
    return found;
}

// Blanks the tokens from `first` to `last`, and puts `text` in their place.
void replace(Tokens& tokens, size_t first, size_t last, const std::string& text) {
    tokens[first].text = text;
    std::fill(tokens.begin() + first + 1, tokens.begin() + last + 1, Token{});
}

// Arrays are declared `TYPE NAME[N] = TYPE[N](...)`. These count from the first type.
constexpr size_t kArrayLength = 3;
constexpr size_t kArrayConstructor = 6;
constexpr size_t kArrayElements = 10;

void to_hlsl(Tokens& tokens) {
    const std::vector<size_t> declarations = find_declarations(tokens);
    respell(tokens, &Spelling::hlsl, kReservedInHlsl);
    for (const size_t at : declarations) {
        if (tokens[at + 2].text == "[") {
            tokens[closing(tokens, at + kArrayElements)].text = "}";
            replace(tokens, at + kArrayConstructor, at + kArrayElements, "{");
        }
        // Without `static`, a global constant is a uniform.
        if (at > 0 && tokens[at - 1].text == "const") {
            tokens[at - 1].text = "static const";
        }
    }
}

void declare_in_wgsl(Tokens& tokens, size_t at, bool field) {
    const std::string type = tokens[at].text;
    const std::string name = tokens[at + 1].text;
    const std::string after = tokens[at + 2].text;
    const bool constant = at > 0 && tokens[at - 1].text == "const";
    const std::string keyword = constant || field || after == "," || after == ")" ? "" : "var ";
    if (after == "(") {
        tokens[closing(tokens, at + 2) + 1].before.insert(0, " -> " + type);
        replace(tokens, at, at + 1, "fn " + name);
    } else if (after == "[") {
        const std::string array = "array<" + type + ", " + tokens[at + kArrayLength].text + ">";
        replace(tokens, at, at + kArrayElements, keyword + name + " = " + array + "(");
    } else {
        replace(tokens, at, at + 1, keyword + name + ": " + type);
        tokens[at + 2].text = field ? "," : after;
    }
}

void to_wgsl(Tokens& tokens) {
    const std::vector<size_t> declarations = find_declarations(tokens);
    respell(tokens, &Spelling::wgsl, kReservedInWgsl);
    std::vector<bool> in_struct(tokens.size());
    for (size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].text == "struct") {
            const size_t end = closing(tokens, at + 2);
            std::fill(in_struct.begin() + at, in_struct.begin() + end, true);
            tokens[end + 1].text.clear();
        }
    }
    for (const size_t at : declarations) {
        declare_in_wgsl(tokens, at, in_struct[at]);
    }
}

}  // namespace

std::string translate(std::string_view glsl, Language language) {
    Tokens tokens = tokenize(glsl);
    if (language == Language::Hlsl) {
        to_hlsl(tokens);
    } else if (language == Language::Wgsl) {
        to_wgsl(tokens);
    }
    return join(tokens);
}

}  // namespace gnomon::shaders
