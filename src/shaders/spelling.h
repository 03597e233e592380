// The subset's types, and how each language spells types, names and declarations.
#pragma once

#include <optional>

#include "gnomon/shaders.h"

namespace gnomon::shaders {

enum class Scalar : uint8_t { Bool, Int, Uint, Float, Void, Struct };

struct Type {
    Scalar scalar = Scalar::Void;
    uint32_t width = 1;   // components
    uint32_t length = 0;  // elements, if it is an array
    std::string name;     // of a struct

    // A scalar or a vector.
    [[nodiscard]] bool is_plain() const { return scalar < Scalar::Void && length == 0; }
    [[nodiscard]] bool is_integer() const {
        return is_plain() && (scalar == Scalar::Int || scalar == Scalar::Uint);
    }
    bool operator==(const Type&) const = default;
};

// Of any version.
bool is_glsl(Language language);
// GLSL 3.30 and GLSL ES 3.00, which have no bindings, gathers or storage buffers.
bool is_old_glsl(Language language);

// By its name in GLSL.
std::optional<Type> built_in_type(std::string_view name);

// Outside WGSL, an array's length is left to its declaration.
std::string spell(const Type& type, Language language);
// A name that the language reserves gains a `_`.
std::string spell(const std::string& name, Language language);
// As a field or a parameter is declared.
std::string declare(const Type& type, const std::string& name, Language language);

}  // namespace gnomon::shaders
