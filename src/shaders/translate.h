// Translates a subset of GLSL 4.50 into each Language, with its names, comments and layout.
//
// The subset is what all five can say alike. Anything else is refused, with its file and line.
//
// Directives   #include, #define without parameters, #undef, #error, and every conditional over
//              integers and defined(). Comments are of the // kind.
// Types        bool, int, uint, float and their vectors; structs; arrays of one fixed length, which
//              are neither parameters nor results. No matrices, and no implicit conversions.
// Variables    Constant or not, local or global, one to a declaration.
//              `precise` holds in GLSL 4.50 and HLSL alone.
// Functions    One to a name, with parameters by value. One that has a result ends in a return.
//              A prototype names one of the host's.
// Statements   if, else, for, while, break, continue, return; calls; assignments of every kind, ++
//              and --, which are never part of an expression.
// Expressions  Every other operator but the comma and ^^; constructors, swizzles, and indices known
//              only at run time; and the built-in functions that built_ins.h lists.
//
// WGSL and older HLSL evaluate both arms of ?: and older HLSL both sides of && and ||. So those
// operands may not call a function that writes a global, and they spare no work.
//
// A branch whose condition is constant leaves only the arm that runs.
#pragma once

#include <span>

#include "gnomon/shaders.h"

namespace gnomon::shaders {

struct Translation {
    std::string text;
    std::string error;  // empty on success
};

// With `roots`, the text holds only the declarations of those names and what they use.
Translation translate(std::string_view glsl, Language language,
                      std::span<const std::string_view> roots = {});

}  // namespace gnomon::shaders
