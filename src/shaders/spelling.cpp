#include "shaders/spelling.h"

#include "shaders/text.h"

namespace gnomon::shaders {
namespace {

// Keywords, and the built-in names that translated text uses, where GLSL leaves them free.
constexpr std::string_view kReservedInHlsl =
    " asfloat asint asuint atan2 auto catch cbuffer char compile countbits delete dword explicit "
    "export frac friend groupshared indices lerp line lineadj linear mad matrix mutable new "
    "operator pass payload point primitives private protected register row_major rsqrt signed "
    "snorm string technique texture throw triangle try unorm vector vertices virtual ";
constexpr std::string_view kReservedInWgsl =
    " abstract alias array as async atan2 auto await become bitcast catch compile concept "
    "continuing crate debugger delete demote diagnostic enable explicit export extends "
    "fallthrough final finally fn friend from get impl implements import let loop macro match "
    "meta mod module move mut mutable new nil null of operator override package pass priv "
    "protected ptr pub ref regardless register require requires select self set std super target "
    "throw trait try type typeof unless unsafe use var virtual wgsl where with yield ";

}  // namespace

bool is_glsl(Language language) {
    return language != Language::Hlsl && language != Language::Wgsl;
}

bool is_old_glsl(Language language) {
    return language == Language::Glsl330 || language == Language::Essl300;
}

std::optional<Type> built_in_type(std::string_view name) {
    if (name == "void") {
        return Type{};
    }
    const uint32_t width = name.size() > 3 && name.back() >= '2' && name.back() <= '4'
                               ? static_cast<uint32_t>(name.back() - '0')
                               : 1;
    for (const Scalar scalar : {Scalar::Bool, Scalar::Int, Scalar::Uint, Scalar::Float}) {
        if (spell({scalar, width}, Language::Glsl) == name) {
            return Type{scalar, width};
        }
    }
    return std::nullopt;
}

std::string spell(const Type& type, Language language) {
    // By Scalar.
    constexpr const char* kScalars[] = {"bool", "int", "uint", "float", "void"};
    constexpr const char* kGlslVectors[] = {"bvec", "ivec", "uvec", "vec"};
    constexpr const char* kWgslScalars[] = {"bool", "i32", "u32", "f32", ""};
    constexpr const char* kWgslSuffixes[] = {"<bool>", "i", "u", "f"};

    const bool wgsl = language == Language::Wgsl;
    if (wgsl && type.length != 0) {
        return "array<" + spell({type.scalar, type.width, 0, type.name}, language) + ", " +
               std::to_string(type.length) + ">";
    }
    if (type.scalar == Scalar::Struct) {
        return type.name;
    }
    const auto scalar = static_cast<size_t>(type.scalar);
    if (type.width == 1) {
        return wgsl ? kWgslScalars[scalar] : kScalars[scalar];
    }
    const std::string width = std::to_string(type.width);
    if (wgsl) {
        return "vec" + width + kWgslSuffixes[scalar];
    }
    return (language == Language::Hlsl ? kScalars[scalar] : kGlslVectors[scalar]) + width;
}

std::string spell(const std::string& name, Language language) {
    const bool reserved =
        !is_glsl(language) &&
        is_among(name, language == Language::Hlsl ? kReservedInHlsl : kReservedInWgsl);
    return reserved ? name + "_" : name;
}

std::string declare(const Type& type, const std::string& name, Language language) {
    if (language == Language::Wgsl) {
        return spell(name, language) + ": " + spell(type, language);
    }
    // A default precision would reach into the host's code, and some phones ignore it in structs.
    const bool numeric = type.scalar > Scalar::Bool && type.scalar < Scalar::Void;
    return (language == Language::Essl300 && numeric ? "highp " : "") + spell(type, language) +
           " " + spell(name, language) +
           (type.length == 0 ? "" : "[" + std::to_string(type.length) + "]");
}

}  // namespace gnomon::shaders
